//! A match's state machine, its scoresheet, ratings, and a tournament's rules. Nothing here does I/O.

pub mod clock;
pub mod house;
pub mod pace;
pub mod ratings;
pub mod scoresheet;
pub mod shape;
pub mod state;
