//! What can be wrong with a house file, or worth a second look.
//!
//! These hold causes and places, not sentences, so that a client can word them in its language.

use serde::Serialize;

use crate::Point;

/// A place in a letter grid. Everything counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Cell {
    /// The line of the file. It differs from `row` if comments or blank lines come before it.
    pub line: usize,
    /// The row of the grid.
    pub row: usize,
    /// The column of the grid.
    pub column: usize,
}

/// A reason to refuse a house file. `at` is a point of the plan; `index` and `point` count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "code", rename_all = "snake_case")]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum Fault {
    FileTooLarge { limit: usize },
    NotText,
    NoRooms,
    TooManyRooms { found: usize, limit: usize },
    TooManyWalls { found: usize, limit: usize },

    GridTooLarge { rows: usize, columns: usize, limit: usize },
    UnequalRows { #[serde(flatten)] cell: Cell, found: usize, expected: usize },
    UnequalIndent { #[serde(flatten)] cell: Cell, found: usize, expected: usize },
    BadCharacter { #[serde(flatten)] cell: Cell, text: String, unicode: String },
    SpaceInGrid { #[serde(flatten)] cell: Cell },
    CrowdedCell { #[serde(flatten)] cell: Cell, text: String },
    LookAlikes { #[serde(flatten)] cell: Cell, room: String, unicode: String, other: String, other_unicode: String },
    GridRoomInPieces { #[serde(flatten)] cell: Cell, room: String },
    GridGap { #[serde(flatten)] cell: Cell },
    TitleWithoutHash { text: String },

    BadJson { line: usize, column: usize, cause: String },
    CurlyQuote { line: usize, column: usize, text: String, unicode: String },
    NotAHouse,
    MissingId { index: usize },
    BadId { index: usize, limit: usize },
    RepeatedId { index: usize, room: String },
    NamedOutside { index: usize },
    MissingOutline { room: String },
    MalformedPoint { room: String, point: usize, text: String },
    FractionalPoint { room: String, point: usize, text: String },
    PointOutOfRange { room: String, point: usize, text: String, limit: i32 },
    TooManyPoints { found: usize, limit: usize },
    NoArea { room: String, at: Point },
    CrossesItself { room: String, at: Point },
    Overlap { room: String, other: String, at: Point },
    RoomInPieces { room: String, at: Point },
    Gap { room: String, at: Point },
}

/// Something that was read one way and may have been meant another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "code", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Notice {
    /// The file was not Unicode, and was read in this encoding.
    Encoding { encoding: &'static str },
    /// The first row reads like a title that lacks its `#`.
    MaybeTitle { text: String },
    /// This line was left out as a title or a comment, but may be row number `row` with a slip in
    /// it.
    MaybeRow { line: usize, row: usize, text: String },
    /// Spaces were read as gaps between cells, as in `A B C`, but may have been meant as the
    /// outside.
    MaybeOutside,
    /// A name was cut to this many characters.
    NameShortened { limit: usize },
}

/// Why a file is not a house.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a valid house: {faults:?}")]
pub struct Refusal {
    /// The first few faults found. Never empty.
    pub faults: Vec<Fault>,
}

impl Refusal {
    /// The most faults in a refusal: enough to fix a file in one go, and few enough to read.
    const MOST_FAULTS: usize = 10;

    /// Refuses if there are any `faults`.
    pub(crate) fn if_any(faults: impl IntoIterator<Item = Fault>) -> Result<(), Refusal> {
        let faults: Vec<_> = faults.into_iter().take(Self::MOST_FAULTS).collect();
        if faults.is_empty() { Ok(()) } else { Err(Refusal { faults }) }
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Refusal { faults: vec![fault] }
    }
}
