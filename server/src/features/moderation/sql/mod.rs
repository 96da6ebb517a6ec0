//! What moderators are told, what they look at, and what they do.
//!
//! Only the server and its own pages use these types, so they are not in the protocol's crate.
//! SQL builds each as JSON.

pub mod acts;
pub mod complaints;
pub mod log;
pub mod measures;
pub mod players;
pub mod standing;
pub mod status;

pub use self::acts::ActKind;
pub use self::log::Act;
use crate::db::Tx;

/// Takes a deleted player's words and names out of the reports and the log.
pub fn erase(tx: &Tx, player_id: &str) -> rusqlite::Result<()> {
    tx.run("DELETE FROM complaints WHERE player_id = ?1 OR reporter_id = ?1", [player_id])?;
    tx.run("UPDATE acts SET detail = '', before = NULL WHERE player_id = ?", [player_id])?;
    Ok(())
}
