//! Puzzles, one after another.

mod attempt;
mod screen;
mod view;

pub use self::screen::PuzzlesScreen;
