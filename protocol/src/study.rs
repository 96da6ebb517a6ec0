//! Studies: trees of moves in one house, with comments and marks.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use catchme_rules::{House, IllegalLine, text};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use crate::{HouseId, Player, Problem, StudyId, WallId};

/// The characters in a study's title.
pub const STUDY_TITLE_CHARS: usize = 80;
/// The entries in a study's list of positions.
pub const STUDY_POSITIONS: usize = 1000;
/// The moves in a study's tree. A move that several lines begin with counts once.
pub const STUDY_MOVES: usize = 3000;
/// The characters in one position's comment.
pub const STUDY_COMMENT_CHARS: usize = 2000;
/// The marks on one position.
pub const STUDY_MARKS: usize = 40;
/// The size of a study's list of positions, as JSON without spaces.
pub const STUDY_BYTES: usize = 256 * 1024;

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
    /// Whether a moderator has hidden it. Only its author and moderators can then read it, and
    /// nobody can change it. Left out if not.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
}

/// A study, as its author's list shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct StudySummary {
    /// Its id.
    pub id: StudyId,
    /// What its author calls it.
    pub title: String,
    /// The house in which all its moves are made.
    pub house_id: HouseId,
    /// The moves of its first position, which lies on its main line.
    pub moves: Vec<WallId>,
    /// How many of its positions have a comment.
    pub comment_count: u32,
    /// When it was last changed.
    #[schema(value_type = String, format = DateTime)]
    pub changed_at: Timestamp,
    /// Whether a moderator has hidden it. Left out if not.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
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

/// Why a list of positions cannot be a study's.
#[derive(Clone, Debug, PartialEq)]
pub struct StudyError {
    /// The index in the list of the position at fault, unless the whole list is too large.
    pub index: Option<usize>,
    /// What is wrong.
    pub fault: StudyFault,
}

/// What is wrong with a list of positions, or with one of them.
#[derive(Clone, Debug, PartialEq)]
pub enum StudyFault {
    /// The rules do not allow one of its moves.
    IllegalLine(IllegalLine),
    /// A mark is on a room or a wall that the house lacks.
    NoSuchSpot(Spot),
    /// Its comment is longer than [`STUDY_COMMENT_CHARS`].
    LongComment,
    /// It has more than [`STUDY_MARKS`] marks.
    TooManyMarks,
    /// The list has more than [`STUDY_POSITIONS`] entries.
    TooManyPositions,
    /// The tree has more than [`STUDY_MOVES`] moves.
    TooManyMoves,
    /// The list is larger than [`STUDY_BYTES`].
    TooLarge,
}

/// An illegal line is `illegal_move`, and all else is `bad_study`. In the details, `position` counts
/// from 1.
impl From<StudyError> for Problem {
    fn from(StudyError { index, fault }: StudyError) -> Self {
        let bad_study = |details| Problem::new("bad_study", details);
        let over = |why: &str, limit: usize| bad_study(json!({"why": why, "limit": limit}));
        let mut problem = match fault {
            StudyFault::IllegalLine(line) => Problem::from(line),
            StudyFault::NoSuchSpot(Spot::Wall(wall)) => {
                bad_study(json!({"why": "wall", "wall": wall}))
            }
            StudyFault::NoSuchSpot(Spot::Space(room)) => {
                bad_study(json!({"why": "room", "room": text::excerpt(&room)}))
            }
            StudyFault::LongComment => over("comment", STUDY_COMMENT_CHARS),
            StudyFault::TooManyMarks => over("marks", STUDY_MARKS),
            StudyFault::TooManyPositions => over("positions", STUDY_POSITIONS),
            StudyFault::TooManyMoves => over("moves", STUDY_MOVES),
            StudyFault::TooLarge => over("size", STUDY_BYTES / 1024),
        };
        if let Some(index) = index {
            problem.details.insert("position".to_owned(), json!(index + 1));
        }
        problem
    }
}

/// Checks positions against their house and a study's limits, and gives them as they are stored.
///
/// - The order stays. A position that is listed again adds its comment and marks to its first entry.
/// - A comment keeps its spaces and its line breaks, which become `\n`. A tab becomes a space, other
///   unprintable characters go, and a blank comment is none.
/// - A repeated mark is kept once, and an arrow that points at its own start is a ring.
///
/// Cleaning the result again changes nothing.
pub fn clean_positions(
    house: &House,
    positions: Vec<StudyPosition>,
) -> Result<Vec<StudyPosition>, StudyError> {
    let of_whole_list = |fault| StudyError { index: None, fault };
    if positions.len() > STUDY_POSITIONS {
        return Err(of_whole_list(StudyFault::TooManyPositions));
    }
    let mut cleaned: Vec<StudyPosition> = Vec::new();
    // Each node of the tree has a number, and the start's is 0.
    let mut children: HashMap<(usize, WallId), usize> = HashMap::new();
    let mut entry_of_node: HashMap<usize, usize> = HashMap::new();
    for (index, StudyPosition { moves, comment, marks }) in positions.into_iter().enumerate() {
        let of_this = |fault| StudyError { index: Some(index), fault };
        catchme_rules::Position::after(house, &moves)
            .map_err(|line| of_this(StudyFault::IllegalLine(line)))?;
        let mut node = 0;
        for &wall in &moves {
            let unused_number = children.len() + 1;
            node = *children.entry((node, wall)).or_insert(unused_number);
        }
        if children.len() > STUDY_MOVES {
            return Err(of_whole_list(StudyFault::TooManyMoves));
        }
        let entry = match entry_of_node.entry(node) {
            Entry::Occupied(earlier) => *earlier.get(),
            Entry::Vacant(first) => {
                cleaned.push(StudyPosition { moves, ..StudyPosition::default() });
                *first.insert(cleaned.len() - 1)
            }
        };
        cleaned[entry].add_comment(&comment.unwrap_or_default()).map_err(of_this)?;
        for mark in marks {
            cleaned[entry].add_mark(house, mark).map_err(of_this)?;
        }
    }
    if serde_json::to_vec(&cleaned).expect("plain data").len() > STUDY_BYTES {
        return Err(of_whole_list(StudyFault::TooLarge));
    }
    Ok(cleaned)
}

impl StudyPosition {
    fn add_comment(&mut self, typed: &str) -> Result<(), StudyFault> {
        let lines = typed.replace("\r\n", "\n").replace('\r', "\n").replace('\t', " ");
        let mut comment = text::without_marks(&lines);
        comment.retain(|c| c == '\n' || !c.is_control());
        if comment.trim().is_empty() || self.comment.as_ref() == Some(&comment) {
            return Ok(());
        }
        if let Some(earlier) = &self.comment {
            comment = format!("{earlier}\n{comment}");
        }
        if comment.chars().count() > STUDY_COMMENT_CHARS {
            return Err(StudyFault::LongComment);
        }
        self.comment = Some(comment);
        Ok(())
    }

    fn add_mark(&mut self, house: &House, mut mark: BoardMark) -> Result<(), StudyFault> {
        for spot in [Some(&mark.at), mark.to.as_ref()].into_iter().flatten() {
            if !spot.is_in(house) {
                return Err(StudyFault::NoSuchSpot(spot.clone()));
            }
        }
        if mark.to.as_ref() == Some(&mark.at) {
            mark.to = None;
        }
        if !self.marks.contains(&mark) {
            self.marks.push(mark);
        }
        if self.marks.len() > STUDY_MARKS {
            return Err(StudyFault::TooManyMarks);
        }
        Ok(())
    }
}

impl Spot {
    fn is_in(&self, house: &House) -> bool {
        match self {
            Spot::Wall(wall) => house.wall(*wall).is_some(),
            Spot::Space(id) => house.spaces().any(|space| house.space_id(space) == id),
        }
    }
}
