//! A match's state machine, its scoresheet, and ratings. Nothing here does I/O.

pub mod house;
pub mod pace;
pub mod ratings;
pub mod scoresheet;
pub mod shape;
pub mod state;
