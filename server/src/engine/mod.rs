//! The engine at work in the server, always on a worker and behind a deadline.

mod opponent;
mod pool;
mod puzzles;
mod studies;

use std::time::Duration;

use catchme_engine::Limits;

pub use self::opponent::{computer_id, reply};
pub use self::pool::{HousePool, draw_house, stock_up};
pub use self::puzzles::{Puzzles, attempt, puzzle, puzzles};
pub use self::studies::{Studies, analysis, report, review, review_record};

/// What one search may take for its table.
const MEMORY_BYTES: usize = 64 << 20;

/// Call this on the worker, so that waiting for one costs no search time.
fn within(time: Duration) -> Limits {
    let mut limits = Limits::within(time);
    limits.memory_bytes = MEMORY_BYTES;
    limits
}
