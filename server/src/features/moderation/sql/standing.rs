//! What the measures that are in force forbid a player.

use super::measures::Names;
use crate::base::error::{Code, Result};
use crate::base::names::{Looks, Name, searchable};
use crate::base::time::now_ms;
use crate::db::{Db, Tx, Written, parse};

/// The player's present name, and the names that a moderator's renaming has taken from them.
const RENAMING: &str = "SELECT name, before FROM players CROSS JOIN acts ON target_id = players.id
    WHERE players.id = ? AND acts.kind = 'rename' AND before IS NOT NULL";

/// A name that was taken away is also refused as part of a longer one, unless it is shorter than this.
const SHORTEST_PART: usize = 4;

pub async fn is_silenced(db: &Db, player_id: &str) -> Result<bool> {
    let query = sqlx::query("SELECT 1 FROM players WHERE id = ? AND silenced_until > ?");
    Ok(query.bind(player_id).bind(now_ms()).fetch_optional(&db.reader).await?.is_some())
}

/// Refuses a name that a moderator has taken from this player, or one like it.
pub async fn check_not_taken_away(db: &Db, player_id: &str, wanted: &Name) -> Result<()> {
    check(sqlx::query_as(RENAMING).bind(player_id).fetch_optional(&db.reader).await?, wanted)
}

/// Like [`Db::check_not_taken_away`], inside a transaction.
pub fn check_not_taken_away_in_tx(tx: &Tx, player_id: &str, wanted: &Name) -> Written<()> {
    Ok(check(tx.row(RENAMING, [player_id])?, wanted)?)
}

fn check(renaming: Option<(String, String)>, wanted: &Name) -> Result<()> {
    let Some((_, before)) = renaming.filter(|(given, _)| *given != wanted.text) else {
        return Ok(());
    };
    let (own, entries): Names = parse(&before)?;
    let is_brought_back = |old: String| {
        let part = searchable(&old);
        Looks::of(&old).is_like(&wanted.looks)
            || part.chars().count() >= SHORTEST_PART && searchable(&wanted.text).contains(&part)
    };
    let mut taken_away = entries.into_iter().map(|(_, name)| name).chain([own]);
    if taken_away.any(is_brought_back) { Err(Code::NameLocked.into()) } else { Ok(()) }
}
