//! Puzzles: positions in the built-in houses, in which the player to move can win.
//!
//! A server stores its puzzles once (`collection.rs`). The [`Judge`] tells right moves from wrong
//! ones, for homework too. Only a player's first try at each puzzle is stored, and their rating and
//! streaks follow from those tries (`progress.rs`, `days.rs`). `runs.rs` has the three-minute run.
//!
//! A sealed house does not withhold its puzzles: they are public, and the same for everybody.

mod choice;
mod collection;
mod days;
mod jobs;
mod judge;
mod mined;
#[cfg(test)]
mod mining;
mod progress;
mod routes;
mod runs;
mod sql;
mod themes;

use std::sync::Arc;

use catchme_protocol::{
    AttemptResult, Page, PlayerId, Puzzle, PuzzleCard, PuzzleId, PuzzleJudgement, PuzzleProgress,
    WallId,
};
use serde_json::{Value, json};
use tokio::sync::OnceCell;

pub use self::choice::PuzzleFilter;
use self::collection::{Collection, ThemedPuzzle};
pub use self::collection::{grade_of, is_small_house, mixed_order};
use self::days::{Moment, UtcOffset, date_of};
pub use self::judge::{Judge, show_solution};
use self::progress::SolverStats;
pub use self::routes::{PAGE, Search, read_todays_puzzle, routes};
use self::sql::PuzzleHistory;
pub use self::sql::player_data::player_tables;
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::pools::Pool;
use crate::base::time::{now_ms, timestamp};
use crate::db::{Db, Window};
use crate::features::engine::SearchPools;
use crate::features::houses;

pub struct Puzzles {
    db: Arc<Db>,
    /// Puzzles share the threads of analyses, but never go to a worker.
    pool: Pool,
    judge: Judge,
    /// Filled when a puzzle is first asked for.
    collection: OnceCell<Collection>,
}

/// Who is asking, and the clock that they say they go by.
#[derive(Clone)]
struct Solver {
    client: Client,
    said_offset: Option<UtcOffset>,
}

impl Puzzles {
    pub fn new(db: Arc<Db>, pools: &SearchPools) -> Puzzles {
        let pool = pools.analyses.queue().clone();
        Puzzles { db, judge: Judge::new(pool.clone()), pool, collection: OnceCell::new() }
    }

    pub fn judge(&self) -> &Judge {
        &self.judge
    }

    pub async fn find(&self, id: &PuzzleId) -> Result<&Puzzle> {
        Ok(&self.collection().await?.find(id)?.puzzle)
    }

    /// For the download of a player's data: all that is kept of their puzzles. `None` if they have
    /// tried none.
    async fn export(&self, player: &PlayerId) -> Result<Option<Value>> {
        let history = sql::read_history(&self.db, player).await?;
        if history.tries.is_empty() && history.runs.is_empty() {
            return Ok(None);
        }
        let mut tries = Vec::new();
        for tried in history.tries {
            tries.push(json!({
                "puzzle_id": tried.puzzle_id,
                "solved": tried.solved,
                "at": tried.tried_at.map(timestamp),
                "utc_offset": tried.utc_offset,
            }));
        }
        let mut dailies = Vec::new();
        for daily in history.dailies {
            dailies.push(json!({"day": date_of(daily.day), "solved": daily.solved}));
        }
        let mut runs = Vec::new();
        for run in history.runs {
            let at = timestamp(run.started_at);
            runs.push(json!({"at": at, "utc_offset": run.utc_offset, "score": run.score}));
        }
        Ok(Some(json!({
            "progress": self.progress(player).await?,
            "tries": tries,
            "dailies": dailies,
            "runs": runs,
            "latest_run": self.latest_run(player).await?,
        })))
    }

    /// A page of the puzzles that fit, from the easiest.
    async fn list(&self, filter: &PuzzleFilter, window: Window) -> Result<Page<Puzzle>> {
        let all = &self.collection().await?.all;
        // A page's cursor counts down, so the puzzles are numbered from the last.
        let numbered = (0..all.len() as i64).rev().zip(all);
        let found = numbered.filter(|&(seq, themed)| seq < window.before && filter.fits(themed));
        let page = window.page(found.collect(), |&(seq, _)| seq);
        let items = page.items.into_iter().map(|(_, themed)| themed.puzzle.clone()).collect();
        Ok(Page { items, next: page.next })
    }

    /// The puzzle, with where the solver stands with it.
    async fn card(&self, solver: &Solver, id: &PuzzleId) -> Result<PuzzleCard> {
        let themed = self.collection().await?.find(id)?;
        self.make_card(themed, self.stats_of(solver).await?).await
    }

    /// The puzzle of the date on the solver's own clock.
    async fn daily_card(&self, solver: &Solver) -> Result<PuzzleCard> {
        let stats = self.stats_of(solver).await?;
        self.make_card(self.collection().await?.daily(stats.today), stats).await
    }

    /// See [`choice::next`].
    async fn next_card(
        &self,
        solver: &Solver,
        filter: &PuzzleFilter,
        leaving: Option<&PuzzleId>,
    ) -> Result<PuzzleCard> {
        let stats = self.stats_of(solver).await?;
        let themed = choice::next(&self.collection().await?.all, filter, &stats, leaving);
        self.make_card(themed.ok_or(Code::NoPuzzleFits)?, stats).await
    }

    /// Every puzzle that fits the filter, from the easiest.
    pub async fn fitting(&self, filter: &PuzzleFilter) -> Result<Vec<&Puzzle>> {
        let fitting = self.collection().await?.all.iter().filter(|themed| filter.fits(themed));
        Ok(fitting.map(|themed| &themed.puzzle).collect())
    }

    /// The player's progress, by the clock that they last went by.
    pub async fn progress(&self, player: &PlayerId) -> Result<PuzzleProgress> {
        Ok(self.read_stats(Some(player), None).await?.progress)
    }

    /// Counts puzzles as solved on a device's word, unless the player has tried them here.
    async fn carry_over(&self, player: PlayerId, ids: Vec<PuzzleId>) -> Result<()> {
        sql::add_solved_puzzles(&self.db, player, ids).await
    }

    /// Judges the last of `moves`, and remembers nothing.
    async fn attempt(
        &self,
        client: &Client,
        id: &PuzzleId,
        moves: &[WallId],
    ) -> Result<AttemptResult> {
        let puzzle = self.find(id).await?;
        let house = houses::find_house(&self.db, &puzzle.house_id).await?;
        self.judge.attempt(client, &house, &puzzle.moves, moves).await
    }

    /// Judges the last of `moves`. A wrong move or a win ends the player's first try.
    async fn play(
        &self,
        solver: &Solver,
        id: &PuzzleId,
        moves: &[WallId],
    ) -> Result<PuzzleJudgement> {
        let puzzle = self.find(id).await?;
        let house = houses::find_house(&self.db, &puzzle.house_id).await?;
        let judgement = self.judge.judge(&solver.client, &house, &puzzle.moves, moves).await?;
        if judgement.is_won() || !judgement.correct {
            self.end_try(solver, id, judgement.correct).await?;
        }
        Ok(PuzzleJudgement { judgement, card: self.card(solver, id).await? })
    }

    /// Shows the whole solution. If the player's first try is still open, it counts as missed.
    async fn reveal(&self, solver: &Solver, id: &PuzzleId) -> Result<PuzzleJudgement> {
        let puzzle = self.find(id).await?;
        let house = houses::find_house(&self.db, &puzzle.house_id).await?;
        let answer = self.judge.answer(&solver.client, &house, &puzzle.moves).await?;
        self.end_try(solver, id, false).await?;
        let judgement = show_solution(&house, &puzzle.moves, answer.line)?;
        Ok(PuzzleJudgement { judgement, card: self.card(solver, id).await? })
    }

    /// Stores the outcome of a try, unless the solver has no player or has tried the puzzle before.
    async fn end_try(&self, solver: &Solver, id: &PuzzleId, solved: bool) -> Result<()> {
        let Some(player) = solver.client.player.clone() else { return Ok(()) };
        let offset = self.offset_of(Some(&player), solver.said_offset).await?;
        let day = offset.unwrap_or_default().day_at(now_ms());
        let daily_on = (self.collection().await?.daily(day).puzzle.id == *id).then_some(day);
        sql::add_try(&self.db, player, id.clone(), solved, offset, daily_on).await
    }

    async fn collection(&self) -> Result<&Collection> {
        self.collection.get_or_try_init(|| Collection::load(&self.db, &self.pool)).await
    }

    /// The clock that a client has `said`, or else the one that the player last went by.
    async fn offset_of(
        &self,
        player: Option<&PlayerId>,
        said: Option<UtcOffset>,
    ) -> Result<Option<UtcOffset>> {
        match (said, player) {
            (None, Some(player)) => sql::last_offset(&self.db, player).await,
            _ => Ok(said),
        }
    }

    async fn stats_of(&self, solver: &Solver) -> Result<SolverStats> {
        self.read_stats(solver.client.player.as_ref(), solver.said_offset).await
    }

    /// A visitor without a player has a newcomer's stats.
    async fn read_stats(
        &self,
        player: Option<&PlayerId>,
        said: Option<UtcOffset>,
    ) -> Result<SolverStats> {
        let history = match player {
            Some(player) => sql::read_history(&self.db, player).await?,
            None => PuzzleHistory::default(),
        };
        let offset = self.offset_of(player, said).await?.unwrap_or_default();
        let total = self.collection().await?.all.len();
        Ok(SolverStats::from_history(&history, total, Moment { at: now_ms(), offset }))
    }

    async fn make_card(&self, themed: &ThemedPuzzle, stats: SolverStats) -> Result<PuzzleCard> {
        let first_try = stats.first_tries.get(&themed.puzzle.id);
        Ok(PuzzleCard {
            puzzle: themed.puzzle.clone(),
            themes: themed.themes.clone(),
            daily: self.collection().await?.daily(stats.today).puzzle.id == themed.puzzle.id,
            solved: first_try.map(|first_try| first_try.solved),
            rating_change: first_try.and_then(|first_try| first_try.rating_change),
            progress: stats.progress,
        })
    }
}
