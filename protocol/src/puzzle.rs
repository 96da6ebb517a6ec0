//! Solving puzzles, and a player's progress with them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{HouseId, Position, Puzzle, PuzzleId, Rating, WallId};

/// An idea that a puzzle's solution turns on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    /// The winning move leads outside.
    Outside,
    /// The winning move leaves the mover fewer walls than a losing one would.
    TightRoom,
    /// The Sheriff wins by entering the Gangster's space.
    Chase,
    /// The Sheriff could enter the Gangster's space, and would lose by it.
    KeepAway,
    /// The defender never has a choice of spaces, other than giving himself up.
    ForcedLine,
    /// With two or more plies to go, no way is left between the players.
    Cut,
    /// One that this version does not know.
    #[serde(other)]
    Unknown,
}

impl Theme {
    /// Every known theme.
    pub const ALL: &[Theme] = &[
        Theme::Outside,
        Theme::TightRoom,
        Theme::Chase,
        Theme::KeepAway,
        Theme::ForcedLine,
        Theme::Cut,
    ];
}

/// A player's progress with puzzles. Only the first try at each one counts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PuzzleProgress {
    /// Their puzzle rating, which has nothing to do with that of their duels.
    pub rating: Rating,
    /// Puzzles won without a wrong move or a look at the solution.
    pub solved: u32,
    /// How many puzzles the server has.
    pub total: u32,
    /// Puzzles solved since the last miss.
    pub streak: u32,
    /// The longest such run.
    pub best_streak: u32,
    /// Days in a row with a puzzle solved, up to today or yesterday, on the player's own clock.
    pub days: u32,
    /// The date that the server takes for the player's today, such as `2026-03-01`.
    #[serde(default)]
    #[schema(required)]
    pub today: String,
    /// The most puzzles solved in one three-minute run.
    #[serde(default)]
    #[schema(required)]
    pub best_run: u32,
    /// Whether today's puzzle was solved or missed. Null until it is either.
    #[schema(required)]
    pub daily_solved: Option<bool>,
}

/// A puzzle, and where the caller stands with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PuzzleCard {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The ideas in the solution. They give part of it away, so clients show them only afterwards.
    pub themes: Vec<Theme>,
    /// Whether it is today's puzzle.
    pub daily: bool,
    /// Whether the caller's first try solved it or missed it. Null until it does either.
    #[schema(required)]
    pub solved: Option<bool>,
    /// What that try did to their rating, if it was rated.
    #[schema(required)]
    pub rating_change: Option<f64>,
    /// Their progress with all puzzles.
    pub progress: PuzzleProgress,
}

/// Whether a move in a puzzle or in homework was right, and how play goes on from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Judgement {
    /// Whether the move kept the win.
    pub correct: bool,
    /// After a right move: the opponent's reply, unless the game is over. After a wrong move: best
    /// play to the end. When the solution is asked for: best play from the puzzle's start.
    pub line: Vec<WallId>,
    /// Where `line` leads.
    pub position: Position,
}

impl Judgement {
    /// Whether the solver has won.
    pub fn is_won(&self) -> bool {
        self.correct && self.position.result.is_some()
    }
}

/// A judgement in a puzzle, and the caller's standing after it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PuzzleJudgement {
    /// The judgement of the move.
    #[serde(flatten)]
    pub judgement: Judgement,
    /// The puzzle's card, as it is now.
    pub card: PuzzleCard,
}

/// Puzzles that a device remembers as solved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct SolvedPuzzles {
    /// The puzzles' ids. Unknown ids are ignored.
    pub solved: Vec<PuzzleId>,
}

/// A three-minute run: as many puzzles as possible, from the easiest up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PuzzleRun {
    /// The puzzle to solve now. Null once the run is over.
    #[schema(required)]
    pub puzzle: Option<Puzzle>,
    /// The time that is left, in milliseconds. 0 once the run is over.
    pub ms_left: u32,
    /// How many puzzles have been solved.
    pub score: u32,
    /// The highest score of the player's other runs.
    pub best_before: u32,
    /// The puzzles in which a wrong move was made, in order.
    pub missed: Vec<Puzzle>,
    /// Once the run is over: the puzzles that were solved, in order.
    #[serde(default)]
    #[schema(required)]
    pub solved: Vec<Puzzle>,
    /// The houses of the puzzles that are still to come, so that a client can fetch them early.
    pub house_ids: Vec<HouseId>,
}

/// The caller's latest three-minute run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct LatestRun {
    /// Null if they have never started one.
    #[schema(required)]
    pub run: Option<PuzzleRun>,
}

/// A move in a three-minute run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RunMove {
    /// The puzzle that the move is meant for, so that a repeat cannot land in the next one.
    pub puzzle_id: PuzzleId,
    /// Both sides' moves since the puzzle's start, ending with the solver's.
    pub moves: Vec<WallId>,
}

/// A judgement in a three-minute run, and the run after it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RunJudgement {
    /// The judgement of the move.
    #[serde(flatten)]
    pub judgement: Judgement,
    /// After a win or a wrong move, the run has the next puzzle.
    pub run: PuzzleRun,
}
