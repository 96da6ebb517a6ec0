//! The rules of *Catch Me If You Can*: houses, their files and geometry, positions and moves.
//!
//! Nothing here does I/O, reads a clock or draws a random number. [`House::read`] is the only way
//! to get a [`House`], so every house has passed the same checks.
//!
//! ```
//! use catchme_rules::{Ending, House, Position, WallId};
//!
//! let house = House::read(b"AABBCC\nDDDEEE", None)?.house;
//! let moves = [1, 4, 8, 5, 13, 10, 11, 14, 6, 2, 9].map(WallId);
//! assert_eq!(Position::after(&house, &moves)?.ending(&house), Some(Ending::Escaped));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod fault;
mod file;
mod geometry;
mod house;
mod plan;
mod position;
mod role;
pub mod text;
mod wall_set;

pub use fault::{Cell, Fault, Notice, Refusal};
pub use file::{Draft, Reading};
pub use geometry::Point;
pub use house::{House, Room, Space, Wall, WallId, limits};
pub use position::{IllegalLine, IllegalMove, Position};
pub use role::{ByRole, Ending, Role};
