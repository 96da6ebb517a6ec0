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

/// The line `?1`, and up to `?2` lines on each side. The index has each room's lines in order, so the
/// rooms are read apart and merged.
const LINES_AROUND: &str = select_lines!(
    "WITH wanted AS (SELECT seq, game_seq FROM chat WHERE id = ?1),
        at_game AS NOT MATERIALIZED (SELECT seq, from_player FROM chat WHERE game_seq = (SELECT game_seq FROM wanted)),
        earlier AS NOT MATERIALIZED (SELECT * FROM at_game WHERE seq < (SELECT seq FROM wanted)),
        later AS NOT MATERIALIZED (SELECT * FROM at_game WHERE seq > (SELECT seq FROM wanted))
    SELECT seq FROM wanted
    UNION ALL SELECT * FROM (SELECT seq FROM earlier WHERE from_player = 0
        UNION ALL SELECT seq FROM earlier WHERE from_player = 1 ORDER BY seq DESC LIMIT ?2)
    UNION ALL SELECT * FROM (SELECT seq FROM later WHERE from_player = 0
        UNION ALL SELECT seq FROM later WHERE from_player = 1 ORDER BY seq LIMIT ?2)"
);

/// The line, with a few of the lines before and after it at the same game.
pub async fn lines_around(db: &Db, line: &ChatLineId) -> Result<Vec<ModeratedLine>> {
    let on_each_side = limits::CONTEXT_LINES as i64 / 2;
    db.parsed(sqlx::query_scalar(LINES_AROUND).bind(line).bind(on_each_side)).await
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn the_lines_around_one_are_found_without_reading_the_whole_chat() {
        let (db, _folder) = Db::temporary().await;
        let plan = db.plan(LINES_AROUND).await;
        let seeks = plan.matches("chat_by_room (game_seq=? AND from_player=? AND rowid").count();
        assert!(seeks == 4 && !plan.contains("TEMP B-TREE"), "{plan}");
    }
}
