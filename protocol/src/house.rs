//! Houses on the wire.

use catchme_rules as rules;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{ByRole, HouseId, Player, Remark, WallId};

/// A floor plan. Once it is stored, its rooms and walls never change: an edit makes a new house.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct House {
    /// Empty for a house that is not stored.
    pub id: HouseId,
    /// One line of printable text.
    pub name: String,
    /// Its rooms.
    pub rooms: Vec<Room>,
    /// Its walls, by number.
    pub walls: Vec<Wall>,
    /// A clean house file that reads back as this house.
    pub source: String,
    /// Whether it comes with the server.
    pub builtin: bool,
    /// Whether it is in the public list.
    pub published: bool,
    /// Whether a moderator has hidden the house. A hidden house is shown without its own name or
    /// its rooms' names, and takes no new games.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// Whether its author has deleted it. Its plan stays for its games, and it takes no new ones.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub deleted: bool,
    /// Who uploaded it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub author: Option<Player>,
    /// After an upload or a check: guesses made in reading the file, and likely slips.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<Remark>,
}

/// A room's floor. Points are `[x, y]`, with y growing downward.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Room {
    /// Unique in its house, and never `outside`.
    pub id: String,
    /// What its author calls it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Its corners, clockwise.
    pub outline: Vec<[i32; 2]>,
    /// The parts cut out of it.
    pub holes: Vec<Vec<[i32; 2]>>,
}

/// A straight stretch from one junction to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Wall {
    /// Its number, from 1.
    pub id: WallId,
    /// The end with the smaller x, or with the smaller y if the wall is vertical.
    pub from: [i32; 2],
    /// The other end.
    pub to: [i32; 2],
    /// The two spaces it separates: room ids or `outside`, in code-point order.
    pub between: [String; 2],
}

impl House {
    /// Describes `house` as unlisted and without an author.
    pub fn new(id: &str, house: &rules::House) -> House {
        let room = |room: &rules::Room| Room {
            id: room.id.clone(),
            name: room.name.clone(),
            outline: room.outline.clone(),
            holes: room.holes.clone(),
        };
        let wall = |wall: &rules::Wall| Wall {
            id: wall.id,
            from: wall.from,
            to: wall.to,
            between: wall.between.map(|space| house.space_id(space).to_owned()),
        };
        House {
            id: id.into(),
            name: house.name().to_owned(),
            rooms: house.rooms().iter().map(room).collect(),
            walls: house.walls().iter().map(wall).collect(),
            source: house.source().to_owned(),
            builtin: false,
            published: false,
            hidden: false,
            deleted: false,
            author: None,
            notices: Vec::new(),
        }
    }

    /// Describes a file that was just read, with its notices.
    pub fn from_reading(id: &str, reading: &rules::Reading) -> House {
        let notices = reading.notices.iter().map(Remark::notice).collect();
        House { notices, ..House::new(id, &reading.house) }
    }
}

/// A request to change one's house. It needs at least one of its fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct HouseChange {
    /// Whether it should be in the public list.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub published: Option<bool>,
    /// Its new name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

/// A house that somebody has played in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PlayedHouse {
    /// The house's id.
    pub id: HouseId,
    /// Its name.
    pub name: String,
}

/// How games between people have gone in a house.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct HouseResults {
    /// Games won by each role.
    pub wins: ByRole<u32>,
}

/// The size of a generated house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum HouseSize {
    /// A few rooms.
    Small,
    /// The size that quick pairing uses.
    Medium,
    /// Too large to solve at the table.
    Large,
}
