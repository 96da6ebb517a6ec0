//! What moderators are told, what they look at, and what they do.
//!
//! Only the server and its own pages use these types, so they are not in the protocol's crate.
//! SQL builds each as JSON.

mod acts;
mod complaints;
mod log;
mod measures;
mod players;
mod standing;

use sqlx::query::QueryScalar;
use sqlx::sqlite::{Sqlite, SqliteArguments};

pub use self::acts::{ActKind, Actor};
pub(super) use self::acts::{check_actor, log_act, settle};
pub use self::complaints::{Complaint, Subject};
pub use self::log::Act;
pub use self::measures::Measure;
pub(super) use self::measures::Outcome;
pub use self::players::{Dossier, PlayerEntry};
pub(super) use self::standing::check_not_taken_away;
use super::commit::Tx;
use super::{Store, parse};
use crate::base::error::Result;

impl Store {
    /// Runs a query whose rows are JSON.
    pub(super) async fn parsed<T: serde::de::DeserializeOwned>(
        &self,
        query: QueryScalar<'_, Sqlite, String, SqliteArguments>,
    ) -> Result<Vec<T>> {
        query.fetch_all(&self.reader).await?.iter().map(|row| parse(row)).collect()
    }
}

/// Takes a deleted player's words and names out of the reports and the log.
pub(super) fn erase(tx: &Tx, player_id: &str) -> rusqlite::Result<()> {
    tx.run("DELETE FROM complaints WHERE player_id = ?1 OR reporter_id = ?1", [player_id])?;
    tx.run("UPDATE acts SET detail = '', before = NULL WHERE player_id = ?", [player_id])?;
    Ok(())
}
