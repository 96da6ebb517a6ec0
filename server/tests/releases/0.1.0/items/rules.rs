//! `catchme-rules`.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Index, IndexMut};

use catchme_rules::{
    ByRole, Cell, Ending, Fault, House, IllegalLine, IllegalMove, Notice, Point, Position, Reading,
    Refusal, Role, Room, Space, Wall, WallId, limits, text,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

const _: fn(Point) -> [i32; 2] = |same| same;
const _: i32 = limits::COORDINATE;
const _: usize = limits::FILE_BYTES;
const _: usize = limits::GRID_SIDE;
const _: usize = limits::NAME_CHARS;
const _: usize = limits::OUTLINE_POINTS;
const _: usize = limits::ROOMS;
const _: usize = limits::WALLS;
const _: fn(&[u8]) -> (String, Option<&'static str>) = text::decode;
const _: fn(&str) -> String = text::excerpt;
const _: fn(char) -> bool = text::is_unprintable;
const _: fn(&str) -> String = text::one_line;

fields!(ByRole<u8> { gangster: u8, sheriff: u8 });
const _: fn(&mut dyn FnMut(Role) -> u8) -> ByRole<u8> = |make| ByRole::from_fn(make);
const _: fn(Role, u8, u8) -> ByRole<u8> = ByRole::seat;
const _: fn(ByRole<u8>) -> ByRole<u8> = ByRole::swapped;
const _: fn(&ByRole<u8>, &mut dyn FnMut(&u8) -> bool) -> Option<Role> =
    |both, test| both.find(test);
implement!(ByRole<u8> => Index<Role, Output = u8>);
implement!(ByRole<u8> => IndexMut<Role>);

variants!(Ending { Caught, Escaped, Trapped, Cornered });
const _: fn(Ending) -> Role = Ending::winner;

variants!(Fault {
    FileTooLarge { limit: usize }, NotText, NoRooms, TooManyRooms { found: usize, limit: usize },
    TooManyWalls { found: usize, limit: usize },
    GridTooLarge { rows: usize, columns: usize, limit: usize },
    UnequalRows { cell: Cell, found: usize, expected: usize },
    UnequalIndent { cell: Cell, found: usize, expected: usize },
    BadCharacter { cell: Cell, text: String, unicode: String }, SpaceInGrid { cell: Cell },
    CrowdedCell { cell: Cell, text: String },
    LookAlikes { cell: Cell, room: String, unicode: String, other: String, other_unicode: String },
    GridRoomInPieces { cell: Cell, room: String }, GridGap { cell: Cell },
    TitleWithoutHash { text: String }, BadJson { line: usize, column: usize, cause: String },
    NotAHouse, MissingId { index: usize }, BadId { index: usize, limit: usize },
    RepeatedId { index: usize, room: String }, NamedOutside { index: usize },
    MissingOutline { room: String }, MalformedPoint { room: String, point: usize, text: String },
    FractionalPoint { room: String, point: usize, text: String },
    PointOutOfRange { room: String, point: usize, text: String, limit: i32 },
    TooManyPoints { found: usize, limit: usize }, NoArea { room: String, at: Point },
    CrossesItself { room: String, at: Point }, Overlap { room: String, other: String, at: Point },
    RoomInPieces { room: String, at: Point }, Gap { room: String, at: Point }; ..
});

const _: fn(&[u8], Option<&str>) -> Result<Reading, Refusal> = House::read;
const _: fn(&House) -> &str = House::name;
const _: fn(&House) -> &str = House::source;
const _: fn(&House) -> &[Room] = House::rooms;
const _: fn(&House) -> &[Wall] = House::walls;
const _: fn(&House, WallId) -> Option<&Wall> = House::wall;
const _: fn(&House) -> Box<dyn Iterator<Item = Space> + Send + Sync> =
    |house| Box::new(house.spaces());
const _: fn(&House, Space) -> &[WallId] = House::walls_of;
const _: fn(&House, Space) -> Option<&Room> = House::room;
const _: fn(&House, Space) -> &str = House::space_id;

const _: fn() -> Position = Position::start;
const _: fn(&House, &[WallId]) -> Result<Position, IllegalLine> = Position::after;
const _: fn(&Position, &House, WallId) -> Result<Position, IllegalMove> = Position::play;
const _: fn(&Position) -> usize = Position::plies;
const _: fn(&Position, Role) -> Space = Position::at;
const _: fn(&Position, WallId) -> bool = Position::is_used;
const _: fn(&Position, &House) -> Option<Role> = Position::turn;
const _: fn(&Position, &House) -> Vec<WallId> = Position::legal;
const _: fn(&Position, &House) -> Option<Ending> = Position::ending;
const _: fn(&Position, &House, WallId) -> bool = Position::is_needless_surrender;

fields!(Refusal { faults: Vec<Fault>; .. });
implement!(Refusal => From<Fault>);

variants!(Role { Gangster, Sheriff });
const _: [Role; 2] = Role::BOTH;
const _: fn(Role) -> Role = Role::other;
const _: fn(usize) -> Role = Role::to_move_after;
const _: fn(Role) -> &'static str = Role::as_str;

const _: Space = Space::OUTSIDE;
const _: fn(Space) -> usize = Space::index;

fields!(Wall { id: WallId, from: Point, to: Point, between: [Space; 2]; .. });
const _: fn(&Wall, Space) -> Option<Space> = Wall::beyond;

fields!(WallId { 0: u16 });
const _: fn(WallId) -> usize = WallId::index;

fields!(Cell { line: usize, row: usize, column: usize });
fields!(IllegalLine { ply: usize, wall: WallId, why: IllegalMove });
variants!(IllegalMove { GameOver, NoSuchWall, Used, OutOfReach });
variants!(Notice {
    Encoding { encoding: &'static str }, MaybeTitle { text: String }, MaybeOutside,
    NameShortened { limit: usize }; ..
});
fields!(Reading { house: House, notices: Vec<Notice>; .. });
fields!(Room { id: String, name: Option<String>, outline: Vec<Point>, holes: Vec<Vec<Point>>; .. });

implement! {
    ByRole<u8>, Cell, Ending, Fault, House, IllegalLine, IllegalMove, Notice, Position, Reading,
    Refusal, Role, Room, Space, Wall, WallId
    => Clone + Debug + Eq + PartialEq + Send + Sync + Unpin
}
implement! {
    ByRole<u8>, Cell, Ending, IllegalLine, IllegalMove, Position, Role, Space, Wall, WallId
    => Copy
}
implement!(ByRole<u8>, Cell, Ending, Fault, Notice, Role, WallId => Serialize);
implement!(ByRole<u8>, Ending, Position, Role, Space, WallId => Hash);
implement!(ByRole<u8>, Ending, Role, WallId => DeserializeOwned);
implement!(IllegalLine, IllegalMove, Refusal, WallId => Display);
implement!(ByRole<u8>, Role, WallId => ToSchema);
implement!(IllegalLine, IllegalMove, Refusal => Error);
implement!(Space, WallId => Ord + PartialOrd);
implement!(ByRole<u8> => Default);
