//! Stepping through a game with its review, and trying other moves.
//!
//! It is shown by the replay screen, and by the game screen when a game that has just ended is
//! reviewed.

mod keys;
mod state;
mod variations;
mod view;

pub use self::keys::save_record;
pub use self::state::Replay;
