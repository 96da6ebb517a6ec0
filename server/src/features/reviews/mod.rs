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
use crate::base::rates::Rates;
use crate::db::Db;
use crate::features::engine::{SearchPool, SearchPools};
use crate::features::houses::Houses;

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
        pools: &SearchPools,
    ) -> Reviews {
        Reviews {
            db,
            houses,
            rates,
            pool: pools.analyses.clone(),
            prover: pools.proofs.clone(),
            proofs: Lock::default(),
            lessons: Cache::new(CACHED_REVIEWS),
            reports: Cache::new(CACHED_REPORTS),
        }
    }
}
