//! Talking to a server: its address, its HTTP routes, its socket, and who the user is there.

mod address;
mod api;
mod identity;
mod identity_file;
mod people;
mod puzzles;
mod socket;
mod tournaments;

pub use self::address::Address;
pub use self::api::{Api, parse_house};
pub use self::identity::{Identity, NewAccount, User};
pub use self::people::{has_name, is_other_person};
pub use self::puzzles::{PuzzleFilter, WhichPuzzle};
pub use self::tournaments::{is_code_or_pass, is_pass};
