//! Finding players by name. A player who is banned, or has chosen to hide, cannot be found.
//!
//! Every name and query here is already folded by `searchable`.
//!
//! Whenever a name changes, or whether it can be found, a trigger adds a row to `name_changes`. That tells
//! the index in memory whom to read again, whichever process made the change.

use catchme_protocol::{PlayerId, PlayerKind};
use serde::Deserialize;

use crate::base::error::Result;
use crate::db::{Db, from_word};

/// Changes are deleted this many at a time, so that no move waits long behind them.
const FORGOTTEN_AT_ONCE: i64 = 1000;

/// SQL for whether a search may find a row of `players`.
macro_rules! is_findable {
    () => {
        "kind IN ('account', 'bot', 'guest') AND NOT hidden AND NOT banned"
    };
}

/// A query for up to `?2` findable players whose names pass `$test`. Accounts come first, and guests last.
#[rustfmt::skip]
macro_rules! select_ids {
    ($test:literal) => {
        concat!(
            "SELECT id FROM players INDEXED BY players_by_name
            WHERE ", is_findable!(), " AND ", $test, " ORDER BY kind, search_name LIMIT ?2"
        )
    };
}

pub async fn find_by_whole_name(db: &Db, name: &str, limit: usize) -> Result<Vec<PlayerId>> {
    let sql = select_ids!("search_name = ?1");
    Ok(sqlx::query_scalar(sql).bind(name).bind(limit as i64).fetch_all(&db.reader).await?)
}

/// Finds the names that begin with `start`, and are longer.
pub async fn find_by_start_of_name(db: &Db, start: &str, limit: usize) -> Result<Vec<PlayerId>> {
    // No character sorts after U+10FFFF.
    let sql = select_ids!("search_name > ?1 AND search_name < ?1 || char(0x10FFFF)");
    Ok(sqlx::query_scalar(sql).bind(start).bind(limit as i64).fetch_all(&db.reader).await?)
}

/// This is read from a JSON list, by the order of the fields.
#[derive(Deserialize)]
pub struct FindableName {
    pub id: PlayerId,
    pub kind: PlayerKind,
    pub name: Box<str>,
}

pub struct NameChanges {
    /// Everybody who has changed.
    pub player_ids: Vec<PlayerId>,
    /// The present names of those among them who can be found.
    pub findable_names: Vec<FindableName>,
}

pub async fn all_findable_names(db: &Db) -> Result<Vec<FindableName>> {
    let sql = concat!(
        "SELECT json_group_array(json_array(id, kind, search_name)) FROM players WHERE ",
        is_findable!()
    );
    db.parsed_list(sqlx::query_scalar(sql)).await
}

/// What has changed since the change with that number.
pub async fn name_changes_after(db: &Db, change: i64) -> Result<NameChanges> {
    let sql = concat!(
        "SELECT player_id, kind, search_name FROM (SELECT DISTINCT player_id FROM name_changes WHERE seq > ?)
        LEFT JOIN players ON id = player_id AND ",
        is_findable!()
    );
    let rows: Vec<(PlayerId, Option<String>, Option<Box<str>>)> =
        sqlx::query_as(sql).bind(change).fetch_all(&db.reader).await?;
    let mut changes = NameChanges { player_ids: Vec::new(), findable_names: Vec::new() };
    for (id, kind, name) in rows {
        changes.player_ids.push(id.clone());
        if let (Some(kind), Some(name)) = (kind, name) {
            changes.findable_names.push(FindableName { id, kind: from_word(&kind)?, name });
        }
    }
    Ok(changes)
}

/// The number of the last change. It never falls, even when the changes are forgotten.
pub async fn last_name_change(db: &Db) -> Result<i64> {
    let sql = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'name_changes'";
    Ok(sqlx::query_scalar(sql).fetch_one(&db.reader).await?)
}

/// Deletes the changes up to the number `last`, which the index has taken in.
pub async fn forget_name_changes(db: &Db, last: i64) -> Result<()> {
    let any_left = "SELECT 1 FROM name_changes WHERE seq <= ? LIMIT 1";
    let forget_some = "DELETE FROM name_changes WHERE seq IN (SELECT seq FROM name_changes WHERE seq <= ? LIMIT ?)";
    while sqlx::query(any_left).bind(last).fetch_optional(&db.reader).await?.is_some() {
        db.write(move |tx| Ok(tx.run(forget_some, [last, FORGOTTEN_AT_ONCE])?)).await?;
    }
    Ok(())
}
