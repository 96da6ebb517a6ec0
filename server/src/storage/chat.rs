//! What was said at games.

use catchme_protocol::{ChatLine, ChatRoom};

use super::{Store, now, parse, player_json};
use crate::base::error::Result;

impl Store {
    pub async fn add_chat(&self, game_seq: i64, line: &ChatLine) -> Result<()> {
        let sql = "INSERT INTO chat (id, game_seq, from_player, author_id, text, created_at) VALUES (?, ?, ?, ?, ?, ?)";
        let query =
            sqlx::query(sql).bind(&line.id).bind(game_seq).bind(line.room == ChatRoom::Players);
        query.bind(&line.author.id).bind(&line.text).bind(now()).execute(&self.writer.pool).await?;
        Ok(())
    }

    /// A game's latest lines in both rooms, oldest first, without the hidden ones.
    pub async fn chat(&self, game_seq: i64, limit: usize) -> Result<Vec<ChatLine>> {
        let sql = concat!(
            "SELECT id, from_player, ",
            player_json!("author_id"),
            ", text FROM chat
            WHERE game_seq = ? AND NOT hidden ORDER BY seq DESC LIMIT ?"
        );
        let rows =
            sqlx::query_as(sql).bind(game_seq).bind(limit as i64).fetch_all(&self.reader).await?;
        let line = |(id, from_player, author, text): (String, bool, String, String)| {
            let room = if from_player { ChatRoom::Players } else { ChatRoom::Spectators };
            Ok(ChatLine { id, room, author: parse(&author)?, text })
        };
        rows.into_iter().rev().map(line).collect()
    }
}
