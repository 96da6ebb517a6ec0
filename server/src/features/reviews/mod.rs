//! What the engine says to people: reviews of games, analyses of positions and reports on houses.

mod analyses;
mod lessons;
mod routes;
mod sql;

use std::sync::Arc;

use catchme_protocol::{Report, Review};
use quick_cache::sync::Cache;

pub use self::lessons::Patience;
pub use self::routes::routes;
use crate::base::lock::Lock;
use crate::base::pools::{Pool, Room, cores};
use crate::base::rates::Rates;
use crate::cluster::job_wire::Kind;
use crate::cluster::workers::Workers;
use crate::db::Db;
use crate::features::engine::SearchPool;
use crate::features::houses::Houses;

const ROOM: Room = Room { per_client: 64, per_network: 256 };
const PROOFS: Room = Room { per_client: 16, per_network: 128 };
const CACHED_REVIEWS: usize = 64;
const CACHED_REPORTS: usize = 512;

/// Reviews, analyses and reports.
pub struct Reviews {
    db: Arc<Db>,
    houses: Arc<Houses>,
    rates: Arc<Rates>,
    pool: SearchPool,
    /// One thread of its own, for the reviews that a short search leaves unproved.
    prover: SearchPool,
    proofs: Lock<lessons::Proofs>,
    lessons: Cache<String, Arc<Review>>,
    /// By the hash of the house's source.
    reports: Cache<[u8; 32], Report>,
}

impl Reviews {
    pub fn new(
        db: Arc<Db>,
        houses: Arc<Houses>,
        rates: Arc<Rates>,
        workers: &Arc<Workers>,
    ) -> Reviews {
        Reviews {
            db,
            houses,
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
