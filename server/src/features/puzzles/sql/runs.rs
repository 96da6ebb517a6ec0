//! The table `puzzle_runs`.

use catchme_protocol::{PlayerId, PuzzleId};

use crate::base::error::Result;
use crate::db::{Db, parse, to_json};
use crate::features::players::check_active_in_tx;
use crate::features::puzzles::days::UtcOffset;

pub struct StoredRun {
    pub seq: i64,
    pub started_at: i64,
    pub puzzles: Vec<PuzzleId>,
    /// Whether each of the puzzles that are done was solved.
    pub results: Vec<bool>,
    pub is_stopped: bool,
    /// The highest score of the player's other runs.
    pub best_before: u32,
}

pub async fn latest(db: &Db, player: &PlayerId) -> Result<Option<StoredRun>> {
    let sql = "SELECT seq, started_at, puzzles, results, stopped,
                (SELECT coalesce(max(score), 0) FROM puzzle_runs WHERE player_id = ?1 AND seq < run.seq)
            FROM puzzle_runs run WHERE player_id = ?1 ORDER BY seq DESC LIMIT 1";
    let row: Option<(i64, i64, String, String, bool, u32)> =
        sqlx::query_as(sql).bind(player).fetch_optional(&db.reader).await?;
    let Some((seq, started_at, puzzles, results, is_stopped, best_before)) = row else {
        return Ok(None);
    };
    let (puzzles, results) = (parse(&puzzles)?, parse(&results)?);
    Ok(Some(StoredRun { seq, started_at, puzzles, results, is_stopped, best_before }))
}

/// Starts a run, unless the player has started another since the run `after`. So a double tap starts one.
pub async fn start(
    db: &Db,
    player: PlayerId,
    after: Option<i64>,
    offset: Option<UtcOffset>,
    puzzles: Vec<PuzzleId>,
) -> Result<()> {
    db.write(move |tx| {
        check_active_in_tx(tx, &player)?;
        let sql = "SELECT 1 FROM puzzle_runs WHERE player_id = ? AND seq > ?";
        if tx.exists(sql, (&player, after.unwrap_or(0)))? {
            return Ok(());
        }
        let sql = "UPDATE puzzle_runs SET puzzles = '[]', results = '[]', stopped = 1
                WHERE player_id = ? AND puzzles <> '[]'";
        tx.run(sql, [&player])?;
        let sql = "INSERT INTO puzzle_runs (player_id, started_at, utc_offset, puzzles) VALUES (?, ?, ?, ?)";
        tx.run(sql, (&player, tx.now, offset.map(UtcOffset::minutes), to_json(&puzzles)))?;
        Ok(())
    })
    .await
}

/// Stores how the run's present puzzle has ended, unless the run has moved on since it was read.
pub async fn add_result(db: &Db, player: PlayerId, run: &StoredRun, solved: bool) -> Result<()> {
    let sql = "UPDATE puzzle_runs SET results = ?, score = score + ?
            WHERE seq = ? AND player_id = ? AND results = ? AND NOT stopped";
    let (seq, before) = (run.seq, to_json(&run.results));
    let after = to_json(&[&run.results[..], &[solved]].concat());
    db.write(move |tx| {
        tx.run(sql, (after, solved, seq, player, before))?;
        Ok(())
    })
    .await
}

pub async fn stop(db: &Db, player: PlayerId) -> Result<()> {
    db.write(move |tx| {
        tx.run("UPDATE puzzle_runs SET stopped = 1 WHERE player_id = ? AND NOT stopped", [player])?;
        Ok(())
    })
    .await
}
