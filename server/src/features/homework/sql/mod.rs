//! Homework's queries, in one file for each kind of thing that is stored.
//!
//! A read takes the [`Db`], and uses its pool of readers. A write is a closure that [`Db::write`]
//! runs in a transaction. Anything can change while a request waits, so each write checks its own
//! rules again in that transaction.

pub mod class_sets;
pub mod player_data;
pub mod pupils;
pub mod sets;
pub mod tasks;

use catchme_protocol::{PlayerId, TournamentId};

use crate::base::error::Result;
use crate::db::Db;

/// This reads a table of the feature `tournaments`. Any feature may read it, but only that one
/// writes it.
pub async fn is_organiser(
    db: &Db,
    tournament_id: &TournamentId,
    player: &PlayerId,
) -> Result<bool> {
    let sql = "SELECT 1 FROM organisers WHERE tournament_id = ? AND player_id = ?";
    let row = sqlx::query(sql).bind(tournament_id).bind(player).fetch_optional(&db.reader).await?;
    Ok(row.is_some())
}
