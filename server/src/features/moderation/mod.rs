//! Keeping order: players' reports of abuse, and what moderators and the operator do about them.
//!
//! A moderator asks for an act with an [`ActRequest`]. The act's *measure*, such as a ban, is taken in one
//! transaction with its entry in `moderation_log` and its order for the running server. All that needs only
//! the database, so the operator's commands take the same way from a process of their own.

mod requests;
mod routes;
mod sql;

use std::sync::Arc;

use catchme_protocol::{Page, PlayerId};
use catchme_rules::text;
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;

pub use self::requests::{ActRequest, ActResult};
pub use self::routes::routes;
pub use self::sql::acts::{undo, undo_act_in_force};
pub use self::sql::dossiers::list_moderators;
use self::sql::dossiers::{Dossier, PlayerEntry};
use self::sql::log::Act;
pub use self::sql::player_data::player_tables;
pub use self::sql::reports::forget_closed_reports;
use self::sql::reports::{AbuseReport, Subject};
use self::sql::status::StorageStatus;
use crate::base::changes;
use crate::base::client::Network;
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::base::rates::Rates;
use crate::db::{Db, Window};
use crate::delivery::Hub;
use crate::features::members::{self, Invitation};
use crate::features::moderation_log::Actor;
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

    /// Puts a player's report in the moderators' queue.
    async fn report_abuse(
        &self,
        network: Network,
        reporter: PlayerId,
        subject: Subject,
        subject_id: String,
        note: &str,
    ) -> Result<()> {
        let note = text::one_line(note);
        if note.chars().count() > limits::REPORT_NOTE_CHARS {
            return Err(
                Code::BadReport.with(json!({"why": "note", "limit": limits::REPORT_NOTE_CHARS}))
            );
        }
        self.rates.abuse_reports.check(&network)?;
        sql::reports::add_report(&self.db, reporter, subject, subject_id, note).await?;
        self.db.changes().note([changes::Subject::Moderation]);
        Ok(())
    }

    pub async fn open_reports(&self) -> Result<OpenReports> {
        Ok(OpenReports { count: sql::reports::count_open(&self.db).await? })
    }

    async fn list_reports(&self, closed: bool, window: Window) -> Result<Page<AbuseReport>> {
        sql::reports::list_reports(&self.db, closed, window).await
    }

    /// Does what the moderator asks. The act has taken effect by the time that this returns.
    async fn act(&self, moderator: PlayerId, request: ActRequest) -> Result<ActResult> {
        let result = request.carry_out(&self.db, Actor::Moderator(moderator)).await?;
        self.orders.obey_all().await;
        Ok(result)
    }

    async fn undo(&self, moderator: PlayerId, act_id: &str) -> Result<Act> {
        let act = undo(&self.db, Actor::Moderator(moderator), act_id).await?;
        self.orders.obey_all().await;
        Ok(act)
    }

    async fn list_acts(&self, window: Window) -> Result<Page<Act>> {
        sql::log::list_acts(&self.db, window).await
    }

    async fn find_players(&self, query: &str) -> Result<Vec<PlayerEntry>> {
        let mut entries = sql::dossiers::find_players(&self.db, query).await?;
        for entry in &mut entries {
            entry.online = self.hub.is_online(&entry.player.id);
        }
        Ok(entries)
    }

    async fn dossier(&self, id: &PlayerId) -> Result<Dossier> {
        let mut dossier = sql::dossiers::read_dossier(&self.db, id).await?;
        dossier.entry.online = self.hub.is_online(id);
        Ok(dossier)
    }

    async fn list_invitations(&self, window: Window) -> Result<Page<Invitation>> {
        members::list_invitations(&self.db, window).await
    }

    async fn invite(&self, moderator: PlayerId, label: &str) -> Result<Invitation> {
        members::invite(&self.db, Actor::Moderator(moderator), label).await
    }

    pub async fn site_status(&self) -> Result<SiteStatus> {
        Ok(SiteStatus {
            version: env!("CARGO_PKG_VERSION"),
            online: self.hub.people(),
            sockets: self.hub.len(),
            storage: sql::status::read_status(&self.db).await?,
        })
    }
}

/// The reports that no moderator has closed yet.
#[derive(Serialize, ToSchema)]
pub struct OpenReports {
    count: i64,
}

/// How the site is doing.
#[derive(Serialize, ToSchema)]
pub struct SiteStatus {
    version: &'static str,
    /// People with a socket open.
    online: usize,
    sockets: usize,
    #[serde(flatten)]
    storage: StorageStatus,
}
