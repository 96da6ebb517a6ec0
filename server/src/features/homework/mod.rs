//! Homework: sets of positions to win, which their authors share by link.
//!
//! A *set* has an author and *tasks*. Whoever starts the set becomes one of its *pupils*, and the
//! author then sees their *work* on each task.
//!
//! | File | Holds |
//! |---|---|
//! | `authoring.rs` | What an author does: making and changing a set |
//! | `solving.rs` | What a pupil does: starting a set, and moving in its tasks |
//! | `reading.rs` | What each reader is shown of a set |
//! | `task.rs` | A task, and when it is withheld |
//! | `routes/` | The API and the pages, which only call [`HomeworkSets`] |
//! | `sql/` | All queries. Each write checks its rules again inside its transaction |
//! | `sql/player_data.rs` | What a player's deletion, move to an account and download do with homework |

mod authoring;
mod reading;
mod routes;
mod solving;
mod sql;
mod task;

use std::sync::Arc;

pub use self::routes::routes;
pub use self::sql::player_data::player_tables;
use crate::base::rates::Rates;
use crate::db::Db;
use crate::features::puzzles::Puzzles;

/// All the homework on the site. It keeps nothing in memory.
pub struct HomeworkSets {
    db: Arc<Db>,
    /// For tasks that are made from puzzles, and for the judge of every task's moves.
    puzzles: Arc<Puzzles>,
    rates: Arc<Rates>,
}

impl HomeworkSets {
    pub fn new(db: Arc<Db>, puzzles: Arc<Puzzles>, rates: Arc<Rates>) -> HomeworkSets {
        HomeworkSets { db, puzzles, rates }
    }
}
