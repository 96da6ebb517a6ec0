//! The full-screen pages. Each runs until the user leaves it, and then says where to go.

mod account;
mod challenge;
mod form;
mod game;
mod history;
mod houses;
mod inbox;
mod input;
mod lobby;
mod menu;
mod moves;
mod outing;
mod page;
mod paged;
mod people;
mod picker;
mod places;
mod plan_view;
mod puzzles;
mod replay;
mod rules;
mod screen;
mod tournament;
mod waiting;

pub use lobby::Lobby;
pub use outing::Outing;
pub use places::{Place, tour};
pub use puzzles::{Puzzles, WhichPuzzle};
pub use replay::Replay;
pub use rules::text as rules_text;
pub use screen::Screen;
pub use tournament::Hall;

/// The room that a plan has on a terminal of 80 by 24.
#[cfg(test)]
pub const SMALLEST_PLAN: crate::plan::Cell = [80 - plan_view::PANEL_COLUMNS as i32, 21];
