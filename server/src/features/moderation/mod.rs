//! Keeping order: players' reports of abuse, and what moderators and the operator do about them.

mod requests;
mod routes;
mod sql;

use std::sync::Arc;

use catchme_protocol::{Page, PlayerId};
use catchme_rules::text;
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;

pub use self::requests::{ActRequest, ActResult, clean_label, random_password};
pub use self::routes::routes;
pub use self::sql::acts::{ActKind, Actor, check_actor, lift, log_act, settle};
pub use self::sql::complaints::forget_closed_complaints;
use self::sql::complaints::{Complaint, Subject};
pub use self::sql::erase;
use self::sql::log::Act;
pub use self::sql::measures::Outcome;
pub use self::sql::players::moderators;
use self::sql::players::{Dossier, PlayerEntry};
pub use self::sql::standing::{check_not_taken_away, check_not_taken_away_in_tx, is_silenced};
use self::sql::status::StorageStatus;
use crate::base::client::Network;
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::base::rates::Rates;
use crate::db::{Db, Window};
use crate::delivery::Hub;
use crate::features::members;
use crate::features::members::Invitation;
use crate::features::orders::Orders;

pub struct Moderation {
    db: Arc<Db>,
    hub: Arc<Hub>,
    orders: Arc<Orders>,
    rates: Arc<Rates>,
}

impl Moderation {
    pub fn new(db: Arc<Db>, hub: Arc<Hub>, orders: Arc<Orders>, rates: Arc<Rates>) -> Moderation {
        Moderation { db, hub, orders, rates }
    }

    pub async fn complain(
        &self,
        network: Network,
        reporter: PlayerId,
        subject: Subject,
        id: String,
        note: &str,
    ) -> Result<()> {
        let (note, limit) = (text::one_line(note), limits::COMPLAINT_NOTE_CHARS);
        if note.chars().count() > limit {
            return Err(Code::BadReport.with(json!({"why": "note", "limit": limit})));
        }
        self.rates.complaints.check(&network)?;
        sql::complaints::add_complaint(&self.db, reporter, subject, id, note).await
    }

    async fn complaints(&self, closed: bool, window: Window) -> Result<Page<Complaint>> {
        sql::complaints::complaints(&self.db, closed, window).await
    }

    /// Does what the moderator asks. It has taken effect by the time that this returns.
    async fn act(&self, moderator: PlayerId, request: ActRequest) -> Result<ActResult> {
        let result = request.carry_out(&self.db, Actor::Moderator(moderator)).await?;
        self.orders.obey_all().await;
        Ok(result)
    }

    async fn undo(&self, moderator: PlayerId, act_id: &str) -> Result<Act> {
        let act = sql::acts::undo(&self.db, Actor::Moderator(moderator), act_id).await?;
        self.orders.obey_all().await;
        Ok(act)
    }

    async fn log(&self, window: Window) -> Result<Page<Act>> {
        sql::log::acts(&self.db, window).await
    }

    async fn find_players(&self, query: &str) -> Result<Vec<PlayerEntry>> {
        let mut entries = sql::players::find_players(&self.db, query).await?;
        for entry in &mut entries {
            entry.online = self.hub.is_online(&entry.player.id);
        }
        Ok(entries)
    }

    async fn dossier(&self, id: &PlayerId) -> Result<Dossier> {
        let mut dossier = sql::players::dossier(&self.db, id).await?;
        dossier.entry.online = self.hub.is_online(id);
        Ok(dossier)
    }

    async fn invitations(&self, window: Window) -> Result<Page<Invitation>> {
        members::invitations(&self.db, window).await
    }

    async fn invite(&self, moderator: PlayerId, label: &str) -> Result<Invitation> {
        members::invite(&self.db, Actor::Moderator(moderator), clean_label(label)?).await
    }

    async fn site_status(&self) -> Result<SiteStatus> {
        Ok(SiteStatus {
            version: env!("CARGO_PKG_VERSION"),
            online: self.hub.people(),
            sockets: self.hub.len(),
            storage: sql::status::status(&self.db).await?,
        })
    }
}

/// How the site is doing.
#[derive(Serialize, ToSchema)]
struct SiteStatus {
    version: &'static str,
    /// People with a socket open.
    online: usize,
    sockets: usize,
    #[serde(flatten)]
    storage: StorageStatus,
}
