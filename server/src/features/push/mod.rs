//! Web Push: keeping browsers' subscriptions, and posting to them. It knows no game.

mod message;
mod pacing;
mod posting;
mod routes;
mod services;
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

use self::message::ServerKey;
use self::pacing::Pacing;
pub use self::posting::Notice;
pub use self::routes::routes;
use self::services::Services;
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

/// How long a look for the internet may take, and how long its result is believed.
const LOOKING: Duration = Duration::from_secs(2);
const BELIEVED: Duration = Duration::from_mins(5);

pub struct Push {
    db: Arc<Db>,
    metrics: Arc<Metrics>,
    waits: Waits,
    is_on: bool,
    members_only: bool,
    key: ServerKey,
    services: Services,
    pacing: Pacing,
    /// Everybody with a subscription, and some who had one. It spares most moves a read.
    subscribers: Lock<HashSet<PlayerId>>,
    internet: Mutex<Option<(bool, Instant)>>,
}

impl Push {
    pub async fn load(db: Arc<Db>, metrics: Arc<Metrics>, config: &Config) -> Result<Push> {
        let key = ServerKey::new(&sql::push_key(&db).await?);
        Ok(Push {
            key: key.ok_or_else(|| Error::internal("the stored push key is damaged"))?,
            subscribers: Lock::new(sql::subscribers(&db).await?.into_iter().collect()),
            services: Services::new(&config.push_origins),
            pacing: Pacing::default(),
            is_on: config.push,
            members_only: config.members_only,
            waits: config.waits,
            internet: Mutex::default(),
            db,
            metrics,
        })
    }

    /// What a browser that sees this server at `origin` is offered.
    pub async fn offer(&self, origin: &str) -> PushOffer {
        let can_push = self.is_on
            && (self.services.has_listed()
                || origin.starts_with("https:") && self.has_internet().await);
        PushOffer { key: can_push.then(|| self.key.public()) }
    }

    pub async fn subscribe(
        &self,
        me: &Identity,
        given: PushSubscription,
        origin: &str,
    ) -> Result<()> {
        let refusal = |why| Code::BadSubscription.with(json!({"why": why}));
        if !self.is_on {
            return Err(refusal("off"));
        }
        let is_allowed = |url: &Url| {
            url.as_str().len() <= limits::ENDPOINT_BYTES && self.services.find(url).is_some()
        };
        let endpoint =
            given.endpoint.parse().ok().filter(is_allowed).ok_or_else(|| refusal("host"))?;
        let (p256dh, auth) = message::read_keys(&given.keys).ok_or_else(|| refusal("keys"))?;
        let language = given.language.as_deref().and_then(Language::from_tag).unwrap_or_default();
        let (language, site) = (language.tag().to_owned(), origin.to_owned());
        let subscription = Subscription { endpoint: endpoint.into(), p256dh, auth, language, site };
        sql::subscribe(&self.db, me, subscription).await?;
        self.subscribers.lock().insert(me.id());
        Ok(())
    }

    /// False if there is no use in sending the player anything.
    pub fn may_reach(&self, player: &str) -> bool {
        self.is_on && self.subscribers.lock().contains(player)
    }

    async fn has_internet(&self) -> bool {
        let mut known = self.internet.lock().await;
        if known.is_none_or(|(_, at)| at.elapsed() > BELIEVED) {
            let looked = timeout(LOOKING, spawn_blocking(services::known_one_resolves)).await;
            *known = Some((matches!(looked, Ok(Ok(true))), Instant::now()));
        }
        known.is_some_and(|(found, _)| found)
    }

    /// Stops alerts to the browser that holds this token.
    async fn unsubscribe(&self, me: &Identity) -> Result<()> {
        sql::unsubscribe(&self.db, me).await
    }
}
