//! Studies: trees of moves in one house, with comments and marks.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{HouseId, Player, StudyId, WallId};

/// A saved board. Whoever has its link can read it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Study {
    /// Its id.
    pub id: StudyId,
    /// What its author calls it.
    pub title: String,
    /// The house in which all its moves are made.
    pub house_id: HouseId,
    /// Who saved it. Nobody else can change it.
    pub author: Player,
    /// Starts at 1, and grows with each change.
    pub version: u32,
    /// Its variations are all the beginnings of these positions' moves. The first position lies on
    /// the main line, and at each fork the move that comes first in this list is the main one.
    pub positions: Vec<StudyPosition>,
    /// When it was last changed.
    #[schema(value_type = String, format = DateTime)]
    pub changed_at: Timestamp,
}

/// A position in a study or in a record, and what has been written and drawn on it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct StudyPosition {
    /// The walls crossed, from the start of the game.
    pub moves: Vec<WallId>,
    /// Plain text, which may have several lines.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
    /// What is drawn on the board.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<BoardMark>,
}

/// A ring round a space or a wall, or an arrow from one of them to another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct BoardMark {
    /// What is ringed, or where the arrow starts.
    pub at: Spot,
    /// Where the arrow points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<Spot>,
    /// Green, unless another is given.
    #[serde(default)]
    pub colour: MarkColour,
}

/// A part of a house. On the wire, a wall is a number and a space is a text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(untagged)]
pub enum Spot {
    /// A wall.
    Wall(WallId),
    /// A room's id, or `outside`.
    Space(String),
}

/// The colour of a mark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum MarkColour {
    #[default]
    Green,
    Red,
    Blue,
    Yellow,
}

/// The body of `POST /studies`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct NewStudy {
    /// What to call it.
    pub title: String,
    /// A stored house.
    pub house_id: HouseId,
    /// As in [`Study::positions`].
    pub positions: Vec<StudyPosition>,
}

/// The body of `PUT /studies/ID`, which replaces the study's title and positions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct StudyChange {
    /// The version that the change was made to. If the study has moved on, the change is refused.
    pub version: u32,
    /// What to call it.
    pub title: String,
    /// As in [`Study::positions`].
    pub positions: Vec<StudyPosition>,
}
