//! What the engine says to people: reviews of games, analyses of positions and reports on houses.
//!
//! None is given about a sealed house. A house can be sealed while a request waits, so the seal is
//! checked again after each wait.

mod analyses;
mod game_reviews;
mod routes;
mod sql;

use std::collections::HashMap;
use std::sync::Arc;

use catchme_protocol::{PlayerId, Report, Review};
use catchme_rules::House;
use quick_cache::sync::Cache;
use tokio::sync::watch;

pub use self::game_reviews::IfUnproved;
use self::game_reviews::ReviewKey;
pub use self::routes::routes;
pub use self::sql::delete_review;
use crate::base::client::Client;
use crate::base::error::Result;
use crate::base::lock::Lock;
use crate::base::rates::Rates;
use crate::db::Db;
use crate::features::engine::{SearchPool, SearchPools, SearchTurn};
use crate::features::houses::{self, Houses};

const CACHED_REVIEWS: usize = 64;
const CACHED_REPORTS: usize = 512;

pub struct Reviews {
    db: Arc<Db>,
    houses: Arc<Houses>,
    rates: Arc<Rates>,
    /// For the searches that a reader waits for.
    quick_pool: SearchPool,
    /// For the reviews that a quick search leaves unproved, and for deep analyses.
    proof_pool: SearchPool,
    /// For those of them whose proofs may take minutes.
    long_proof_pool: SearchPool,
    /// The proofs that are waiting or running. Dropping a sender stops its proof, and wakes the
    /// readers who wait for it.
    proofs: Lock<HashMap<ReviewKey, watch::Sender<()>>>,
    reviews: Cache<ReviewKey, Arc<Review>>,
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
            quick_pool: pools.analyses.clone(),
            proof_pool: pools.proofs.clone(),
            long_proof_pool: pools.long_proofs.clone(),
            proofs: Lock::default(),
            reviews: Cache::new(CACHED_REVIEWS),
            reports: Cache::new(CACHED_REPORTS),
        }
    }

    /// Waits for a thread, and then checks that the house has not been sealed meanwhile. See
    /// [`houses::check_unsealed`] for `player`.
    async fn turn_if_unsealed(
        &self,
        client: &Client,
        house: &House,
        player: Option<&PlayerId>,
    ) -> Result<SearchTurn> {
        let turn = self.quick_pool.turn(client).await?;
        houses::check_unsealed(&self.db, house, player).await?;
        Ok(turn)
    }
}
