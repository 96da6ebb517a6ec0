//! Whether a silence is in force. Its end is stored with the player.

use catchme_protocol::PlayerId;
use serde_json::json;

use crate::base::error::{Code, Result};
use crate::base::time::now_ms;
use crate::db::{Db, Tx, Written};

const SILENCE_LEFT_MS: &str =
    "SELECT silenced_until - ?1 FROM players WHERE id = ?2 AND silenced_until > ?1";

/// Refuses a player whom a moderator has silenced, and says for how much longer.
pub async fn check_unsilenced(db: &Db, id: &PlayerId) -> Result<()> {
    let query = sqlx::query_scalar(SILENCE_LEFT_MS).bind(now_ms()).bind(id);
    refuse_if_silenced(query.fetch_optional(&db.reader).await?)
}

pub fn check_unsilenced_in_tx(tx: &Tx, id: &PlayerId) -> Written<()> {
    let row = tx.row(SILENCE_LEFT_MS, (tx.now, id))?;
    Ok(refuse_if_silenced(row.map(|(left_ms,)| left_ms))?)
}

fn refuse_if_silenced(left_ms: Option<i64>) -> Result<()> {
    let Some(left_ms) = left_ms else { return Ok(()) };
    Err(Code::Silenced.with(json!({"minutes": left_ms.unsigned_abs().div_ceil(60_000)})))
}
