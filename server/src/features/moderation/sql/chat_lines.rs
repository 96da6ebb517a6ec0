//! Chat as moderators read it, with the hidden lines and both rooms.

use catchme_protocol::{ChatLineId, ChatRoom, GameId, Player, PlayerId};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::base::error::Result;
use crate::base::limits;
use crate::db::{Db, flag_json, time_json};
use crate::features::players::player_json;

/// A line of chat, hidden or not.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct ModeratedLine {
    pub id: ChatLineId,
    pub game_id: GameId,
    pub room: ChatRoom,
    pub author: Player,
    pub text: String,
    pub hidden: bool,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
}

/// A query for the JSON of each [`ModeratedLine`] whose number the query `$seqs` gives, the oldest first.
#[rustfmt::skip]
macro_rules! select_lines {
    ($seqs:literal) => {
        concat!(
            "SELECT json_object('id', c.id, 'game_id', (SELECT id FROM games WHERE seq = game_seq),
                'room', iif(from_player, 'players', 'spectators'),
                'author', json(", player_json!("c.author_id"), "),
                'text', text,
                'hidden', ", flag_json!("c.hidden"), ",
                'created_at', ", time_json!("c.created_at"), ")
            FROM chat c WHERE seq IN (", $seqs, ") ORDER BY seq"
        )
    };
}

pub async fn latest_lines_by(
    db: &Db,
    author: &PlayerId,
    limit: usize,
) -> Result<Vec<ModeratedLine>> {
    let sql = select_lines!("SELECT seq FROM chat WHERE author_id = ? ORDER BY seq DESC LIMIT ?");
    db.parsed(sqlx::query_scalar(sql).bind(author).bind(limit as i64)).await
}

/// The line, with a few of the lines before and after it at the same game.
pub async fn lines_around(db: &Db, line: &ChatLineId) -> Result<Vec<ModeratedLine>> {
    let sql = select_lines!(
        "WITH near AS (SELECT chat.seq, chat.seq - wanted.seq AS distance
            FROM chat wanted CROSS JOIN chat ON chat.game_seq = wanted.game_seq WHERE wanted.id = ?1)
        SELECT * FROM (SELECT seq FROM near WHERE distance <= 0 ORDER BY seq DESC LIMIT ?2 + 1)
        UNION ALL SELECT * FROM (SELECT seq FROM near WHERE distance > 0 ORDER BY seq LIMIT ?2)"
    );
    let on_each_side = limits::CONTEXT_LINES as i64 / 2;
    db.parsed(sqlx::query_scalar(sql).bind(line).bind(on_each_side)).await
}
