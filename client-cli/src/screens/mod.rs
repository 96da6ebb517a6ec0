//! The full-screen pages. Each is an async function that runs until the user leaves it.

pub mod game;
mod input;
pub mod lobby;
mod moves;
pub mod outing;
mod page;
mod picker;
mod plan_view;
pub mod replay;
mod screen;
mod waiting;

pub use screen::Screen;

/// The room that a plan has on a terminal of 80 by 24.
#[cfg(test)]
pub const SMALLEST_PLAN: crate::plan::Cell = [80 - plan_view::PANEL_COLUMNS as i32, 21];
