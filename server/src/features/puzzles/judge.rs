//! Judges the moves of somebody who is to win a position, and plays the defence.

use std::sync::Arc;

use catchme_engine::Solution;
use catchme_protocol::{self as wire, AttemptResult, ExerciseAnswer, HouseId, Judgement, WallId};
use catchme_rules::Position;
use quick_cache::sync::Cache;

use super::jobs::{SolveLine, best_wall, winning_walls};
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::pools::Pool;
use crate::game::house::StoredHouse;

const CACHED_POSITIONS: usize = 8192;

/// It knows nothing of seals. A whole class that solves one position costs one search.
pub struct Judge {
    pool: Pool,
    /// By house and position.
    solutions: Cache<(HouseId, Position), Arc<Solution>>,
}

impl Judge {
    pub fn new(pool: Pool) -> Judge {
        Judge { pool, solutions: Cache::new(CACHED_POSITIONS) }
    }

    /// Judges the last of `moves`, which follow `opening`. The others must be right moves with this
    /// judge's own replies, or a solver could choose a defence that suits them.
    pub async fn judge(
        &self,
        client: &Client,
        house: &StoredHouse,
        opening: &[WallId],
        moves: &[WallId],
    ) -> Result<Judgement> {
        let (last, before, after) = last_move(house, opening, moves)?;
        let mut position = Position::after(&house.plan, opening)?;
        for (index, &wall) in moves[..moves.len() - 1].iter().enumerate() {
            let solution = self.solution(client, house, position).await?;
            let fits = match index % 2 {
                0 => winning_walls(&position, &solution).contains(&wall),
                _ => best_wall(&position, &solution) == Some(wall),
            };
            if !fits {
                let cause =
                    "`moves` must be right moves and the server's replies, but for the last";
                return Err(Code::BadRequest.because(cause));
            }
            position = position.play(&house.plan, wall).expect("checked by `last_move`");
        }
        let choices = self.solution(client, house, before).await?;
        let correct = winning_walls(&before, &choices).contains(&last);
        let plies = if correct { 1 } else { usize::MAX };
        let (line, end) = self.best_play(client, house, after, plies).await?;
        Ok(Judgement { correct, line, position: end })
    }

    /// Judges the last of `moves` alone, however the others came about.
    pub async fn attempt(
        &self,
        client: &Client,
        house: &StoredHouse,
        opening: &[WallId],
        moves: &[WallId],
    ) -> Result<AttemptResult> {
        let (last, before, after) = last_move(house, opening, moves)?;
        let mut winning = winning_walls(&before, &*self.solution(client, house, before).await?);
        let correct = winning.contains(&last);
        winning.retain(|_| !correct);
        let (line, position) = self.best_play(client, house, after, 1).await?;
        let solved = correct && position.result.is_some();
        Ok(AttemptResult { correct, solved, reply: line.first().copied(), position, winning })
    }

    /// How the player to move after `opening` wins. No wall is `winning` if they do not.
    pub async fn answer(
        &self,
        client: &Client,
        house: &StoredHouse,
        opening: &[WallId],
    ) -> Result<ExerciseAnswer> {
        let start = Position::after(&house.plan, opening)?;
        let winning = winning_walls(&start, &*self.solution(client, house, start).await?);
        let (line, _) = self.best_play(client, house, start, usize::MAX).await?;
        Ok(ExerciseAnswer { winning, line })
    }

    /// Up to `plies` moves, and where they lead.
    async fn best_play(
        &self,
        client: &Client,
        house: &StoredHouse,
        mut position: Position,
        plies: usize,
    ) -> Result<(Vec<WallId>, wire::Position)> {
        let mut line = Vec::new();
        while line.len() < plies
            && let Some(wall) =
                best_wall(&position, &*self.solution(client, house, position).await?)
        {
            line.push(wall);
            position = position.play(&house.plan, wall).expect("solutions hold legal walls");
        }
        Ok((line, wire::Position::new(&house.plan, &position, None)))
    }

    async fn solution(
        &self,
        client: &Client,
        house: &StoredHouse,
        position: Position,
    ) -> Result<Arc<Solution>> {
        let key = |position| (house.id.clone(), position);
        if let Some(solution) = self.solutions.get(&key(position)) {
            return Ok(solution);
        }
        let turn = self.pool.turn(client).await?;
        // Those who ask together meet only once their turn has come, so none waits in another's queue.
        let search = async {
            let found = turn.run(SolveLine { house: house.plan.clone(), position }).await?;
            let mut found = found.into_iter().map(|(at, solution)| (at, Arc::new(solution)));
            let (_, first) = found.next().ok_or(Code::TooHard)?;
            found.for_each(|(later, solution)| self.solutions.insert(key(later), solution));
            Ok(first)
        };
        self.solutions.get_or_insert_async(&key(position), search).await
    }
}

/// A solution as it is shown: the whole of `line`, played after `opening`.
pub fn shown(house: &StoredHouse, opening: &[WallId], line: Vec<WallId>) -> Result<Judgement> {
    let end = Position::after(&house.plan, &[opening, &line].concat())?;
    Ok(Judgement { correct: true, line, position: wire::Position::new(&house.plan, &end, None) })
}

/// The solver's last wall, and the positions before and after it.
fn last_move(
    house: &StoredHouse,
    opening: &[WallId],
    moves: &[WallId],
) -> Result<(WallId, Position, Position)> {
    if moves.len().is_multiple_of(2) {
        return Err(
            Code::BadRequest.because("`moves` must end with a move of the side that solves")
        );
    }
    let line = [opening, moves].concat();
    let (&last, earlier) = line.split_last().expect("an odd number of moves");
    Ok((last, Position::after(&house.plan, earlier)?, Position::after(&house.plan, &line)?))
}
