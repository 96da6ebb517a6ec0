//! The journey: one path of stops, at each of which a player earns up to three stars.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{GameId, HouseId, Judgement, Role, WallId};

/// What a player does at a stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum StopKind {
    /// Learns one idea, in a few steps.
    Idea,
    /// Solves a few puzzles.
    Puzzles,
    /// Wins a game against the computer.
    Game,
    /// One that this version does not know.
    #[serde(other)]
    Unknown,
}

/// The game that is to be won at a stop. `play_computer` starts it, with the stop's house and these terms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct StopGame {
    /// The computer's level.
    pub level: u8,
    /// The player's role.
    pub role: Role,
    /// The moves that the game begins after. They leave the player to move, and able to win.
    pub opening: Vec<WallId>,
}

/// A stop, with one player's stars.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Stop {
    /// The stop's id, such as `counting`.
    pub id: String,
    /// Its place on the journey, from 1.
    pub number: u32,
    /// What is done there.
    pub kind: StopKind,
    /// The house of its game, or of its first step.
    pub house_id: HouseId,
    /// Left out unless its kind is `game`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<StopGame>,
    /// The most that the player has earned there: 1 to 3, or 0 if they have not finished it.
    pub stars: u32,
}

/// How far a player has come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct JourneyProgress {
    /// Their stars at all stops.
    pub stars: u32,
    /// How many stars there are to earn.
    pub most_stars: u32,
    /// How many stops they have finished.
    pub finished: u32,
    /// How many stops there are.
    pub total: u32,
    /// The first unfinished stop after the one that they finished last. Null once all are finished.
    #[schema(required)]
    pub next: Option<Stop>,
}

/// The whole journey, as one player has made it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Journey {
    /// Every stop, in order.
    pub stops: Vec<Stop>,
    /// The player's sums.
    pub progress: JourneyProgress,
}

/// One position at a stop, and what is asked about it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct StopStep {
    /// Names the step's texts. Null for a puzzle, in which the player to move simply has to win.
    #[schema(required)]
    pub name: Option<String>,
    /// The house.
    pub house_id: HouseId,
    /// The moves that lead to the position.
    pub moves: Vec<WallId>,
    /// The numbers to choose from. If there are none, the answer is a move.
    pub choices: Vec<u16>,
    /// A right wall to point at, for a player who has read nothing.
    #[schema(required)]
    pub cue: Option<WallId>,
}

/// A player's latest try at a stop that has steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct StopTry {
    /// Whether each step has been solved.
    pub solved: Vec<bool>,
    /// The wrong answers so far.
    pub mistakes: u32,
    /// The stars that this try has earned. Null until every step is solved.
    #[schema(required)]
    pub stars: Option<u32>,
}

/// A stop, and where the caller stands with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct StopVisit {
    /// The stop.
    pub stop: Stop,
    /// Its steps. A game has none.
    pub steps: Vec<StopStep>,
    /// The caller's latest try at the steps.
    pub latest_try: StopTry,
    /// The caller's unfinished game at this stop.
    #[schema(required)]
    pub game_id: Option<GameId>,
    /// The first unfinished stop after this one, going round to the start. Null if no other is left.
    #[schema(required)]
    pub next: Option<Stop>,
}

/// An answer to one step. It has either `moves` or a `choice`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct StepAnswer {
    /// The step's place at its stop, from 0.
    pub step: u32,
    /// The caller's moves so far with the server's replies, and then the move to judge.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<WallId>,
    /// One of the step's `choices`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub choice: Option<u16>,
}

/// What came of an answer to a step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct StepJudgement {
    /// Whether it was right, and how play goes on.
    pub judgement: Judgement,
    /// Whether it has solved the step.
    pub solved: bool,
    /// After a wrong move, once more mistakes would cost no more stars: a wall that was right.
    #[schema(required)]
    pub cue: Option<WallId>,
    /// The stop, as it now stands.
    pub visit: StopVisit,
}

/// What a game has earned one of its players.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct StopResult {
    /// Null if the game is not that of a stop.
    #[schema(required)]
    pub stop: Option<Stop>,
    /// This game's stars: 1 to 3, or 0 unless the player has won.
    pub stars: u32,
    /// The first unfinished stop after this one, going round to the start.
    #[schema(required)]
    pub next: Option<Stop>,
}

/// The exercises that a device remembers as solved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct SolvedSteps {
    /// The steps' names. Unknown names are ignored.
    pub solved: Vec<String>,
}
