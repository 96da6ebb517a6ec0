//! Puzzles, and each player's progress with them.

mod choice;
mod collection;
mod jobs;
mod judge;
mod progress;
mod routes;
mod sql;
mod themes;

use std::sync::Arc;

use catchme_protocol::{
    AttemptResult, Judgement, PlayerId, Puzzle, PuzzleCard, PuzzleId, PuzzleJudgement,
    PuzzleProgress, WallId,
};
use serde_json::{Value, json};
use tokio::sync::OnceCell;

pub use self::choice::Wish;
pub use self::collection::Themed;
pub use self::judge::{Judge, shown};
use self::progress::{DAY_MS, Standing, day_of};
pub use self::routes::routes;
use self::sql::PuzzleHistory;
pub use self::sql::player_data::player_tables;
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::pools::Pool;
use crate::base::time::{now_ms, timestamp};
use crate::db::Db;
use crate::features::engine::SearchPools;
use crate::features::houses;

/// A seal does not stop them: they are public, few, and the same for everybody.
pub struct Puzzles {
    pub judge: Judge,
    db: Arc<Db>,
    pool: Pool,
    all: OnceCell<Vec<Themed>>,
}

impl Puzzles {
    pub fn new(db: Arc<Db>, pools: &SearchPools) -> Puzzles {
        let pool = pools.analyses.queue().clone();
        Puzzles { judge: Judge::new(pool.clone()), db, pool, all: OnceCell::new() }
    }

    pub async fn all(&self) -> Result<&[Themed]> {
        Ok(self.all.get_or_try_init(|| collection::load(&self.db, &self.pool)).await?)
    }

    pub async fn puzzle(&self, id: &str) -> Result<&Puzzle> {
        Ok(&self.themed(id).await?.puzzle)
    }

    pub async fn card(&self, player: Option<&str>, id: &str) -> Result<PuzzleCard> {
        self.card_of(self.themed(id).await?, self.standing(player).await?).await
    }

    pub async fn daily(&self, player: Option<&str>) -> Result<PuzzleCard> {
        let found = choice::daily(self.all().await?, today()).ok_or(Code::PuzzleNotFound)?;
        self.card_of(found, self.standing(player).await?).await
    }

    pub async fn next(&self, player: Option<&str>, wish: &Wish) -> Result<PuzzleCard> {
        let standing = self.standing(player).await?;
        let found = wish.next(self.all().await?, &standing).ok_or(Code::NoPuzzleFits)?;
        self.card_of(found, standing).await
    }

    pub async fn progress(&self, player: &str) -> Result<PuzzleProgress> {
        Ok(self.standing(Some(player)).await?.progress)
    }

    /// All that is kept of a player's puzzles, or `None` if they have tried none.
    pub async fn export(&self, player: &str) -> Result<Option<Value>> {
        let history = sql::puzzle_history(&self.db, player).await?;
        if history.tries.is_empty() {
            return Ok(None);
        }
        let tries = history.tries.iter().map(|it| {
            json!({"puzzle_id": it.puzzle_id, "solved": it.solved, "at": it.tried_at.map(timestamp)})
        });
        let dailies = history.dailies.iter().map(|it| {
            json!({"day": timestamp(it.day * DAY_MS).strftime("%F").to_string(), "solved": it.solved})
        });
        let (tries, dailies) = (Vec::from_iter(tries), Vec::from_iter(dailies));
        Ok(Some(
            json!({"progress": self.progress(player).await?, "tries": tries, "dailies": dailies}),
        ))
    }

    /// Counts puzzles as solved on a device's word, unless the player has tried them here.
    pub async fn carry_over(&self, player: PlayerId, ids: Vec<PuzzleId>) -> Result<PuzzleProgress> {
        sql::add_solved_puzzles(&self.db, player.clone(), ids).await?;
        self.progress(&player).await
    }

    /// Judges the last of `moves`, and remembers nothing.
    pub async fn attempt(
        &self,
        client: &Client,
        id: &str,
        moves: &[WallId],
    ) -> Result<AttemptResult> {
        let puzzle = self.puzzle(id).await?;
        let house = houses::find_house(&self.db, &puzzle.house_id).await?;
        self.judge.attempt(client, &house, &puzzle.moves, moves).await
    }

    /// Judges the last of `moves`. A wrong move or a win ends the player's first try.
    pub async fn play(
        &self,
        client: &Client,
        id: &str,
        moves: &[WallId],
    ) -> Result<PuzzleJudgement> {
        let puzzle = self.puzzle(id).await?;
        let house = houses::find_house(&self.db, &puzzle.house_id).await?;
        let judgement = self.judge.judge(client, &house, &puzzle.moves, moves).await?;
        if judgement.is_won() || !judgement.correct {
            self.end_try(client, id, judgement.correct).await?;
        }
        self.with_card(client, id, judgement).await
    }

    /// The whole solution. A first try that is still open is missed.
    pub async fn reveal(&self, client: &Client, id: &str) -> Result<PuzzleJudgement> {
        let puzzle = self.puzzle(id).await?;
        let house = houses::find_house(&self.db, &puzzle.house_id).await?;
        let answer = self.judge.answer(client, &house, &puzzle.moves).await?;
        self.end_try(client, id, false).await?;
        self.with_card(client, id, shown(&house, &puzzle.moves, answer.line)?).await
    }

    async fn end_try(&self, client: &Client, id: &str, solved: bool) -> Result<()> {
        let Some(player) = client.player.clone() else { return Ok(()) };
        let day = today();
        let daily_on = self.is_daily(id, day).await?.then_some(day);
        sql::add_puzzle_try(&self.db, player, id.into(), solved, daily_on).await
    }

    async fn with_card(&self, client: &Client, id: &str, it: Judgement) -> Result<PuzzleJudgement> {
        Ok(PuzzleJudgement { judgement: it, card: self.card(client.player.as_deref(), id).await? })
    }

    async fn themed(&self, id: &str) -> Result<&Themed> {
        let found = self.all().await?.iter().find(|it| it.puzzle.id == id);
        found.ok_or_else(|| Code::PuzzleNotFound.into())
    }

    async fn is_daily(&self, id: &str, day: i64) -> Result<bool> {
        Ok(choice::daily(self.all().await?, day).is_some_and(|it| it.puzzle.id == id))
    }

    async fn standing(&self, player: Option<&str>) -> Result<Standing> {
        let history = match player {
            Some(player) => sql::puzzle_history(&self.db, player).await?,
            None => PuzzleHistory::default(),
        };
        Ok(Standing::of(history, self.all().await?.len(), today()))
    }

    async fn card_of(&self, found: &Themed, standing: Standing) -> Result<PuzzleCard> {
        let tried = standing.tries.get(&found.puzzle.id).copied();
        Ok(PuzzleCard {
            puzzle: found.puzzle.clone(),
            themes: found.themes.clone(),
            daily: self.is_daily(&found.puzzle.id, today()).await?,
            solved: tried.map(|(solved, _)| solved),
            rating_change: tried.and_then(|(_, change)| change),
            progress: standing.progress,
        })
    }
}

fn today() -> i64 {
    day_of(now_ms())
}
