//! Homework: a set of positions to win, which its author shares by a link or sets for a class.

use jiff::Timestamp;
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use crate::{
    ClassId, GameId, HomeworkId, HouseId, Player, Position, Puzzle, PuzzleId, Role, WallId,
};

/// A set of homework, as lists show it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct HomeworkSummary {
    /// The set's id. Anybody who knows it can open the set, unless the set is a class's.
    pub id: HomeworkId,
    /// Its name.
    pub title: String,
    /// Who made it. If they delete their account, a class's set passes to another of its teachers.
    pub author: Player,
    /// The class whose teachers and pupils alone can see it, if any.
    #[schema(required)]
    pub class_id: Option<ClassId>,
    /// That class's name.
    #[schema(required)]
    pub class_name: Option<String>,
    /// What the teacher says to the pupils about it. It can have several lines.
    #[schema(required)]
    pub note: Option<String>,
    /// When it is due. Later work is taken too, and marked as late.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    pub due_at: Option<Timestamp>,
    /// Whether the caller is one of the set's teachers, who change it and see its results. Those are
    /// its class's teachers, or without a class its author.
    #[serde(default)]
    #[schema(required)]
    pub is_teacher: bool,
    /// How many tasks it has.
    pub task_count: u32,
    /// How many people have started it.
    pub pupil_count: u32,
    /// How many of its tasks the caller has won without looking at the solution.
    pub solved_count: u32,
}

/// A set of homework, as the caller sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Homework {
    /// What a list shows of it.
    #[serde(flatten)]
    pub summary: HomeworkSummary,
    /// The tasks, in the order in which they were added.
    pub tasks: Vec<HomeworkTask>,
    /// The set's teachers are given every pupil, and anybody else only themselves. The pupils are
    /// those of its class, or without a class those who have started it.
    pub pupils: Vec<Pupil>,
    /// The address at which other devices can open the set's page. Null if no other device can
    /// reach the server, and for a class's set.
    #[schema(required)]
    pub link: Option<String>,
    /// Differs whenever the rest does, apart from `link`. The socket's `update` names a set by it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub digest: String,
}

/// One position of a set. It says nothing of the game that it came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct HomeworkTask {
    /// The task's id, which stays the same when other tasks are removed.
    pub id: i64,
    /// The position to win. Null while it is withheld.
    #[schema(required)]
    pub exercise: Option<Exercise>,
    /// Why the exercise is withheld, as the code of a refusal: `house_sealed` while a rated duel or
    /// a tournament's round is played in its house, or `house_not_found` if that house is hidden or
    /// deleted.
    #[schema(required)]
    pub withheld: Option<String>,
}

/// A position that the player to move can win.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Exercise {
    /// The house in which the exercise is set.
    pub house_id: HouseId,
    /// The moves from the start of a game to the exercise's position.
    pub moves: Vec<WallId>,
    /// Who is to move and win.
    pub role: Role,
    /// How many moves the win takes against the best defence, counting both players'.
    pub depth: u32,
    /// The position after `moves`.
    pub position: Position,
    /// How to win. Null for everybody but the set's teachers.
    #[schema(required)]
    pub answer: Option<ExerciseAnswer>,
}

/// How an exercise is won.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ExerciseAnswer {
    /// Every first move that keeps the win.
    pub winning: Vec<WallId>,
    /// Both sides' best play to the end.
    pub line: Vec<WallId>,
}

/// Somebody who has started a set, or is a pupil of its class.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Pupil {
    /// Who they are on the server.
    pub player: Player,
    /// Their name in the set's class, or else the one that they gave. A second "Ann" is "Ann 2".
    pub name: String,
    /// The pupil's work on each task that they have solved, gone wrong in or been shown.
    pub work: Vec<TaskWork>,
}

/// What a pupil has made of one task. It no longer changes once it is `solved` or `shown`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct TaskWork {
    /// Which task.
    pub task_id: i64,
    /// How far they are.
    pub state: WorkState,
    /// Their wrong moves, each once, the earliest first. Empty while the task is withheld.
    pub slips: Vec<Slip>,
    /// Whether it last changed after the set's due date. Left out if not.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub late: bool,
}

/// How far a pupil is with a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum WorkState {
    /// They have gone wrong, and have yet to win.
    Trying,
    /// They have won, with or without slips on the way.
    Solved,
    /// They looked at the solution before they had won.
    Shown,
    /// One that this version does not know.
    #[serde(other)]
    Unknown,
}

/// A pupil's wrong move, which threw the win away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Slip {
    /// Which of the pupil's own moves it was, from 1.
    pub turn: u32,
    /// The wall.
    pub wall: WallId,
}

impl Slip {
    /// The slip that the last of `moves` was. `moves` are both sides' moves since the exercise's
    /// start, so three of them end with the pupil's second.
    pub fn ending(moves: &[WallId]) -> Option<Slip> {
        moves.last().map(|&wall| Slip { turn: moves.len().div_ceil(2) as u32, wall })
    }
}

/// Where a new task comes from: a puzzle, a finished game after `ply` moves, or a house after `moves`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct TaskSource {
    /// A puzzle's id.
    pub puzzle_id: Option<PuzzleId>,
    /// A game's id.
    pub game_id: Option<GameId>,
    /// With `game_id`: how many of its moves have been made.
    pub ply: Option<u32>,
    /// A stored house's id.
    pub house_id: Option<HouseId>,
    /// With `house_id`: the walls crossed, from the start of a game. None, if it is left out.
    pub moves: Option<Vec<WallId>>,
}

/// A new set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct NewHomework {
    /// Its name.
    pub title: String,
    /// The class to set it for. The caller must be one of its teachers.
    pub class_id: Option<ClassId>,
    /// What to say to the pupils about it.
    pub note: Option<String>,
    /// When it is due, within a year of today.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub due_at: Option<Timestamp>,
    /// The set's first task. If any task is refused, no set is made.
    pub task: Option<TaskSource>,
    /// Its further tasks.
    #[serde(default)]
    pub tasks: Vec<TaskSource>,
}

/// A change to a set. What is left out stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct HomeworkChange {
    /// Its name.
    pub title: Option<String>,
    /// Its note. Null or an empty text removes the note.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub note: Option<Option<String>>,
    /// When it is due, within a year of today. Null removes the date.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = DateTime)]
    pub due_at: Option<Option<Timestamp>>,
}

/// Tells a field that is null from one that is left out.
fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(field: D) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}

/// A puzzle that a teacher can add to a set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct OfferedPuzzle {
    /// The puzzle.
    #[serde(flatten)]
    pub puzzle: Puzzle,
    /// When the latest set that has it was made, among the class's sets, or without a class among the
    /// caller's. Null if it is new.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    pub last_set_at: Option<Timestamp>,
}

/// The name under which a set's author sees a pupil.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PupilName {
    /// The name. A class's set ignores it.
    #[serde(default)]
    pub name: String,
}
