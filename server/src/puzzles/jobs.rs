//! What the engine is asked about puzzles.

use std::time::Duration;

use catchme_engine::{self as engine, MoveValue};
use catchme_rules::{House, Position};

use crate::base::workers::Job;
use crate::studies::within;

const PUZZLES_PER_HOUSE: usize = 24;
const MINING: Duration = Duration::from_secs(1);
/// Puzzles are chosen to be solved in milliseconds.
const SOLVING: Duration = Duration::from_secs(2);

pub struct MinePuzzles(pub House);

impl Job for MinePuzzles {
    type Answer = Vec<engine::Puzzle>;

    fn run(self) -> Self::Answer {
        engine::puzzles(&self.0, 1, PUZZLES_PER_HOUSE, &within(MINING))
    }
}

/// Finds the exact value of every move in the positions before and after a puzzle's attempt.
pub struct SolveAttempt {
    pub house: House,
    pub before: Position,
    pub after: Position,
}

impl Job for SolveAttempt {
    type Answer = Option<(Vec<MoveValue>, Vec<MoveValue>)>;

    fn run(self) -> Self::Answer {
        let solve = |position| Some(engine::solve(&self.house, position, &within(SOLVING))?.moves);
        solve(&self.before).zip(solve(&self.after))
    }
}
