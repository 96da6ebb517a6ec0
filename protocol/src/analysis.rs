//! What the engine says about a position or a house, and the puzzles that it finds.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{HouseId, Position, PuzzleId, Role, WallId};

/// Who wins a position with perfect play, and by which walls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Analysis {
    /// Who is winning.
    pub winner: Role,
    /// False if this is an estimate.
    pub exact: bool,
    /// How many moves are left, counting both players', if the winner wins as quickly as possible
    /// and the loser holds out as long as possible. Null if unknown.
    #[schema(required)]
    pub plies: Option<u32>,
    /// The value of every legal wall.
    pub moves: Vec<Verdict>,
    /// Best play from here.
    pub line: Vec<WallId>,
}

/// Who wins after one wall.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Verdict {
    /// The wall.
    pub wall: WallId,
    /// Who is winning once it is crossed.
    pub winner: Role,
    /// False if this is an estimate.
    pub exact: bool,
    /// How many moves are left with best play, this one included. Null if unknown.
    #[schema(required)]
    pub plies: Option<u32>,
}

/// How a house plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Report {
    /// Who wins with perfect play. Null if unknown.
    #[schema(required)]
    pub winner: Option<Role>,
    /// The share of the computer's games against itself that the Gangster won, from 0 to 1.
    pub gangster_share: f64,
    /// How many games the computer played against itself.
    pub games: u32,
    /// The median length of those games, in moves.
    pub typical_plies: u32,
    /// Spaces with an odd number of walls: the only ones where the Sheriff can be stranded.
    pub odd_spaces: u32,
    /// False if the Gangster loses however badly the Sheriff plays.
    pub gangster_can_win: bool,
}

/// How hard a puzzle is, by its depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    /// A win within 6 plies.
    Easy,
    /// A win within 11 plies.
    Medium,
    /// A longer win.
    Hard,
}

/// A position with exactly one winning room to run to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Puzzle {
    /// The puzzle's id.
    pub id: PuzzleId,
    /// The house in which the puzzle is set.
    pub house_id: HouseId,
    /// The moves from the start of a game to the puzzle's position.
    pub moves: Vec<WallId>,
    /// Who is to move and win.
    pub role: Role,
    /// How many moves the win takes against the best defence, counting both players'.
    pub depth: u32,
    /// That depth as a grade.
    pub grade: Grade,
    /// The position after `moves`.
    pub position: Position,
}

/// An attempt at a puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Attempt {
    /// Both sides' moves since the puzzle's start, ending with the solver's.
    pub moves: Vec<WallId>,
}

/// What came of an attempt's last move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct AttemptResult {
    /// Whether the move kept the win.
    pub correct: bool,
    /// Whether the solver has now won.
    pub solved: bool,
    /// The opponent's best answer, unless the game ended first.
    #[schema(required)]
    pub reply: Option<WallId>,
    /// The position after that answer.
    pub position: Position,
    /// After a wrong move: the walls that would have kept the win.
    pub winning: Vec<WallId>,
}
