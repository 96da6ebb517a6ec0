//! Reading games. A game is *live* until it has a result, whether or not it is in memory.

use std::time::Duration;

use catchme_protocol::{GameId, Page, PlayerId};
use sqlx::QueryBuilder;
use sqlx_macros::FromRow;

use super::rows::{GameRow, final_rating, select_games};
use super::search::GameFilter;
use super::{is_person_id, player_at_game_json};
use crate::base::error::{Code, Result};
use crate::base::time::now_ms;
use crate::db::{Db, Window, to_json};
use crate::game::scoresheet::Scoresheet;

/// A game, and when it began.
#[derive(Clone, FromRow)]
pub struct StartedGame {
    pub id: GameId,
    /// In milliseconds since 1970.
    pub started_at: i64,
}

/// Refuses with `game_not_found` if there is no such game.
pub async fn find(db: &Db, id: &GameId) -> Result<Scoresheet> {
    find_row(db, id).await?.to_scoresheet(db).await
}

/// A game, and how long nothing has happened in it while the server was running.
pub async fn find_to_resume(db: &Db, id: &GameId) -> Result<(Scoresheet, Duration)> {
    let row = find_row(db, id).await?;
    let sheet = row.to_scoresheet(db).await?;
    // A running clock starts its turn afresh when the game is loaded, so it has no use for this time.
    if sheet.result.is_some() || sheet.has_running_clock() {
        return Ok((sheet, Duration::ZERO));
    }
    let idle_ms = db.uptime_since(row.idle_since()?).await?;
    Ok((sheet, Duration::from_millis(idle_ms.max(0) as u64)))
}

async fn find_row(db: &Db, id: &GameId) -> Result<GameRow> {
    let query = sqlx::query_as(concat!(select_games!(), "WHERE g.id = ?")).bind(id);
    Ok(query.fetch_optional(&db.reader).await?.ok_or(Code::GameNotFound)?)
}

/// The games that fit `filter`, newest first.
pub async fn list(db: &Db, filter: &GameFilter, window: Window) -> Result<Page<Scoresheet>> {
    let mut query = QueryBuilder::new(concat!(select_games!(), "WHERE g.seq IN ("));
    filter.push_search(db, &mut query, window).await?;
    query.push(") ORDER BY g.seq DESC");
    let rows = query.build_query_as::<GameRow>().fetch_all(&db.reader).await?;
    let page = window.page(rows, |row| row.seq);
    Ok(Page { items: to_scoresheets(db, &page.items).await?, next: page.next })
}

/// The games with these numbers, in the same order.
pub async fn find_by_seqs(db: &Db, seqs: &[i64]) -> Result<Vec<Scoresheet>> {
    let sql = concat!(select_games!(), "WHERE g.seq IN (SELECT value FROM json_each(?))");
    let rows = sqlx::query_as(sql).bind(to_json(&seqs)).fetch_all(&db.reader).await?;
    let mut sheets = to_scoresheets(db, &rows).await?;
    sheets.sort_by_key(|sheet| seqs.iter().position(|&seq| seq == sheet.seq));
    Ok(sheets)
}

/// The games with these ids, oldest first.
pub async fn find_by_ids(db: &Db, ids: &[GameId]) -> Result<Vec<Scoresheet>> {
    let sql = "SELECT seq FROM games WHERE id IN (SELECT value FROM json_each(?)) ORDER BY seq";
    let seqs = sqlx::query_scalar(sql).bind(to_json(&ids)).fetch_all(&db.reader).await?;
    find_by_seqs(db, &seqs).await
}

async fn to_scoresheets(db: &Db, rows: &[GameRow]) -> Result<Vec<Scoresheet>> {
    let mut sheets = Vec::new();
    for row in rows {
        sheets.push(row.to_scoresheet(db).await?);
    }
    Ok(sheets)
}

pub async fn exists(db: &Db, id: &GameId) -> Result<bool> {
    let query = sqlx::query("SELECT 1 FROM games WHERE id = ?").bind(id);
    Ok(query.fetch_optional(&db.reader).await?.is_some())
}

pub async fn is_live(db: &Db, id: &GameId) -> Result<bool> {
    let query = sqlx::query("SELECT 1 FROM games WHERE id = ? AND reason IS NULL").bind(id);
    Ok(query.fetch_optional(&db.reader).await?.is_some())
}

/// The duel's second game or the rematch that has followed a game.
pub async fn successor_of(db: &Db, id: &GameId) -> Result<Option<StartedGame>> {
    let sql = "SELECT id, started_at FROM games
        WHERE id = (SELECT next_game_id FROM games WHERE id = ?)";
    Ok(sqlx::query_as(sql).bind(id).fetch_optional(&db.reader).await?)
}

/// The numbers of live public games, from two lists of up to `limit` each. A game can be in both.
///
/// The first list has games without the computer, and those between people before those with a bot.
/// The second has the newest games of any kind.
pub async fn live_public_seqs(db: &Db, limit: usize) -> Result<Vec<i64>> {
    // Nothing is sorted, so players are looked up only until the list is full.
    let without_computer = concat!(
        "WITH newest AS NOT MATERIALIZED (
            SELECT seq,
                EXISTS (SELECT 1 FROM players WHERE id IN (gangster_id, sheriff_id) AND kind = 'bot') AS has_bot
            FROM games INDEXED BY live_without_computer
            WHERE reason IS NULL AND NOT private AND ",
        is_person_id!("gangster_id"),
        " AND ",
        is_person_id!("sheriff_id"),
        " ORDER BY seq DESC LIMIT 500)
        SELECT seq FROM newest WHERE NOT has_bot UNION ALL SELECT seq FROM newest WHERE has_bot
        LIMIT ?"
    );
    let newest = "SELECT seq FROM games INDEXED BY public_games
        WHERE NOT private AND reason IS NULL AND winner IS NULL ORDER BY seq DESC LIMIT ?";
    let mut seqs = Vec::new();
    for sql in [without_computer, newest] {
        let query = sqlx::query_scalar::<_, i64>(sql).bind(limit as i64);
        seqs.extend(query.fetch_all(&db.reader).await?);
    }
    Ok(seqs)
}

/// A player's newest 1,000 live games.
pub async fn live_game_ids(db: &Db, player_id: &PlayerId) -> Result<Vec<GameId>> {
    let sql = "SELECT json_group_array(id ORDER BY seq DESC) FROM games WHERE seq IN (
        SELECT seq FROM player_games WHERE player_id = ? AND house_id = '' AND reason = ''
        ORDER BY seq DESC LIMIT 1000)";
    db.parsed_list(sqlx::query_scalar(sql).bind(player_id)).await
}

/// A player's live games that began at `since_ms` or later.
pub async fn live_games_begun_since(
    db: &Db,
    player_id: &PlayerId,
    since_ms: i64,
) -> Result<Vec<StartedGame>> {
    let sql = "SELECT id, started_at FROM player_games own CROSS JOIN games USING (seq)
        WHERE player_id = ? AND own.house_id = '' AND own.reason = '' AND started_at >= ?";
    Ok(sqlx::query_as(sql).bind(player_id).bind(since_ms).fetch_all(&db.reader).await?)
}

/// Every live game that has a clock.
pub async fn live_timed_games(db: &Db) -> Result<Vec<Scoresheet>> {
    let sql = concat!(
        select_games!(),
        "INDEXED BY games_to_wake WHERE wake_at IS NOT NULL AND initial_s IS NOT NULL"
    );
    let mut sheets = Vec::new();
    for row in sqlx::query_as::<_, GameRow>(sql).fetch_all(&db.reader).await? {
        // One damaged game must not keep the server from starting. The cause has been logged.
        if let Ok(sheet) = row.to_scoresheet(db).await {
            sheets.push(sheet);
        }
    }
    Ok(sheets)
}

/// Up to 100 live games whose deadline, or the warning of it, may have come.
pub async fn due_for_waking(db: &Db) -> Result<Vec<GameId>> {
    let sql = "SELECT id FROM games WHERE wake_at <= ? LIMIT 100";
    Ok(sqlx::query_scalar(sql).bind(now_ms()).fetch_all(&db.reader).await?)
}
