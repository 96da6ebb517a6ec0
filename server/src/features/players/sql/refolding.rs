//! Brings the stored foldings of names up to date after an upgrade.
//!
//! A *folding* is a simplified form of a name, by which names are compared or searched. The foldings are
//! stored beside each name, so they must be worked out again when their rules in `base::names` change.

use catchme_protocol::PlayerId;

use super::names::write_name;
use crate::base::error::Result;
use crate::base::names::{Looks, Name};
use crate::db::{Db, Tx, Written};

/// The version of the rules in `base::names`. The first release's is 0.
const FOLDING_VERSION: i64 = 2;
/// How many players are in memory at once.
const PLAYERS_AT_ONCE: i64 = 10_000;

/// Does nothing unless the stored foldings are of another version. The names themselves stay as they are.
///
/// `refold_others` does the same for other features' names, in the same transaction.
pub async fn refold_names(db: &Db, refold_others: fn(&Tx) -> Written<()>) -> Result<()> {
    db.write(move |tx| {
        if tx.set_folding_version(FOLDING_VERSION)? {
            refold_players(tx)?;
            refold_others(tx)?;
        }
        Ok(())
    })
    .await
}

fn refold_players(tx: &Tx) -> Written<()> {
    let sql = "SELECT id, name FROM players WHERE id > ? AND kind <> 'deleted' ORDER BY id LIMIT ?";
    let mut last_id = PlayerId::default();
    loop {
        let rows: Vec<(PlayerId, String)> = tx.rows(sql, (&last_id, PLAYERS_AT_ONCE))?;
        if rows.is_empty() {
            return Ok(());
        }
        for (id, text) in rows {
            write_name(tx, &id, &Name { looks: Looks::of(&text), text })?;
            last_id = id;
        }
    }
}
