//! Each player's present rating. The arithmetic is in `game::ratings`, and `games` keeps the history.
//!
//! A rating grows less certain while its player is idle: its deviation widens with each rating period.
//! The column `idle_since` says up to when that has been done. It is null once the deviation is as wide
//! as a newcomer's.

use catchme_protocol::PlayerId;

use crate::base::error::Result;
use crate::base::time::now_ms;
use crate::db::{Db, Tx, Written};
use crate::game::ratings::{self, Glicko2Rating};

const PERIOD_MS: i64 = ratings::PERIOD.as_millis() as i64;
/// Idle players are updated this many at a time, so that no move waits long behind them.
const WIDENED_AT_ONCE: i64 = 200;

/// `None` for a player who has no rating: a guest, the computer or a deleted account.
pub fn read_rating(tx: &Tx, id: &PlayerId) -> rusqlite::Result<Option<Glicko2Rating>> {
    let sql =
        "SELECT rating, deviation, volatility FROM players WHERE id = ? AND rating IS NOT NULL";
    let row = tx.row(sql, [id])?;
    Ok(row.map(|(rating, deviation, volatility)| Glicko2Rating { rating, deviation, volatility }))
}

/// Stores the rating, and counts the duel. Returns false for a player who has been deleted meanwhile,
/// and so has no rating to change.
pub fn set_rating_after_duel(
    tx: &Tx,
    id: &PlayerId,
    rating: Glicko2Rating,
) -> rusqlite::Result<bool> {
    let Glicko2Rating { rating, deviation, volatility } = rating;
    let sql = "UPDATE players SET rating = ?, deviation = ?, volatility = ?, idle_since = ?, duels = duels + 1
        WHERE id = ? AND rating IS NOT NULL";
    Ok(tx.run(sql, (rating, deviation, volatility, tx.now, id))? == 1)
}

/// Widens the deviation of everybody who has gone another rating period without a duel.
pub async fn widen_idle_ratings(db: &Db) -> Result<()> {
    while is_anybody_due(db).await? {
        db.write(widen_some).await?;
    }
    Ok(())
}

async fn is_anybody_due(db: &Db) -> Result<bool> {
    let query = sqlx::query("SELECT 1 FROM players WHERE idle_since <= ? LIMIT 1");
    Ok(query.bind(now_ms() - PERIOD_MS).fetch_optional(&db.reader).await?.is_some())
}

fn widen_some(tx: &Tx) -> Written<()> {
    let sql = "SELECT id, rating, deviation, volatility, idle_since FROM players WHERE idle_since <= ? LIMIT ?";
    let idle: Vec<(PlayerId, f64, f64, f64, i64)> =
        tx.rows(sql, (tx.now - PERIOD_MS, WIDENED_AT_ONCE))?;
    for (id, rating, deviation, volatility, idle_since) in idle {
        let periods = (tx.now - idle_since) / PERIOD_MS;
        let before = Glicko2Rating { rating, deviation, volatility };
        let widened = ratings::after_idling(before, periods as u32);
        let can_widen_more = widened.deviation < Glicko2Rating::new().deviation;
        let counted_until = can_widen_more.then_some(idle_since + periods * PERIOD_MS);
        let sql = "UPDATE players SET deviation = ?, idle_since = ? WHERE id = ?";
        tx.run(sql, (widened.deviation, counted_until, id))?;
    }
    Ok(())
}
