//! Posting a notice to each of a player's browsers.

use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::Language;
use reqwest::header::{AUTHORIZATION, CONTENT_ENCODING, CONTENT_TYPE};
use reqwest::{RequestBuilder, StatusCode};
use serde::Serialize;
use tokio::task::spawn_blocking;
use tokio::time::sleep;
use url::Url;

use super::{Push, message};
use crate::base::error::Result;
use crate::storage::Subscription;

/// The rounds to wait before each attempt.
const PAUSES: [u32; 3] = [0, 5, 30];

/// What a browser shows.
#[derive(Serialize)]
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
    Failed,
}

impl Push {
    /// Returns without waiting for any push service.
    pub async fn send(
        self: &Arc<Self>,
        player: &str,
        word: impl Fn(Language) -> Notice,
    ) -> Result<()> {
        if self.members_only && !self.store.is_member(player).await? {
            return Ok(());
        }
        for subscription in self.store.subscriptions(player).await? {
            let notice = word(Language::from_tag(&subscription.language).unwrap_or_default());
            let (push, endpoint) = (self.clone(), subscription.endpoint.clone());
            tokio::spawn(async move {
                match push.post(subscription, notice).await.unwrap_or(Fate::Failed) {
                    Fate::Delivered => drop(push.metrics.pushes_sent.inc()),
                    Fate::Failed => drop(push.metrics.pushes_failed.inc()),
                    Fate::Gone => {
                        let _ = push.store.drop_subscription(endpoint).await;
                        push.metrics.subscriptions_gone.inc();
                    }
                }
            });
        }
        Ok(())
    }

    /// `None` if it could not even be tried.
    async fn post(self: &Arc<Self>, subscription: Subscription, notice: Notice) -> Option<Fate> {
        let endpoint: Url = subscription.endpoint.parse().ok()?;
        // The operator may have taken its service off the list since.
        let service = self.services.find(&endpoint)?;
        let _waiting = service.waiting.try_acquire().ok()?;
        // The rest of an endpoint is a secret, so only its host is logged.
        let host = endpoint.host_str()?.to_owned();
        let push = self.clone();
        // Off the threads that run matches, since the keys take a millisecond or so.
        let request = spawn_blocking(move || push.request(endpoint, &subscription, &notice));
        let request = request.await.ok()??;
        for pause in PAUSES {
            sleep(self.waits.round * pause).await;
            let _posting = service.posting.acquire().await.ok()?;
            match request.try_clone()?.send().await.map(|answer| answer.status()) {
                Ok(status) if status.is_success() => return Some(Fate::Delivered),
                Ok(StatusCode::NOT_FOUND | StatusCode::GONE) => return Some(Fate::Gone),
                Ok(status) => {
                    tracing::warn!(host, %status, "a push was refused");
                    if !status.is_server_error() && status != StatusCode::TOO_MANY_REQUESTS {
                        break;
                    }
                }
                Err(error) => tracing::warn!(host, error = %error.without_url(), "a push failed"),
            }
        }
        Some(Fate::Failed)
    }

    fn request(&self, endpoint: Url, to: &Subscription, notice: &Notice) -> Option<RequestBuilder> {
        let body = message::encrypt(serde_json::to_vec(notice).ok()?, &to.p256dh, &to.auth)?;
        let client = self.services.find(&endpoint)?.client(self.waits.slow_client)?;
        let authorization = self.key.authorization(&endpoint, &to.site);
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
