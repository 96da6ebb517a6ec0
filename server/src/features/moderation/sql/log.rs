//! Reading the moderators' log.

use catchme_protocol::{Page, Player};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::ActKind;
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::db::{Db, Window, flag_json, time_json};
use crate::features::players::player_json;

/// One entry of the moderators' log.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Act {
    #[serde(skip_serializing)]
    #[schema(ignore)]
    seq: i64,
    pub id: String,
    pub kind: ActKind,
    /// The id of the message, house, player, report, invitation or tournament.
    pub target_id: String,
    /// Whom it concerns.
    #[schema(required)]
    pub player: Option<Player>,
    /// Null for the operator.
    #[schema(required)]
    pub moderator: Option<Player>,
    /// The message's text, the house's name, both names, the minutes, or the invitation's label.
    pub detail: String,
    /// Whether this entry is the undoing of an earlier one.
    pub is_undoing: bool,
    pub undone: bool,
    pub can_undo: bool,
    /// Null for what was done before there was a log.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    pub made_at: Option<Timestamp>,
}

macro_rules! select_acts {
    ($rest:literal) => {
        concat!(
            "SELECT json_object('seq', seq, 'id', id, 'kind', kind, 'target_id', target_id, 'detail', detail,
                'player', json(", player_json!("a.player_id"), "),
                'moderator', json(", player_json!("a.moderator_id"), "),
                'is_undoing', ", flag_json!("is_undoing"), ", 'undone', ", flag_json!("undone"), ",
                'can_undo', ", flag_json!("before IS NOT NULL AND (kind <> 'silence' OR
                    (SELECT silenced_until FROM players WHERE id = a.player_id) > unixepoch('subsec') * 1000)"), ",
                'made_at', ", time_json!("made_at"), ") FROM acts a ", $rest
        )
    };
}

pub async fn acts(db: &Db, window: Window) -> Result<Page<Act>> {
    let query = sqlx::query_scalar(select_acts!("WHERE seq < ? ORDER BY seq DESC LIMIT ?"));
    let acts = db.parsed(query.bind(window.before).bind(window.fetch())).await?;
    Ok(window.page(acts, |act: &Act| act.seq))
}

pub async fn logged_act(db: &Db, id: &str) -> Result<Act> {
    let query = sqlx::query_scalar(select_acts!("WHERE id = ?")).bind(id);
    Ok(db.parsed(query).await?.pop().ok_or(Code::NotFound)?)
}

/// The latest, newest first.
pub async fn acts_about(db: &Db, player_id: &str) -> Result<Vec<Act>> {
    let sql = select_acts!("WHERE player_id = ? ORDER BY seq DESC LIMIT ?");
    db.parsed(sqlx::query_scalar(sql).bind(player_id).bind(limits::LARGEST_PAGE as i64)).await
}
