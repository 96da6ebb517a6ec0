//! Web Push: keeping browsers' subscriptions, and posting notices to them.
//!
//! This feature knows nothing of games. `inbox` decides what is worth a notice, and words it.

mod encryption;
mod pacing;
mod posting;
mod routes;
mod services;
mod signing;
mod sql;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{Language, PlayerId, PushOffer, PushSubscription};
use serde_json::json;
use tokio::sync::Mutex;
use tokio::task::spawn_blocking;
use tokio::time::{Instant, timeout};
use url::Url;

use self::pacing::Pacing;
pub use self::posting::Notice;
pub use self::routes::routes;
use self::services::Services;
use self::signing::ServerKey;
use self::sql::Subscription;
pub use self::sql::end_subscription;
pub use self::sql::player_data::player_tables;
use crate::base::config::{Config, Waits};
use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::base::lock::Lock;
use crate::base::metrics::Metrics;
use crate::db::Db;
use crate::http::Identity;

const INTERNET_CHECK_TIMEOUT: Duration = Duration::from_secs(2);
const INTERNET_CHECK_LASTS: Duration = Duration::from_mins(5);

pub struct Push {
    db: Arc<Db>,
    metrics: Arc<Metrics>,
    waits: Waits,
    is_on: bool,
    members_only: bool,
    key: ServerKey,
    services: Services,
    pacing: Pacing,
    /// Everybody who has a subscription, and some who once had one. With this, most moves need no
    /// read to find that there is nobody to alert.
    subscribers: Lock<HashSet<PlayerId>>,
    last_internet_check: Mutex<Option<InternetCheck>>,
}

struct InternetCheck {
    is_online: bool,
    made_at: Instant,
}

impl Push {
    pub async fn load(db: Arc<Db>, metrics: Arc<Metrics>, config: &Config) -> Result<Push> {
        let key = ServerKey::new(&sql::read_push_key(&db).await?);
        Ok(Push {
            key: key.ok_or_else(|| Error::internal("the stored push key is damaged"))?,
            subscribers: Lock::new(sql::read_subscribers(&db).await?.into_iter().collect()),
            services: Services::new(&config.push_origins),
            pacing: Pacing::default(),
            is_on: config.push,
            members_only: config.members_only,
            waits: config.waits,
            last_internet_check: Mutex::default(),
            db,
            metrics,
        })
    }

    /// False if there is no use in sending the player anything.
    pub fn may_reach(&self, player_id: &PlayerId) -> bool {
        self.is_on && self.subscribers.lock().contains(player_id)
    }

    /// The key to subscribe with, for a browser that sees this server at `origin`. There is none if a
    /// subscription would be of no use: the well-known services need HTTPS and the internet.
    async fn offer(&self, origin: &str) -> PushOffer {
        let can_push = self.is_on
            && (self.services.has_listed()
                || origin.starts_with("https:") && self.has_internet().await);
        PushOffer { key: can_push.then(|| self.key.public()) }
    }

    /// Sends alerts to the browser that holds this token.
    async fn subscribe(&self, me: &Identity, given: PushSubscription, origin: &str) -> Result<()> {
        let refusal = |why| Code::BadSubscription.with(json!({"why": why}));
        if !self.is_on {
            return Err(refusal("off"));
        }
        let endpoint = self.allowed_endpoint(&given.endpoint).ok_or_else(|| refusal("host"))?;
        let (p256dh, auth) = encryption::read_keys(&given.keys).ok_or_else(|| refusal("keys"))?;
        let language = given.language.as_deref().and_then(Language::from_tag).unwrap_or_default();
        let subscription = Subscription {
            endpoint: endpoint.into(),
            p256dh,
            auth,
            language: language.tag().to_owned(),
            site: origin.to_owned(),
        };
        sql::subscribe(&self.db, me, subscription).await?;
        self.subscribers.lock().insert(me.id());
        Ok(())
    }

    /// Stops alerts to the browser that holds this token.
    async fn unsubscribe(&self, me: &Identity) -> Result<()> {
        sql::unsubscribe(&self.db, me).await
    }

    fn allowed_endpoint(&self, text: &str) -> Option<Url> {
        let url: Url = text.parse().ok()?;
        let is_allowed =
            url.as_str().len() <= limits::ENDPOINT_BYTES && self.services.find(&url).is_some();
        is_allowed.then_some(url)
    }

    async fn has_internet(&self) -> bool {
        let mut last_check = self.last_internet_check.lock().await;
        if let Some(check) = &*last_check
            && check.made_at.elapsed() <= INTERNET_CHECK_LASTS
        {
            return check.is_online;
        }
        let lookup = spawn_blocking(services::can_resolve_known_service);
        let is_online = matches!(timeout(INTERNET_CHECK_TIMEOUT, lookup).await, Ok(Ok(true)));
        *last_check = Some(InternetCheck { is_online, made_at: Instant::now() });
        is_online
    }
}
