//! Talking to a server, and being somebody there.

mod address;
mod api;
mod identity;
mod keyring;
mod people;
mod puzzles;
mod socket;
mod tournaments;

pub use address::Address;
pub use api::{Api, plan};
pub use identity::{Identity, Member};
pub use people::is_named;
pub use puzzles::PuzzleWish;
pub use tournaments::{is_code, is_pass};
