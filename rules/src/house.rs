//! A valid house: its rooms and its numbered walls.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Point;

/// The most that a house may hold.
pub mod limits {
    /// Bytes in a house file.
    pub const FILE_BYTES: usize = 256 * 1024;
    /// Cells along either side of a letter grid.
    pub const GRID_SIDE: usize = 200;
    /// Rooms.
    pub const ROOMS: usize = 100;
    /// Corners in all the outlines of a JSON house.
    pub const OUTLINE_POINTS: usize = 2048;
    /// Walls.
    pub const WALLS: usize = 256;
    /// The largest coordinate.
    pub const COORDINATE: i32 = 10_000;
    /// Characters in a house's or a room's name, or in a room's id.
    pub const NAME_CHARS: usize = 80;
}

/// The id of the space around the house.
pub(crate) const OUTSIDE_ID: &str = "outside";

/// A wall's number, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(transparent)]
pub struct WallId(pub u16);

impl WallId {
    /// The wall's place in [`House::walls`]. Out of range for wall 0, which no house has.
    pub fn index(self) -> usize {
        usize::from(self.0).wrapping_sub(1)
    }
}

impl fmt::Display for WallId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A room of one house, or the outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Space(u8);

impl Space {
    /// Everything around the house.
    pub const OUTSIDE: Space = Space(0);

    /// 0 for the outside, and from 1 for the rooms in the order of [`House::rooms`].
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The room at `index` in [`House::rooms`]. Files with more than [`limits::ROOMS`] rooms are
    /// refused before this, so the number fits a byte.
    pub(crate) fn room(index: usize) -> Space {
        Space(index as u8 + 1)
    }
}

/// A room's floor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    /// Unique in its house, and never `outside`.
    pub id: String,
    /// What its author calls it.
    pub name: Option<String>,
    /// Its corners, clockwise on a screen.
    pub outline: Vec<Point>,
    /// The parts cut out of it, each anticlockwise.
    pub holes: Vec<Vec<Point>>,
}

/// A straight stretch from one junction to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wall {
    /// Its number.
    pub id: WallId,
    /// The end with the smaller x, or with the smaller y if the wall is vertical.
    pub from: Point,
    /// The other end.
    pub to: Point,
    /// The spaces on its two sides, in the code-point order of their ids.
    pub between: [Space; 2],
}

impl Wall {
    /// Where crossing from `space` leads, or `None` if the wall does not border it.
    pub fn beyond(&self, space: Space) -> Option<Space> {
        let side = self.between.iter().position(|&side| side == space)?;
        Some(self.between[1 - side])
    }
}

/// A floor plan that has passed every check. Made by [`House::read`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct House {
    pub(crate) name: String,
    pub(crate) source: String,
    pub(crate) rooms: Vec<Room>,
    pub(crate) walls: Vec<Wall>,
    pub(crate) walls_by_space: Vec<Vec<WallId>>,
}

impl House {
    /// One line of printable text, never empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A clean house file that reads back as exactly this house.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The rooms, in the order of the file.
    pub fn rooms(&self) -> &[Room] {
        &self.rooms
    }

    /// The walls, by number.
    pub fn walls(&self) -> &[Wall] {
        &self.walls
    }

    /// The wall of that number, if there is one.
    pub fn wall(&self, id: WallId) -> Option<&Wall> {
        self.walls.get(id.index())
    }

    /// The outside, then the rooms.
    pub fn spaces(&self) -> impl Iterator<Item = Space> + use<> {
        (0..=self.rooms.len() as u8).map(Space)
    }

    /// The walls around `space`, lowest first.
    pub fn walls_of(&self, space: Space) -> &[WallId] {
        &self.walls_by_space[space.index()]
    }

    /// The room that `space` is, or `None` for the outside.
    pub fn room(&self, space: Space) -> Option<&Room> {
        self.rooms.get(space.index().wrapping_sub(1))
    }

    /// A room's id, or `outside`.
    pub fn space_id(&self, space: Space) -> &str {
        self.room(space).map_or(OUTSIDE_ID, |room| &room.id)
    }
}
