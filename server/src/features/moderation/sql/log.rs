//! The log as moderators read it. `moderation_log` writes it.

use catchme_protocol::{Page, Player, PlayerId};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::db::{Db, Window, flag_json, time_json};
use crate::features::moderation_log::ActKind;
use crate::features::players::player_json;

/// One entry of the moderators' log.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Act {
    #[serde(skip_serializing)]
    #[schema(ignore)]
    seq: i64,
    pub id: String,
    pub kind: ActKind,
    /// The id of the message, house, study, player, report, invitation or tournament.
    pub target_id: String,
    /// The player whom the act concerns.
    #[schema(required)]
    pub player: Option<Player>,
    /// The moderator who acted. Null for the operator.
    #[schema(required)]
    pub moderator: Option<Player>,
    /// By the kind of act: the message's text, the house's name, the study's title, the player's old and
    /// new names, the minutes of silence, the words that were reported, or the invitation's label.
    pub detail: String,
    /// Whether this entry is the undoing of an earlier one.
    pub is_undoing: bool,
    pub undone: bool,
    pub can_undo: bool,
    /// Null for what was done before there was a log.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    pub made_at: Option<Timestamp>,
}

/// A query for the JSON of each [`Act`] that `$clauses` pick. A silence that is over cannot be undone.
macro_rules! select_acts {
    ($clauses:literal) => {
        concat!(
            "SELECT json_object('seq', seq, 'id', id, 'kind', kind, 'target_id', target_id, 'detail', detail,
                'player', json(", player_json!("a.player_id"), "),
                'moderator', json(", player_json!("a.moderator_id"), "),
                'is_undoing', ", flag_json!("is_undoing"), ", 'undone', ", flag_json!("undone"), ",
                'can_undo', ", flag_json!("before IS NOT NULL AND (kind <> 'silence' OR
                    (SELECT silenced_until FROM players WHERE id = a.player_id) > unixepoch('subsec') * 1000)"), ",
                'made_at', ", time_json!("made_at"), ") FROM acts a ", $clauses
        )
    };
}

/// The newest first.
pub async fn list_acts(db: &Db, window: Window) -> Result<Page<Act>> {
    let query = sqlx::query_scalar(select_acts!("WHERE seq < ? ORDER BY seq DESC LIMIT ?"));
    let acts = db.parsed(query.bind(window.before).bind(window.fetch())).await?;
    Ok(window.page(acts, |act: &Act| act.seq))
}

pub async fn find_act(db: &Db, id: &str) -> Result<Act> {
    let query = sqlx::query_scalar(select_acts!("WHERE id = ?")).bind(id);
    Ok(db.parsed(query).await?.pop().ok_or(Code::NotFound)?)
}

/// The newest first.
pub async fn latest_acts_about(db: &Db, player: &PlayerId) -> Result<Vec<Act>> {
    let sql = select_acts!("WHERE player_id = ? ORDER BY seq DESC LIMIT ?");
    db.parsed(sqlx::query_scalar(sql).bind(player).bind(limits::LARGEST_PAGE as i64)).await
}
