//! The table `reviews`, which has each game's final review as JSON.

use catchme_protocol::{GameId, Review};

use crate::base::error::Result;
use crate::db::{Db, Tx, Written};

/// A review that cannot be parsed counts as none. An earlier release stored such reviews, which
/// have no notes and may be estimates. A later one stored mistakes without a cause, which get theirs
/// here.
pub async fn find_review(db: &Db, game_id: &GameId) -> Result<Option<Review>> {
    let query = sqlx::query_scalar("SELECT review FROM reviews WHERE game_id = ?").bind(game_id);
    let json: Option<String> = query.fetch_optional(&db.reader).await?;
    let mut review: Option<Review> = json.and_then(|json| serde_json::from_str(&json).ok());
    review.iter_mut().for_each(Review::add_winning_replies);
    Ok(review)
}

pub async fn add_review(db: &Db, game_id: GameId, json: String) -> Result<()> {
    let sql = "INSERT OR REPLACE INTO reviews VALUES (?, ?)";
    db.write(move |tx| {
        tx.run(sql, (game_id, json))?;
        Ok(())
    })
    .await
}

pub fn delete_review(tx: &Tx, game_id: &GameId) -> Written<()> {
    tx.run("DELETE FROM reviews WHERE game_id = ?", [game_id])?;
    Ok(())
}
