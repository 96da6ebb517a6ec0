//! Puzzles: positions in the built-in houses, in which the player to move can win.
//!
//! A server stores its puzzles once (`collection.rs`). The [`Judge`] tells right moves from wrong
//! ones, for homework too. Only a player's first try at each puzzle is stored, and their rating and
//! streaks follow from those tries (`progress.rs`).
//!
//! A sealed house does not withhold its puzzles: they are public, few, and the same for everybody.

mod choice;
mod collection;
mod jobs;
mod judge;
mod mined;
mod progress;
mod routes;
mod sql;
mod themes;

use std::sync::Arc;

use catchme_protocol::{
    AttemptResult, Judgement, Page, PlayerId, Puzzle, PuzzleCard, PuzzleId, PuzzleJudgement,
    PuzzleProgress, WallId,
};
use serde_json::{Value, json};
use tokio::sync::OnceCell;

pub use self::choice::PuzzleFilter;
use self::collection::ThemedPuzzle;
pub use self::judge::{Judge, show_solution};
use self::progress::{SolverStats, date_of, today};
pub use self::routes::{Search, routes};
use self::sql::PuzzleHistory;
pub use self::sql::player_data::player_tables;
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::pools::Pool;
use crate::base::time::timestamp;
use crate::db::{Db, Window};
use crate::features::engine::SearchPools;
use crate::features::houses;

pub struct Puzzles {
    db: Arc<Db>,
    /// Puzzles share the threads of analyses, but never go to a worker.
    pool: Pool,
    judge: Judge,
    /// Filled when a puzzle is first asked for.
    all: OnceCell<Vec<ThemedPuzzle>>,
}

impl Puzzles {
    pub fn new(db: Arc<Db>, pools: &SearchPools) -> Puzzles {
        let pool = pools.analyses.queue().clone();
        Puzzles { db, judge: Judge::new(pool.clone()), pool, all: OnceCell::new() }
    }

    pub fn judge(&self) -> &Judge {
        &self.judge
    }

    pub async fn find(&self, id: &PuzzleId) -> Result<&Puzzle> {
        Ok(&self.find_themed(id).await?.puzzle)
    }

    /// For the download of a player's data: all that is kept of their puzzles. `None` if they have
    /// tried none.
    async fn export(&self, player: &PlayerId) -> Result<Option<Value>> {
        let history = sql::read_history(&self.db, player).await?;
        if history.tries.is_empty() {
            return Ok(None);
        }
        let mut tries = Vec::new();
        for tried in history.tries {
            let at = tried.tried_at.map(timestamp);
            tries.push(json!({"puzzle_id": tried.puzzle_id, "solved": tried.solved, "at": at}));
        }
        let mut dailies = Vec::new();
        for daily in history.dailies {
            dailies.push(json!({"day": date_of(daily.day), "solved": daily.solved}));
        }
        let progress = self.progress(player).await?;
        Ok(Some(json!({"progress": progress, "tries": tries, "dailies": dailies})))
    }

    /// A page of the puzzles that fit, the last to be stored first.
    async fn list(&self, filter: &PuzzleFilter, window: Window) -> Result<Page<Puzzle>> {
        let mut found = Vec::new();
        for (index, themed) in self.all().await?.iter().enumerate().rev() {
            let seq = index as i64;
            if seq < window.before && filter.fits(themed) {
                found.push((seq, &themed.puzzle));
            }
        }
        let page = window.page(found, |&(seq, _)| seq);
        let items = page.items.into_iter().map(|(_, puzzle)| puzzle.clone()).collect();
        Ok(Page { items, next: page.next })
    }

    /// The puzzle, with where that player stands with it.
    async fn card(&self, player: Option<&PlayerId>, id: &PuzzleId) -> Result<PuzzleCard> {
        let themed = self.find_themed(id).await?;
        self.make_card(themed, self.stats_of(player).await?).await
    }

    async fn daily_card(&self, player: Option<&PlayerId>) -> Result<PuzzleCard> {
        let themed = choice::daily(self.all().await?, today()).ok_or(Code::PuzzleNotFound)?;
        self.make_card(themed, self.stats_of(player).await?).await
    }

    /// See [`choice::next`].
    async fn next_card(
        &self,
        player: Option<&PlayerId>,
        filter: &PuzzleFilter,
        leaving: Option<&PuzzleId>,
    ) -> Result<PuzzleCard> {
        let stats = self.stats_of(player).await?;
        let themed = choice::next(self.all().await?, filter, &stats, leaving);
        self.make_card(themed.ok_or(Code::NoPuzzleFits)?, stats).await
    }

    /// Every puzzle that fits the filter, in the order in which they were stored.
    pub async fn fitting(&self, filter: &PuzzleFilter) -> Result<Vec<&Puzzle>> {
        let fitting = self.all().await?.iter().filter(|themed| filter.fits(themed));
        Ok(fitting.map(|themed| &themed.puzzle).collect())
    }

    pub async fn progress(&self, player: &PlayerId) -> Result<PuzzleProgress> {
        Ok(self.stats_of(Some(player)).await?.progress)
    }

    /// Counts puzzles as solved on a device's word, unless the player has tried them here.
    async fn carry_over(&self, player: PlayerId, ids: Vec<PuzzleId>) -> Result<PuzzleProgress> {
        sql::add_solved_puzzles(&self.db, player.clone(), ids).await?;
        self.progress(&player).await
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
        client: &Client,
        id: &PuzzleId,
        moves: &[WallId],
    ) -> Result<PuzzleJudgement> {
        let puzzle = self.find(id).await?;
        let house = houses::find_house(&self.db, &puzzle.house_id).await?;
        let judgement = self.judge.judge(client, &house, &puzzle.moves, moves).await?;
        if judgement.is_won() || !judgement.correct {
            self.end_try(client, id, judgement.correct).await?;
        }
        self.with_card(client, id, judgement).await
    }

    /// Shows the whole solution. If the player's first try is still open, it counts as missed.
    async fn reveal(&self, client: &Client, id: &PuzzleId) -> Result<PuzzleJudgement> {
        let puzzle = self.find(id).await?;
        let house = houses::find_house(&self.db, &puzzle.house_id).await?;
        let answer = self.judge.answer(client, &house, &puzzle.moves).await?;
        self.end_try(client, id, false).await?;
        let judgement = show_solution(&house, &puzzle.moves, answer.line)?;
        self.with_card(client, id, judgement).await
    }

    /// Stores the outcome of a try, unless the client has no player or has tried the puzzle before.
    async fn end_try(&self, client: &Client, id: &PuzzleId, solved: bool) -> Result<()> {
        let Some(player) = client.player.clone() else { return Ok(()) };
        let day = today();
        let daily_on = self.is_daily(id, day).await?.then_some(day);
        sql::add_try(&self.db, player, id.clone(), solved, daily_on).await
    }

    async fn with_card(
        &self,
        client: &Client,
        id: &PuzzleId,
        judgement: Judgement,
    ) -> Result<PuzzleJudgement> {
        let card = self.card(client.player.as_ref(), id).await?;
        Ok(PuzzleJudgement { judgement, card })
    }

    async fn all(&self) -> Result<&[ThemedPuzzle]> {
        Ok(self.all.get_or_try_init(|| collection::load(&self.db, &self.pool)).await?)
    }

    async fn find_themed(&self, id: &PuzzleId) -> Result<&ThemedPuzzle> {
        let found = self.all().await?.iter().find(|themed| themed.puzzle.id == *id);
        Ok(found.ok_or(Code::PuzzleNotFound)?)
    }

    async fn is_daily(&self, id: &PuzzleId, day: i64) -> Result<bool> {
        let daily = choice::daily(self.all().await?, day);
        Ok(daily.is_some_and(|daily| daily.puzzle.id == *id))
    }

    /// A visitor without a player has a newcomer's stats.
    async fn stats_of(&self, player: Option<&PlayerId>) -> Result<SolverStats> {
        let history = match player {
            Some(player) => sql::read_history(&self.db, player).await?,
            None => PuzzleHistory::default(),
        };
        Ok(SolverStats::from_history(history, self.all().await?.len(), today()))
    }

    async fn make_card(&self, themed: &ThemedPuzzle, stats: SolverStats) -> Result<PuzzleCard> {
        let first_try = stats.first_tries.get(&themed.puzzle.id);
        Ok(PuzzleCard {
            puzzle: themed.puzzle.clone(),
            themes: themed.themes.clone(),
            daily: self.is_daily(&themed.puzzle.id, today()).await?,
            solved: first_try.map(|first_try| first_try.solved),
            rating_change: first_try.and_then(|first_try| first_try.rating_change),
            progress: stats.progress,
        })
    }
}
