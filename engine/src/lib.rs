//! Strategies, perfect play, reviews and fresh houses for *Catch Me If You Can*.
//!
//! Nothing here does I/O. Every call blocks until it has an answer or meets its [`Limits`].
//!
//! A *ply* is one player's move. A *node* is one position that a search visits, and budgets are
//! counted in nodes. A *proof* is a search that finds the winner for certain, and an *estimate*
//! rests on *playouts*: games played out almost at random. A space's *exits* are its unused walls.
//!
//! ```
//! use catchme_engine::{Limits, solve};
//! use catchme_rules::{House, Position, Role};
//!
//! let house = House::read(b"AABBCC\nDDDEEE", None)?.house;
//! let solution = solve(&house, &Position::start(), &Limits::default()).unwrap();
//! assert_eq!((solution.winner, solution.plies), (Role::Sheriff, 14));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod board;
mod classic;
mod deal;
mod estimate;
mod fair_puzzle;
mod generator;
mod lesson;
mod level;
mod limits;
mod machine;
mod puzzle;
mod report;
mod review;
mod search;
mod self_play;
mod solver;
mod spaces;
mod table;
mod trap;
mod word;

pub use analysis::{Analysis, Verdict, analyse};
pub use classic::{Hint, classic_move, hint};
pub use deal::deal;
pub use fair_puzzle::{Wanted, fair_puzzles, is_fair, shape};
pub use generator::{Size, generate};
pub use lesson::{Cause, CauseKind, Lesson, Mark, Note, Try, lesson};
pub use level::{Level, choose};
pub use limits::{Limits, Progress};
pub use puzzle::{Puzzle, puzzles};
pub use report::{Report, report};
pub use review::{Mistake, Review, review};
pub use solver::{MoveValue, Solution, solve, winner};
