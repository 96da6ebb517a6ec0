//! The engine at work in the server: always on a worker, behind a deadline, and in fair turns.
//!
//! [`jobs`] says what the engine is asked. The rest decides when, and keeps the answers.

mod analyses;
mod computer;
mod deals;
mod jobs;
mod lessons;
mod stock;

use std::sync::Arc;

use catchme_protocol::{Lesson, Report};
use quick_cache::sync::Cache;

pub use self::computer::{Computer, computer_id};
pub use self::jobs::within;
pub use self::lessons::Patience;
pub use self::stock::{FreshHouse, HouseKind, Stock};
use crate::base::lock::Lock;
use crate::base::rates::Rates;
use crate::base::workers::{Pool, Room, cores};
use crate::storage::Store;

const ROOM: Room = Room { per_client: 64, per_network: 256 };
const PROOFS: Room = Room { per_client: 16, per_network: 128 };
const CACHED_REVIEWS: usize = 64;
const CACHED_REPORTS: usize = 512;

/// Reviews, analyses and reports.
pub struct Studies {
    store: Arc<Store>,
    rates: Arc<Rates>,
    pool: Pool,
    /// One thread, for the reviews that a short search leaves unproved.
    prover: Pool,
    proofs: Lock<lessons::Proofs>,
    lessons: Cache<String, Arc<Lesson>>,
    /// By the hash of the house's source.
    reports: Cache<[u8; 32], Report>,
}

impl Studies {
    pub fn new(store: Arc<Store>, rates: Arc<Rates>) -> Studies {
        Studies {
            store,
            rates,
            pool: Pool::new(cores(), ROOM),
            prover: Pool::new(1, PROOFS),
            proofs: Lock::default(),
            lessons: Cache::new(CACHED_REVIEWS),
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
