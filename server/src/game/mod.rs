//! The rules of a game between two players: its scoresheet, its state machine and ratings.
//!
//! Nothing here does I/O. The rules of moving through a house are in the crate `catchme_rules`.

pub mod clock;
pub mod computer;
pub mod days_per_move;
pub mod house;
pub mod ratings;
pub mod scoresheet;
pub mod shape;
pub mod state;
pub mod terms;
