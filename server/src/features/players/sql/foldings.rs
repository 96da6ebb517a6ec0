//! Brings the stored foldings of names up to date.

use crate::base::error::Result;
use crate::base::names::{Looks, searchable};
use crate::db::{Db, Tx};

/// The version of the foldings in `base::names`. The first release's is 0.
const FOLDING: i64 = 2;
/// How many rows are in memory at once.
const BATCH: i64 = 10_000;

/// Does nothing unless an older version folded them. The names themselves stay as they are.
pub async fn refold_names(db: &Db) -> Result<()> {
    db.write(|tx| {
        if tx.set_folding_version(FOLDING)? {
            refold_players(tx)?;
            refold_houses(tx)?;
        }
        Ok(())
    })
    .await
}

fn refold_players(tx: &Tx) -> rusqlite::Result<()> {
    let mut after = String::new();
    loop {
        let sql =
            "SELECT id, name FROM players WHERE id > ? AND kind <> 'deleted' ORDER BY id LIMIT ?";
        let rows: Vec<(String, String)> = tx.rows(sql, (&after, BATCH))?;
        if rows.is_empty() {
            return Ok(());
        }
        for (id, name) in rows {
            let Looks { as_typed, in_capitals, in_small } = Looks::of(&name);
            let sql =
                "UPDATE players SET look_as_typed = ?, look_in_capitals = ?, look_in_small = ?,
                search_name = ? WHERE id = ?";
            tx.run(sql, (as_typed, in_capitals, in_small, searchable(&name), &id))?;
            after = id;
        }
    }
}

/// Built-in houses get their names at every start, and generated ones are never searched.
fn refold_houses(tx: &Tx) -> rusqlite::Result<()> {
    let sql = "SELECT seq, search_name FROM houses WHERE author_id IS NOT NULL";
    for (seq, name) in tx.rows::<(i64, String)>(sql, ())? {
        tx.run("UPDATE houses SET search_name = ? WHERE seq = ?", (searchable(&name), seq))?;
    }
    Ok(())
}
