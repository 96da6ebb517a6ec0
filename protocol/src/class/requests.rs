//! The bodies of a class's requests, and their short answers.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{ClassId, Player, PlayerId};

/// A request to make a class.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct NewClass {
    /// Up to 80 characters.
    pub name: String,
    /// The pupils' names. Blank ones are skipped, and a namesake gets a number.
    #[serde(default)]
    pub pupils: Vec<String>,
}

/// A request to add pupils to a class.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct NewPupils {
    /// Their names. Blank ones are skipped, and a namesake gets a number.
    pub pupils: Vec<String>,
}

/// A change to a class. What is left out stays.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ClassChange {
    /// Up to 80 characters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// True lets pupils in by the class's code for the next 90 minutes, and false ends that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub open: Option<bool>,
}

/// A pupil's new name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PupilChange {
    /// If another pupil has it, it gets a number.
    pub name: String,
}

/// A request for new cards.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct CardRequest {
    /// Whose card to replace. If left out, everybody's is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player_id: Option<PlayerId>,
}

/// The account that a pupil is to have.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct PupilAccount {
    /// The account's name, which everybody can see.
    pub name: String,
    /// Its password.
    pub password: String,
}

/// The account that a pupil has been given.
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct GivenAccount {
    /// The account. It keeps the pupil's id.
    pub player: Player,
    /// Shown this once.
    pub recovery_code: String,
}

/// Whose work an earlier guest's is to count as.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct GuestAttachment {
    /// One of the class's pupils.
    pub pupil_id: PlayerId,
}

/// What makes one more teacher of a class.
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct TeacherInvitation {
    /// It works once, within seven days.
    pub secret: String,
}

/// A list of names as somebody has pasted it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PastedNames {
    /// The pasted text.
    pub text: String,
    /// The class that the names are for, so that namesakes of its pupils are told apart too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class_id: Option<ClassId>,
    /// Whether each cell of a row is another pupil. If left out, the server judges by the text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side_by_side: Option<bool>,
}

/// How a pasted list was read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct NameList {
    /// One for each pupil.
    pub names: Vec<ReadName>,
    /// The lines that were taken for headings, or held no name.
    pub skipped: Vec<String>,
    /// Whether each cell of a row was read as another pupil. Null if no row has two cells.
    #[schema(required)]
    pub side_by_side: Option<bool>,
}

/// One name of a pasted list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ReadName {
    /// The name as it would be stored.
    pub name: String,
    /// Whether somebody else has the same name, so that one of them has been given a number.
    pub has_namesake: bool,
    /// Whether it was too long.
    pub is_shortened: bool,
}
