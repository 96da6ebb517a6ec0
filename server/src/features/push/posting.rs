//! Posting a notice to each of a player's browsers, and trying again if a push service fails.

use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{Language, PlayerId};
use jiff::Timestamp;
use reqwest::header::{AUTHORIZATION, CONTENT_ENCODING, CONTENT_TYPE, RETRY_AFTER};
use reqwest::{RequestBuilder, Response, StatusCode};
use serde::Serialize;
use tokio::task::spawn_blocking;
use tokio::time::sleep;
use url::Url;

use super::pacing::Ticket;
use super::services::Service;
use super::sql::Subscription;
use super::{Push, encryption, sql};
use crate::base::error::Result;
use crate::features::members;

/// How many ticks to wait before each attempt.
const TICKS_BEFORE_ATTEMPTS: [u32; 3] = [0, 5, 30];
/// A message that its service would keep waiting for longer is given up, to leave room for others.
const LONGEST_WAIT: Duration = Duration::from_hours(1);

/// What a browser shows.
#[derive(Clone, Serialize)]
pub struct Notice {
    pub title: String,
    pub body: String,
    /// What a tap opens, relative to the site's root.
    pub path: String,
    /// A notice replaces an earlier one with the same tag, on the screen or still on its way.
    pub tag: String,
    /// How long the notice is worth delivering.
    #[serde(skip)]
    pub lasts: Duration,
}

/// One notice on its way to one browser.
struct Post {
    push: Arc<Push>,
    player_id: PlayerId,
    subscription: Subscription,
    notice: Notice,
    ticket: Ticket,
}

/// What has become of a post.
enum Fate {
    Delivered,
    /// The push service no longer knows the subscription.
    SubscriptionGone,
    /// A newer notice has replaced this one, or the browser no longer wants the player's alerts.
    Unwanted,
    Failed,
}

impl Push {
    /// Sends each of the player's browsers the notice in its own language. This returns without
    /// waiting for any push service.
    pub async fn send(
        self: &Arc<Self>,
        player_id: &PlayerId,
        notice_in: impl Fn(Language) -> Notice,
    ) -> Result<()> {
        if self.members_only && !members::is_member(&self.db, player_id).await? {
            return Ok(());
        }
        for subscription in sql::read_subscriptions(&self.db, player_id).await? {
            let notice = notice_in(Language::from_tag(&subscription.language).unwrap_or_default());
            let ticket = self.pacing.begin(&subscription.endpoint, &notice.tag);
            let post = Post {
                push: self.clone(),
                player_id: player_id.clone(),
                subscription,
                notice,
                ticket,
            };
            tokio::spawn(post.run());
        }
        Ok(())
    }

    /// This takes a millisecond or so for the keys, and longer for a service's very first request.
    fn build_request(&self, to: &Subscription, notice: &Notice) -> Option<RequestBuilder> {
        let endpoint: Url = to.endpoint.parse().ok()?;
        let body = encryption::encrypt(serde_json::to_vec(notice).ok()?, &to.p256dh, &to.auth)?;
        let client = self.services.find(&endpoint)?.client(self.waits.slow_client)?;
        let authorization = self.key.authorization(&endpoint, &to.site, Timestamp::now());
        let request = client
            .post(endpoint)
            .header(AUTHORIZATION, authorization)
            .header(CONTENT_ENCODING, "aes128gcm")
            .header(CONTENT_TYPE, "application/octet-stream")
            .header("TTL", notice.lasts.as_secs())
            .header("Urgency", "high")
            .header("Topic", encryption::topic(&notice.tag, &to.auth));
        Some(request.body(body))
    }
}

impl Post {
    async fn run(mut self) {
        let fate = self.deliver().await;
        let Push { db, metrics, .. } = &*self.push;
        match fate {
            Fate::Unwanted => {}
            Fate::Delivered => _ = metrics.pushes_sent.inc(),
            Fate::Failed => _ = metrics.pushes_failed.inc(),
            Fate::SubscriptionGone => {
                let _ = sql::drop_subscription(db, self.subscription.endpoint).await;
                metrics.subscriptions_gone.inc();
            }
        }
    }

    async fn deliver(&mut self) -> Fate {
        let push = self.push.clone();
        let Ok(endpoint) = self.subscription.endpoint.parse::<Url>() else { return Fate::Failed };
        // The operator may have taken the service off the list since the browser subscribed.
        let Some(service) = push.services.find(&endpoint) else { return Fate::Failed };
        let Ok(_permit) = service.waiting.try_acquire() else { return Fate::Failed };
        // The rest of an endpoint is a secret, so only its host is logged.
        let host = endpoint.host_str().unwrap_or_default();
        for ticks in TICKS_BEFORE_ATTEMPTS {
            if let Some(fate) = self.wait(push.waits.tick * ticks).await {
                return fate;
            }
            if let Some(fate) = self.attempt(service, host).await {
                return fate;
            }
        }
        Fate::Failed
    }

    /// Waits for `at_least` that long, and for as long as the endpoint has asked to be left alone.
    /// Returns the post's fate if it should not be attempted after all.
    async fn wait(&mut self, at_least: Duration) -> Option<Fate> {
        let Push { db, pacing, .. } = &*self.push;
        let endpoint = &self.subscription.endpoint;
        let mut pause = pacing.pause_left(endpoint).max(at_least);
        while !pause.is_zero() {
            if pause > LONGEST_WAIT || pause > self.notice.lasts {
                return Some(Fate::Failed);
            }
            self.notice.lasts -= pause;
            sleep(pause).await;
            let Ok(current) = sql::read_subscriptions(db, &self.player_id).await else {
                return Some(Fate::Failed);
            };
            let is_subscribed =
                current.iter().any(|subscription| subscription.endpoint == *endpoint);
            if !is_subscribed || pacing.is_outdated(&self.ticket) {
                return Some(Fate::Unwanted);
            }
            // The answer to another post may have made the pause longer meanwhile.
            pause = pacing.pause_left(endpoint);
        }
        None
    }

    /// Returns the post's fate, or `None` if it is worth another attempt.
    async fn attempt(&self, service: &Service, host: &str) -> Option<Fate> {
        let push = self.push.clone();
        let subscription = self.subscription.clone();
        let notice = self.notice.clone();
        // This is too slow for the threads that run matches.
        let building = spawn_blocking(move || push.build_request(&subscription, &notice));
        let Ok(Some(request)) = building.await else { return Some(Fate::Failed) };

        let _permit = service.posting.acquire().await;
        match request.send().await {
            Ok(answer) => self.judge(&answer, host),
            Err(error) => {
                tracing::warn!(host, error = %error.without_url(), "a push failed");
                None
            }
        }
    }

    /// Returns the post's fate, or `None` if it is worth another attempt.
    fn judge(&self, answer: &Response, host: &str) -> Option<Fate> {
        let status = answer.status();
        if status.is_success() {
            return Some(Fate::Delivered);
        }
        if matches!(status, StatusCode::NOT_FOUND | StatusCode::GONE) {
            return Some(Fate::SubscriptionGone);
        }
        tracing::warn!(host, %status, "a push was refused");
        if let Some(retry_after) = answer.headers().get(RETRY_AFTER)
            && let Ok(retry_after) = retry_after.to_str()
        {
            self.push.pacing.pause(&self.subscription.endpoint, retry_after);
            return None;
        }
        let may_pass = status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS;
        if may_pass { None } else { Some(Fate::Failed) }
    }
}
