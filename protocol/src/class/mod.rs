//! Classes: their pupils, their lessons and the term's table.

mod requests;
mod term;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::requests::*;
pub use self::term::*;
use crate::{ClassId, Player, PlayerId};

/// A class, as its member's home page shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ClassSummary {
    /// The class's id.
    pub id: ClassId,
    /// Up to 80 characters.
    pub name: String,
    /// Whether the reader teaches it.
    pub is_teacher: bool,
    /// How many pupils it has.
    pub size: u32,
    /// For a pupil: its unfinished tournaments, the newest first.
    pub tournaments: Vec<ClassTournament>,
    /// For a pupil: the latest set of homework, and any of the four before it that they have yet to finish.
    pub homework: Vec<ClassHomework>,
}

/// A class. Only its teachers and pupils can read it.
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Class {
    /// The class's id.
    pub id: ClassId,
    /// Up to 80 characters.
    pub name: String,
    /// Nine digits for `/join`. They work only while the class is open.
    pub code: String,
    /// While a teacher has opened the class for a lesson: when it closes by itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = DateTime)]
    pub open_until: Option<Timestamp>,
    /// Whether the reader teaches it.
    pub is_teacher: bool,
    /// In the order in which they joined.
    pub teachers: Vec<Player>,
    /// In the order in which they were added.
    pub pupils: Vec<ClassPupil>,
    /// One row for each pupil, the most points first.
    pub table: Vec<TermRow>,
    /// All its tournaments, the newest first.
    pub tournaments: Vec<ClassTournament>,
    /// All its homework, the newest first.
    pub homework: Vec<ClassHomework>,
}

/// One of a class's pupils.
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ClassPupil {
    /// The pupil as a player.
    pub player: Player,
    /// Their name in the class. It differs from the player's only if they have been given an account.
    pub name: String,
    /// Whether they have a page open now.
    pub online: bool,
    /// Whether they have signed in during the lesson that is open.
    pub has_come: bool,
    /// Twelve digits that sign the pupil in. They are only in the answer that makes them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub card: Option<String>,
    /// With `card`: a QR code that signs the pupil in. Each row has a `1` for each dark square.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub card_picture: Option<Vec<String>>,
}

/// What a class's code shows while the class is open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct OpenClass {
    /// The class's name.
    pub name: String,
    /// The pupils who can sign in by the code. One who has an account is not among them.
    pub pupils: Vec<NamedPupil>,
    /// How much longer the class is open.
    pub open_for_s: u32,
}

/// A name to tap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct NamedPupil {
    /// The `pupil_id` to sign in with.
    pub id: PlayerId,
    /// The pupil's name.
    pub name: String,
}

/// A guest who has taken part in one of a teacher's tournaments or sets, outside any class.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct EarlierGuest {
    /// The guest's id.
    pub id: PlayerId,
    /// The names that they gave.
    pub names: Vec<String>,
    /// The titles of what they took part in.
    pub titles: Vec<String>,
    /// The pupil whose work theirs counts as.
    #[schema(required)]
    pub pupil_id: Option<PlayerId>,
}
