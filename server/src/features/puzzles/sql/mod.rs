//! The tables `puzzles`, `puzzle_tries` and `daily_tries`. `runs.rs` has `puzzle_runs`.

pub mod player_data;
pub mod runs;

use catchme_protocol::{HouseId, PlayerId, PuzzleId, WallId};
use sqlx_macros::FromRow;

use super::days::UtcOffset;
use crate::base::error::Result;
use crate::db::{Db, parse, to_json};
use crate::features::players::check_active_in_tx;

/// New puzzles are stored this many at a time, so that no move waits long behind them.
const PUZZLES_AT_ONCE: usize = 400;

#[derive(Clone, Debug)]
pub struct StoredPuzzle {
    pub id: PuzzleId,
    pub house_id: HouseId,
    pub moves: Vec<WallId>,
    pub depth: u32,
}

/// All that is stored of one player's puzzles, the earliest first.
#[derive(Default)]
pub struct PuzzleHistory {
    pub tries: Vec<PuzzleTry>,
    pub dailies: Vec<DailyTry>,
    pub runs: Vec<RunScore>,
}

/// A player's first try at a puzzle.
#[derive(FromRow)]
pub struct PuzzleTry {
    pub puzzle_id: PuzzleId,
    pub depth: u32,
    pub solved: bool,
    /// `None` if the try was carried over from a device.
    pub tried_at: Option<i64>,
    pub utc_offset: Option<i64>,
}

#[derive(FromRow)]
pub struct RunScore {
    pub started_at: i64,
    pub utc_offset: Option<i64>,
    pub score: u32,
}

/// A player's first try on that day at the day's puzzle, which they may have tried before.
#[derive(FromRow)]
pub struct DailyTry {
    pub day: i64,
    pub solved: bool,
}

pub async fn list_puzzles(db: &Db) -> Result<Vec<StoredPuzzle>> {
    let sql = "SELECT id, house_id, moves, depth FROM puzzles ORDER BY seq";
    let rows: Vec<(PuzzleId, HouseId, String, u32)> =
        sqlx::query_as(sql).fetch_all(&db.reader).await?;
    let mut puzzles = Vec::new();
    for (id, house_id, moves, depth) in rows {
        puzzles.push(StoredPuzzle { id, house_id, moves: parse(&moves)?, depth });
    }
    Ok(puzzles)
}

pub async fn add_puzzles(db: &Db, puzzles: &[StoredPuzzle]) -> Result<()> {
    let sql = "INSERT INTO puzzles (id, house_id, moves, depth) VALUES (?, ?, ?, ?)";
    for batch in puzzles.chunks(PUZZLES_AT_ONCE).map(<[_]>::to_vec) {
        db.write(move |tx| {
            for StoredPuzzle { id, house_id, moves, depth } in batch {
                tx.run(sql, (id, house_id, to_json(&moves), depth))?;
            }
            Ok(())
        })
        .await?;
    }
    Ok(())
}

pub async fn read_history(db: &Db, player: &PlayerId) -> Result<PuzzleHistory> {
    let sql = "SELECT puzzle_id, depth, solved, tried_at, utc_offset
            FROM puzzle_tries t JOIN puzzles p ON p.id = puzzle_id WHERE player_id = ? ORDER BY t.seq";
    let tries = sqlx::query_as(sql).bind(player).fetch_all(&db.reader).await?;
    let sql = "SELECT day, solved FROM daily_tries WHERE player_id = ? ORDER BY day";
    let dailies = sqlx::query_as(sql).bind(player).fetch_all(&db.reader).await?;
    let sql =
        "SELECT started_at, utc_offset, score FROM puzzle_runs WHERE player_id = ? ORDER BY seq";
    let runs = sqlx::query_as(sql).bind(player).fetch_all(&db.reader).await?;
    Ok(PuzzleHistory { tries, dailies, runs })
}

/// The clock that was stored with the player's latest try.
pub async fn last_offset(db: &Db, player: &PlayerId) -> Result<Option<UtcOffset>> {
    let sql = "SELECT utc_offset FROM puzzle_tries WHERE player_id = ? AND utc_offset IS NOT NULL
            ORDER BY seq DESC LIMIT 1";
    let minutes: Option<i64> =
        sqlx::query_scalar(sql).bind(player).fetch_optional(&db.reader).await?;
    Ok(minutes.and_then(UtcOffset::new))
}

/// Stores a try, unless there is an earlier one. `daily_on` is today, if this is today's puzzle.
pub async fn add_try(
    db: &Db,
    player: PlayerId,
    puzzle_id: PuzzleId,
    solved: bool,
    offset: Option<UtcOffset>,
    daily_on: Option<i64>,
) -> Result<()> {
    db.write(move |tx| {
        check_active_in_tx(tx, &player)?;
        let sql = "INSERT OR IGNORE INTO puzzle_tries (player_id, puzzle_id, solved, tried_at, utc_offset)
                VALUES (?, ?, ?, ?, ?)";
        tx.run(sql, (&player, puzzle_id, solved, tx.now, offset.map(UtcOffset::minutes)))?;
        if let Some(day) = daily_on {
            tx.run("INSERT OR IGNORE INTO daily_tries VALUES (?, ?, ?)", (&player, day, solved))?;
        }
        Ok(())
    })
    .await
}

/// Stores those puzzles as solved, with no time. Unknown ids are ignored, and so are puzzles that
/// the player has already tried.
pub async fn add_solved_puzzles(db: &Db, player: PlayerId, ids: Vec<PuzzleId>) -> Result<()> {
    let sql = "INSERT OR IGNORE INTO puzzle_tries (player_id, puzzle_id, solved)
            SELECT ?, id, 1 FROM puzzles WHERE id IN (SELECT value FROM json_each(?))";
    db.write(move |tx| {
        check_active_in_tx(tx, &player)?;
        tx.run(sql, (&player, to_json(&ids)))?;
        Ok(())
    })
    .await
}
