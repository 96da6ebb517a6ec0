//! A player's reviews, added up: the wins that they throw away, and those wins as puzzles.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{ByRole, CauseKind, GameId, HouseId, Judgement, Puzzle, Role, WallId};

/// What a player gets wrong in their latest finished games. Only what is proved is counted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Insights {
    /// How far the counting has come.
    pub games: CountedGames,
    /// The player's figures in each role.
    pub roles: ByRole<MistakeRate>,
    /// Each reason for which they have thrown a win away, the commonest first.
    pub faults: Vec<Fault>,
    /// The games in which they had a won position, in up to ten runs of about equal length. The
    /// oldest comes first. Empty until there are enough games for two runs.
    pub trend: Vec<TrendPoint>,
    /// Their missed wins as puzzles.
    pub puzzles: MissedWinProgress,
}

/// How many of a player's latest games are in their [`Insights`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct CountedGames {
    /// The games that the figures cover.
    pub counted: u32,
    /// The games that have yet to be reviewed.
    pub to_come: u32,
    /// Those of `to_come` that wait for a seal to end.
    pub sealed: u32,
    /// Those of `counted` whose early moves are still being proved.
    pub proving: u32,
    /// Those of `counted` with moves that cannot be proved, and so are left out.
    pub partial: u32,
}

/// How often a win was thrown away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct MistakeRate {
    /// How many games these figures are from.
    pub games: u32,
    /// The player's own moves in a won position.
    pub chances: u32,
    /// Those of `chances` that threw the win away.
    pub mistakes: u32,
}

/// The wins that were thrown away for one reason.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Fault {
    /// The reason.
    pub cause: CauseKind,
    /// How often, in each role.
    pub mistakes: ByRole<u32>,
    /// Up to three of the latest, from different games. None is in a sealed house.
    pub examples: Vec<MistakeExample>,
}

/// One move that threw a win away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct MistakeExample {
    /// Its game.
    pub game_id: GameId,
    /// Its place in the game, from 1.
    pub ply: u32,
    /// Who made it.
    pub role: Role,
    /// The game's house.
    pub house_id: HouseId,
    /// That house's name.
    pub house_name: String,
    /// When the game began.
    #[schema(value_type = String, format = DateTime)]
    pub started_at: Timestamp,
}

/// A run of games, one after another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct TrendPoint {
    /// When the first of them began.
    #[schema(value_type = String, format = DateTime)]
    pub from: Timestamp,
    /// When the last of them began.
    #[schema(value_type = String, format = DateTime)]
    pub to: Timestamp,
    /// The figures for both roles together.
    pub rate: MistakeRate,
}

/// Where a player stands with their missed wins. A position counts once, however often it arose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct MissedWinProgress {
    /// Those that can be solved now.
    pub open: u32,
    /// Those that have been solved.
    pub solved: u32,
    /// Those that were failed, and will come back.
    pub failed: u32,
    /// When the first of the failed ones comes back.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    pub next_due_at: Option<Timestamp>,
}

/// Where a player stands with one missed win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum MissedWinState {
    /// The next try counts.
    Open,
    /// It was won without a wrong move or a look at the solution.
    Solved,
    /// It was failed. Until it comes back, a try is only practice.
    Failed,
}

/// A win that the caller missed in a game, as a puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct MissedWin {
    /// The position before the mistake. More than one room may win. Its id works only under
    /// `/me/missed-wins`.
    pub puzzle: Puzzle,
    /// The mistake.
    pub mistake: MistakeExample,
    /// The wall that was crossed in the game.
    pub played: WallId,
    /// Where the caller stands with it.
    pub state: MissedWinState,
    /// Where they stand with all their missed wins.
    pub progress: MissedWinProgress,
}

/// The missed win to solve next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct NextMissedWin {
    /// Null if none is open, or if those that are open are in sealed houses.
    #[schema(required)]
    pub missed_win: Option<MissedWin>,
}

/// A judgement in a missed win, and the caller's standing after it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct MissedWinJudgement {
    /// The judgement of the move.
    #[serde(flatten)]
    pub judgement: Judgement,
    /// The missed win, as it is now.
    pub missed_win: MissedWin,
}
