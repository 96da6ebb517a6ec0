//! Posting a notice to each of a player's browsers.

use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::Language;
use jiff::Timestamp;
use reqwest::header::{AUTHORIZATION, CONTENT_ENCODING, CONTENT_TYPE, RETRY_AFTER};
use reqwest::{RequestBuilder, StatusCode};
use serde::Serialize;
use tokio::task::spawn_blocking;
use tokio::time::sleep;
use url::Url;

use super::pacing::Ticket;
use super::sql::Subscription;
use super::{Push, message, sql};
use crate::base::error::Result;
use crate::features::members;

/// The rounds to wait before each attempt.
const PAUSES: [u32; 3] = [0, 5, 30];
/// A message that its service would keep waiting for longer is given up, to leave room for others.
const LONGEST_WAIT: Duration = Duration::from_hours(1);

/// What a browser shows.
#[derive(Clone, Serialize)]
pub struct Notice {
    pub title: String,
    pub body: String,
    /// What a tap opens, relative to the site's root.
    pub path: String,
    /// An id. A notice replaces an earlier one with the same, on the screen or still on its way.
    pub tag: String,
    /// How long it is worth delivering.
    #[serde(skip)]
    pub lasts: Duration,
}

enum Fate {
    Delivered,
    Gone,
    /// A newer notice has replaced it, or its browser no longer wants the player's alerts.
    Unwanted,
    Failed,
}

impl Push {
    /// Returns without waiting for any push service.
    pub async fn send(
        self: &Arc<Self>,
        player: &str,
        word: impl Fn(Language) -> Notice,
    ) -> Result<()> {
        if self.members_only && !members::is_member(&self.db, &player.into()).await? {
            return Ok(());
        }
        for subscription in sql::subscriptions(&self.db, player).await? {
            let notice = word(Language::from_tag(&subscription.language).unwrap_or_default());
            let (push, endpoint) = (self.clone(), subscription.endpoint.clone());
            let (player, ticket) = (player.to_owned(), self.pacing.begin(&endpoint, &notice.tag));
            tokio::spawn(async move {
                match push.post(&player, subscription, notice, ticket).await.unwrap_or(Fate::Failed)
                {
                    Fate::Unwanted => {}
                    Fate::Delivered => drop(push.metrics.pushes_sent.inc()),
                    Fate::Failed => drop(push.metrics.pushes_failed.inc()),
                    Fate::Gone => {
                        let _ = sql::drop_subscription(&push.db, endpoint).await;
                        push.metrics.subscriptions_gone.inc();
                    }
                }
            });
        }
        Ok(())
    }

    /// `None` if it could not even be tried, or not in time.
    async fn post(
        self: &Arc<Self>,
        player: &str,
        to: Subscription,
        mut notice: Notice,
        ticket: Ticket,
    ) -> Option<Fate> {
        let endpoint: Url = to.endpoint.parse().ok()?;
        // The operator may have taken its service off the list since.
        let service = self.services.find(&endpoint)?;
        let _waiting = service.waiting.try_acquire().ok()?;
        // The rest of an endpoint is a secret, so only its host is logged.
        let host = endpoint.host_str()?;
        for rounds in PAUSES {
            let mut pause = self.pacing.pause_left(&to.endpoint).max(self.waits.tick * rounds);
            // The answer to another post can make the pause longer while this one waits.
            while !pause.is_zero() {
                notice.lasts = notice.lasts.checked_sub(pause).filter(|_| pause <= LONGEST_WAIT)?;
                sleep(pause).await;
                let current = sql::subscriptions(&self.db, player).await.ok()?;
                let is_subscribed = current.iter().any(|it| it.endpoint == to.endpoint);
                if !is_subscribed || self.pacing.is_outdated(&ticket) {
                    return Some(Fate::Unwanted);
                }
                pause = self.pacing.pause_left(&to.endpoint);
            }
            let parts = (self.clone(), endpoint.clone(), to.clone(), notice.clone());
            // Off the threads that run matches, since the keys take a millisecond or so.
            let request = spawn_blocking(move || {
                let (push, endpoint, to, notice) = parts;
                push.request(endpoint, &to, &notice)
            });
            let request = request.await.ok()??;
            let _posting = service.posting.acquire().await.ok()?;
            let answer = match request.send().await {
                Ok(answer) => answer,
                Err(error) => {
                    tracing::warn!(host, error = %error.without_url(), "a push failed");
                    continue;
                }
            };
            let status = answer.status();
            if status.is_success() {
                return Some(Fate::Delivered);
            } else if matches!(status, StatusCode::NOT_FOUND | StatusCode::GONE) {
                return Some(Fate::Gone);
            }
            tracing::warn!(host, %status, "a push was refused");
            let retry_after = answer.headers().get(RETRY_AFTER).and_then(|it| it.to_str().ok());
            if let Some(retry_after) = retry_after {
                self.pacing.pause(&to.endpoint, retry_after);
            } else if !status.is_server_error() && status != StatusCode::TOO_MANY_REQUESTS {
                break;
            }
        }
        Some(Fate::Failed)
    }

    fn request(&self, endpoint: Url, to: &Subscription, notice: &Notice) -> Option<RequestBuilder> {
        let body = message::encrypt(serde_json::to_vec(notice).ok()?, &to.p256dh, &to.auth)?;
        let client = self.services.find(&endpoint)?.client(self.waits.slow_client)?;
        let authorization = self.key.authorization(&endpoint, &to.site, Timestamp::now());
        let request = client
            .post(endpoint)
            .header(AUTHORIZATION, authorization)
            .header(CONTENT_ENCODING, "aes128gcm")
            .header(CONTENT_TYPE, "application/octet-stream")
            .header("TTL", notice.lasts.as_secs())
            .header("Urgency", "high")
            .header("Topic", message::topic(&notice.tag, &to.auth));
        Some(request.body(body))
    }
}
