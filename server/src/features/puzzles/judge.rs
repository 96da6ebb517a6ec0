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

/// Solutions are cached, so a whole class that works on one position costs one search. The judge
/// knows nothing of sealed houses: its caller checks for those.
pub struct Judge {
    pool: Pool,
    /// By house and position.
    solutions: Cache<(HouseId, Position), Arc<Solution>>,
}

impl Judge {
    pub fn new(pool: Pool) -> Judge {
        Judge { pool, solutions: Cache::new(CACHED_POSITIONS) }
    }

    /// Judges the last of `moves`, which follow `opening`. The earlier moves must be right moves
    /// and this judge's own replies, or a solver could choose a defence that suits them.
    ///
    /// A right move is answered with the best reply, and a wrong one with best play to the end.
    pub async fn judge(
        &self,
        client: &Client,
        house: &StoredHouse,
        opening: &[WallId],
        moves: &[WallId],
    ) -> Result<Judgement> {
        let LastMove { wall: last, before, after } = LastMove::of(house, opening, moves)?;
        let mut position = Position::after(&house.plan, opening)?;
        for (index, &wall) in moves[..moves.len() - 1].iter().enumerate() {
            let solution = self.solution(client, house, position).await?;
            let is_solvers_move = index.is_multiple_of(2);
            let fits = if is_solvers_move {
                winning_walls(&position, &solution).contains(&wall)
            } else {
                best_wall(&position, &solution) == Some(wall)
            };
            if !fits {
                let cause =
                    "`moves` must be right moves and the server's replies, but for the last";
                return Err(Code::BadRequest.because(cause));
            }
            position = position.play(&house.plan, wall).expect("checked by `LastMove::of`");
        }
        let choices = self.solution(client, house, before).await?;
        let correct = winning_walls(&before, &choices).contains(&last);
        let plies = if correct { 1 } else { usize::MAX };
        let (line, end) = self.best_play(client, house, after, plies).await?;
        Ok(Judgement { correct, line, position: end })
    }

    /// Judges the last of `moves` alone, however the others came about.
    pub(super) async fn attempt(
        &self,
        client: &Client,
        house: &StoredHouse,
        opening: &[WallId],
        moves: &[WallId],
    ) -> Result<AttemptResult> {
        let LastMove { wall: last, before, after } = LastMove::of(house, opening, moves)?;
        let choices = self.solution(client, house, before).await?;
        let mut winning = winning_walls(&before, &choices);
        let correct = winning.contains(&last);
        if correct {
            // The winning walls are shown only after a wrong move.
            winning.clear();
        }
        let (line, position) = self.best_play(client, house, after, 1).await?;
        let solved = correct && position.result.is_some();
        Ok(AttemptResult { correct, solved, reply: line.first().copied(), position, winning })
    }

    /// How the player to move after `opening` wins. If they cannot win, no wall is `winning`.
    pub async fn answer(
        &self,
        client: &Client,
        house: &StoredHouse,
        opening: &[WallId],
    ) -> Result<ExerciseAnswer> {
        let start = Position::after(&house.plan, opening)?;
        let choices = self.solution(client, house, start).await?;
        let winning = winning_walls(&start, &choices);
        let (line, _) = self.best_play(client, house, start, usize::MAX).await?;
        Ok(ExerciseAnswer { winning, line })
    }

    /// Up to `plies` best moves by both sides, and the position that they lead to.
    async fn best_play(
        &self,
        client: &Client,
        house: &StoredHouse,
        mut position: Position,
        plies: usize,
    ) -> Result<(Vec<WallId>, wire::Position)> {
        let mut line = Vec::new();
        while line.len() < plies {
            let solution = self.solution(client, house, position).await?;
            let Some(wall) = best_wall(&position, &solution) else { break };
            line.push(wall);
            position = position.play(&house.plan, wall).expect("solutions hold legal walls");
        }
        Ok((line, wire::Position::new(&house.plan, &position, None)))
    }

    /// Refuses with `too_hard` if the position cannot be solved within the limits.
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
        // Clients who ask for the same position share one search. Each takes its own turn first, so
        // that none is stuck behind another client's long queue.
        let search = async {
            let found = turn.run(SolveLine { house: house.plan.clone(), position }).await?;
            let mut found = found.into_iter().map(|(at, solution)| (at, Arc::new(solution)));
            let (_, first) = found.next().ok_or(Code::TooHard)?;
            for (later, solution) in found {
                self.solutions.insert(key(later), solution);
            }
            Ok(first)
        };
        self.solutions.get_or_insert_async(&key(position), search).await
    }
}

/// The answer to somebody who asks to see a solution: the whole of `line`, played after `opening`.
pub fn show_solution(
    house: &StoredHouse,
    opening: &[WallId],
    line: Vec<WallId>,
) -> Result<Judgement> {
    let end = Position::after(&house.plan, &[opening, &line].concat())?;
    Ok(Judgement { correct: true, line, position: wire::Position::new(&house.plan, &end, None) })
}

/// The solver's last move, with the positions around it.
struct LastMove {
    wall: WallId,
    before: Position,
    after: Position,
}

impl LastMove {
    /// Refuses `moves` that are illegal after `opening`, or that end with a move of the defence.
    fn of(house: &StoredHouse, opening: &[WallId], moves: &[WallId]) -> Result<LastMove> {
        if moves.len().is_multiple_of(2) {
            let cause = "`moves` must end with a move of the side that solves";
            return Err(Code::BadRequest.because(cause));
        }
        let line = [opening, moves].concat();
        let (&wall, earlier) = line.split_last().expect("an odd number of moves");
        let before = Position::after(&house.plan, earlier)?;
        let after = Position::after(&house.plan, &line)?;
        Ok(LastMove { wall, before, after })
    }
}
