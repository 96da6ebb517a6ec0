//! What a class has done, and how each pupil has fared in it.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{HomeworkId, Journey, Player, PuzzleProgress, TournamentId, TournamentStatus};

/// A tournament that counts for a class.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ClassTournament {
    /// The tournament's id.
    pub id: TournamentId,
    /// Its name.
    pub name: String,
    /// How far it has come.
    pub status: TournamentStatus,
    /// When it was made.
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
    /// For one pupil: their points. Left out if they took no part.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<u32>,
    /// For one pupil: their place. Left out if they took no part.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rank: Option<u32>,
}

/// A set of homework that counts for a class.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ClassHomework {
    /// The set's id.
    pub id: HomeworkId,
    /// Its title.
    pub title: String,
    /// When it is due.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = DateTime)]
    pub due_at: Option<Timestamp>,
    /// When it was made.
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
    /// How many tasks it has.
    pub tasks: u32,
    /// For one pupil: the tasks that they have solved. Left out if they have not started.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solved: Option<u32>,
    /// For one pupil: whether no task is left for them to do.
    #[serde(default)]
    #[schema(required)]
    pub is_done: bool,
}

/// A pupil's sums for the term.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct TermRow {
    /// The pupil as a player.
    pub player: Player,
    /// Their name in the class.
    pub name: String,
    /// Their points in all tournaments.
    pub points: u32,
    /// How many tournaments they have taken part in.
    pub tournaments: u32,
    /// The tasks of homework that they have solved. Left out for a reader who is another pupil.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tasks_solved: Option<u32>,
    /// Their stars on the journey. Left out for a reader who is another pupil.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stars: Option<u32>,
}

/// The term's table, with a column for each tournament and each set of homework.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct TermTable {
    /// The class's name.
    pub name: String,
    /// The oldest first.
    pub tournaments: Vec<ClassTournament>,
    /// The oldest first.
    pub homework: Vec<ClassHomework>,
    /// The most points first.
    pub rows: Vec<TermTableRow>,
}

/// A pupil's row in a [`TermTable`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct TermTableRow {
    /// The row's sums.
    #[serde(flatten)]
    pub sums: TermRow,
    /// The points in each of the table's tournaments, or null where the pupil took no part.
    pub points_in: Vec<Option<u32>>,
    /// The tasks solved in each of the table's sets, or null where the pupil has not started.
    pub solved_in: Vec<Option<u32>>,
}

/// One pupil's term, for them and for their teachers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PupilReport {
    /// The class's name.
    pub class_name: String,
    /// Whether the reader teaches the class.
    pub is_teacher: bool,
    /// The pupil's sums.
    #[serde(flatten)]
    pub sums: TermRow,
    /// The tournaments that they have taken part in, the newest first.
    pub results: Vec<ClassTournament>,
    /// All the class's homework, the newest first.
    pub homework: Vec<ClassHomework>,
    /// How they are doing with the site's puzzles.
    pub puzzles: PuzzleProgress,
    /// Their stars at each stop of the journey.
    pub journey: Journey,
}
