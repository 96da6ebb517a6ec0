//! Reviews.

use catchme_protocol::Review;

use super::{Store, parse};
use crate::base::error::Result;

impl Store {
    pub async fn review(&self, game_id: &str) -> Result<Option<Review>> {
        let query =
            sqlx::query_scalar("SELECT review FROM reviews WHERE game_id = ?").bind(game_id);
        let json: Option<String> = query.fetch_optional(&self.reader).await?;
        json.as_deref().map(parse).transpose()
    }

    pub async fn add_review(&self, game_id: String, json: String) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO reviews VALUES (?, ?)";
        self.write(move |tx| Ok(tx.run(sql, [game_id, json]).map(drop)?)).await
    }
}
