//! The engine at work in the server: always on a thread of its own, behind a deadline, and in fair turns.
//!
//! [`jobs`] says what the engine is asked. [`pool`] runs that here or through [`workers`], whose
//! other end is [`worker`]. The rest decides when, and keeps the answers.

mod analyses;
mod checks;
mod computer;
mod deals;
mod jobs;
mod lessons;
mod pool;
mod stock;
mod wire;
mod worker;
mod workers;

use std::sync::Arc;

use catchme_protocol::{Report, Review};
use quick_cache::sync::Cache;

pub use self::computer::{Computer, computer_id};
pub use self::jobs::within;
pub use self::lessons::Patience;
use self::pool::SearchPool;
pub use self::stock::{FreshHouse, HouseKind, Stock};
use self::wire::Kind;
pub use self::worker::work;
pub use self::workers::Workers;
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
    pool: SearchPool,
    /// One thread of its own, for the reviews that a short search leaves unproved.
    prover: SearchPool,
    proofs: Lock<lessons::Proofs>,
    lessons: Cache<String, Arc<Review>>,
    /// By the hash of the house's source.
    reports: Cache<[u8; 32], Report>,
}

impl Studies {
    pub fn new(store: Arc<Store>, rates: Arc<Rates>, workers: &Arc<Workers>) -> Studies {
        Studies {
            store,
            rates,
            pool: SearchPool::new(Kind::Studies, cores(), ROOM, workers),
            prover: SearchPool::new(Kind::Proofs, 1, PROOFS, workers),
            proofs: Lock::default(),
            lessons: Cache::new(CACHED_REVIEWS),
            reports: Cache::new(CACHED_REPORTS),
        }
    }

    /// The threads, which puzzles share.
    pub fn pool(&self) -> &Pool {
        &self.pool.turns
    }

    /// How many jobs are waiting or running.
    pub fn jobs(&self) -> usize {
        self.pool.turns.jobs()
    }
}
