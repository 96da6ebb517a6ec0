//! Reviews.

use catchme_protocol::{GameId, Review};

use crate::base::error::Result;
use crate::db::Db;

/// One that an earlier version stored has no notes and may be an estimate, so it counts as none.
pub async fn review(db: &Db, game_id: &str) -> Result<Option<Review>> {
    let query = sqlx::query_scalar("SELECT review FROM reviews WHERE game_id = ?").bind(game_id);
    let json: Option<String> = query.fetch_optional(&db.reader).await?;
    Ok(json.and_then(|json| serde_json::from_str(&json).ok()))
}

pub async fn add_review(db: &Db, game_id: GameId, json: String) -> Result<()> {
    let sql = "INSERT OR REPLACE INTO reviews VALUES (?, ?)";
    db.write(move |tx| Ok(tx.run(sql, (game_id, json)).map(drop)?)).await
}
