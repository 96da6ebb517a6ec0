//! What keeps the names that are searched in memory up to date.

use crate::base::error::Result;
use crate::db::Db;

/// A player's id, the rank of their kind, and their folded name unless no search may find them.
type SearchName = (Box<str>, u8, Option<Box<str>>);

macro_rules! rank_and_name {
    () => {
        "CASE kind WHEN 'account' THEN 0 WHEN 'bot' THEN 1 ELSE 2 END,
        iif(kind IN ('account', 'bot', 'guest') AND NOT hidden AND NOT banned, search_name, NULL)"
    };
}

/// The number of the last change to a name, or to whether it can be found. It never falls.
pub async fn last_name_change(db: &Db) -> Result<i64> {
    let sql = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'name_changes'";
    Ok(sqlx::query_scalar(sql).fetch_one(&db.reader).await?)
}

/// Of the players who have changed since change number `after`, or without it of everybody.
pub async fn search_names(db: &Db, after: Option<i64>) -> Result<Vec<SearchName>> {
    let everybody = concat!("SELECT id, ", rank_and_name!(), " FROM players");
    let changed = concat!(
        "SELECT player_id, ",
        rank_and_name!(),
        " FROM (SELECT DISTINCT player_id FROM name_changes WHERE seq > ?)
            LEFT JOIN players ON id = player_id"
    );
    let query = match after {
        Some(after) => sqlx::query_as(changed).bind(after),
        None => sqlx::query_as(everybody),
    };
    Ok(query.fetch_all(&db.reader).await?)
}

/// Deletes the changes up to number `last`, which the server has taken in.
pub async fn forget_name_changes(db: &Db, last: i64) -> Result<()> {
    let any = || sqlx::query("SELECT 1 FROM name_changes WHERE seq <= ? LIMIT 1").bind(last);
    // A thousand at a time, so that no move waits long behind them.
    let sql = "DELETE FROM name_changes
            WHERE seq IN (SELECT seq FROM name_changes WHERE seq <= ? LIMIT 1000)";
    while any().fetch_optional(&db.reader).await?.is_some() {
        db.write(move |tx| Ok(tx.run(sql, [last])?)).await?;
    }
    Ok(())
}
