//! The engine at work in the server, always on a worker and behind a deadline.

mod computer;
mod puzzles;
mod reviews;
mod stock;

use std::time::Duration;

use catchme_engine::Limits;

pub use self::computer::{computer_id, reply};
pub use self::puzzles::{Puzzles, attempt, puzzle, puzzles};
pub use self::reviews::{Studies, analysis, report, review, review_record};
pub use self::stock::{HousePool, draw_house, stock_up};

/// What one search may take for its table.
const MEMORY_BYTES: usize = 64 << 20;

/// Call this on the worker, so that waiting for one costs no search time.
fn within(time: Duration) -> Limits {
    let mut limits = Limits::within(time);
    limits.memory_bytes = MEMORY_BYTES;
    limits
}
