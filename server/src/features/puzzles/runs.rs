//! The three-minute run. The server keeps its time and its score, so a reload changes neither.
//!
//! A run changes no rating and stores no first tries, so a puzzle that was missed in a hurry can still
//! be solved in peace.

use std::collections::BTreeSet;

use catchme_protocol::{PlayerId, PuzzleRun, RunJudgement, RunMove};

use super::days::UtcOffset;
use super::sql::runs::{self, StoredRun};
use super::{Puzzles, choice};
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::time::{now_ms, timestamp};
use crate::features::houses;

const RUN_MS: i64 = 3 * 60 * 1000;
/// What a wrong move takes off the clock. Without it, tapping at random would beat thinking.
const MISS_MS: i64 = 10 * 1000;

impl Puzzles {
    pub(super) async fn latest_run(&self, player: &PlayerId) -> Result<Option<PuzzleRun>> {
        match runs::latest(&self.db, player).await? {
            Some(run) => self.show_run(&run).await.map(Some),
            None => Ok(None),
        }
    }

    /// Starts a run. If one is under way, it is returned instead.
    pub(super) async fn start_run(
        &self,
        player: &PlayerId,
        said: Option<UtcOffset>,
    ) -> Result<PuzzleRun> {
        let latest = runs::latest(&self.db, player).await?;
        if let Some(run) = &latest
            && self.ms_left(run, now_ms()).await? > 0
        {
            return self.show_run(run).await;
        }
        let collection = self.collection().await?;
        let offset = self.offset_of(Some(player), said).await?;
        let daily = collection.daily(offset.unwrap_or_default().day_at(now_ms()));
        let puzzles = choice::for_run(&collection.all, &daily.puzzle.id);
        runs::start(&self.db, player.clone(), latest.map(|run| run.seq), offset, puzzles).await?;
        self.show_run(&self.find_run(player).await?).await
    }

    /// Judges a move. A win or a wrong move ends the present puzzle, if the move came in time. A move in an
    /// earlier puzzle of the run is judged and changes nothing, so it is safe to repeat one.
    pub(super) async fn move_in_run(
        &self,
        client: &Client,
        player: &PlayerId,
        RunMove { puzzle_id, moves }: RunMove,
    ) -> Result<RunJudgement> {
        let arrived_at = now_ms();
        let run = self.find_run(player).await?;
        let done = run.results.len();
        let mut reached = run.puzzles.iter().take(done + 1);
        let index = reached.position(|id| *id == puzzle_id).ok_or(Code::StaleMove)?;
        let puzzle = self.find(&puzzle_id).await?;
        let house = houses::find_house(&self.db, &puzzle.house_id).await?;
        let judgement = self.judge.judge(client, &house, &puzzle.moves, &moves).await?;
        let ends_puzzle = judgement.is_won() || !judgement.correct;
        if ends_puzzle && index == done && self.ms_left(&run, arrived_at).await? > 0 {
            runs::add_result(&self.db, player.clone(), &run, judgement.correct).await?;
        }
        let run = self.show_run(&self.find_run(player).await?).await?;
        Ok(RunJudgement { judgement, run })
    }

    /// Ends the player's run early. Its score stands.
    pub(super) async fn stop_run(&self, player: &PlayerId) -> Result<PuzzleRun> {
        runs::stop(&self.db, player.clone()).await?;
        self.show_run(&self.find_run(player).await?).await
    }

    async fn find_run(&self, player: &PlayerId) -> Result<StoredRun> {
        let run = runs::latest(&self.db, player).await?;
        run.ok_or_else(|| Code::BadRequest.because("no run has been started"))
    }

    /// 0 if the run is over at that time. The server's own outages are given back.
    async fn ms_left(&self, run: &StoredRun, at: i64) -> Result<u32> {
        if run.is_stopped || run.results.len() == run.puzzles.len() {
            return Ok(0);
        }
        let misses = run.results.iter().filter(|&&solved| !solved).count() as i64;
        let deadline = timestamp(run.started_at + RUN_MS - misses * MISS_MS);
        let deadline = self.db.put_off(timestamp(run.started_at), deadline).await?;
        Ok((deadline.as_millisecond() - at).clamp(0, RUN_MS) as u32)
    }

    async fn show_run(&self, run: &StoredRun) -> Result<PuzzleRun> {
        let collection = self.collection().await?;
        let mut puzzles = Vec::new();
        for id in &run.puzzles {
            puzzles.push(&collection.find(id)?.puzzle);
        }
        let ms_left = self.ms_left(run, now_ms()).await?;
        let to_come = if ms_left > 0 { &puzzles[run.results.len()..] } else { &[] };
        let house_ids: BTreeSet<_> = to_come.iter().map(|puzzle| &puzzle.house_id).collect();
        let done_with = |result: bool| {
            let fitting = puzzles.iter().zip(&run.results).filter(|&(_, &solved)| solved == result);
            fitting.map(|(&puzzle, _)| puzzle.clone()).collect()
        };
        Ok(PuzzleRun {
            puzzle: to_come.first().map(|&puzzle| puzzle.clone()),
            ms_left,
            score: run.results.iter().filter(|&&solved| solved).count() as u32,
            best_before: run.best_before,
            missed: done_with(false),
            solved: if to_come.is_empty() { done_with(true) } else { Vec::new() },
            house_ids: house_ids.into_iter().cloned().collect(),
        })
    }
}
