//! The engine at work in the server: always on a worker, behind a deadline, and in fair turns.
//!
//! [`jobs`] says what the engine is asked. The rest decides when, and keeps the answers.

mod computer;
mod jobs;
mod reviews;
mod stock;

use std::sync::Arc;

use catchme_protocol::{Report, Review};
use quick_cache::sync::Cache;

pub use self::computer::{Computer, computer_id};
pub use self::jobs::within;
pub use self::stock::{FreshHouse, Stock};
use crate::base::rates::Rates;
use crate::base::workers::{Pool, Room, cores};
use crate::storage::Store;

const ROOM: Room = Room { per_client: 64, per_network: 256 };
const CACHED_REVIEWS: usize = 64;
const CACHED_REPORTS: usize = 512;

/// Reviews, analyses and reports.
pub struct Studies {
    store: Arc<Store>,
    rates: Arc<Rates>,
    pool: Pool,
    /// By game.
    reviews: Cache<String, Arc<Review>>,
    /// By the hash of the house's source.
    reports: Cache<[u8; 32], Report>,
}

impl Studies {
    pub fn new(store: Arc<Store>, rates: Arc<Rates>) -> Studies {
        Studies {
            store,
            rates,
            pool: Pool::new(cores(), ROOM),
            reviews: Cache::new(CACHED_REVIEWS),
            reports: Cache::new(CACHED_REPORTS),
        }
    }

    /// The workers, which puzzles share.
    pub fn pool(&self) -> &Pool {
        &self.pool
    }

    /// How many jobs are waiting or running.
    pub fn jobs(&self) -> usize {
        self.pool.jobs()
    }
}
