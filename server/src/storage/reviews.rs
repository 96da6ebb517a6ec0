//! Reviews.

use catchme_protocol::{GameId, Review};

use super::Store;
use crate::base::error::Result;

impl Store {
    /// One that an earlier version stored has no notes and may be an estimate, so it counts as none.
    pub async fn review(&self, game_id: &str) -> Result<Option<Review>> {
        let query =
            sqlx::query_scalar("SELECT review FROM reviews WHERE game_id = ?").bind(game_id);
        let json: Option<String> = query.fetch_optional(&self.reader).await?;
        Ok(json.and_then(|json| serde_json::from_str(&json).ok()))
    }

    pub async fn add_review(&self, game_id: GameId, json: String) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO reviews VALUES (?, ?)";
        self.write(move |tx| Ok(tx.run(sql, (game_id, json)).map(drop)?)).await
    }
}
