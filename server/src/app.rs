//! The parts of a running server.

use std::sync::Arc;

use catchme_engine::Level;

use crate::accounts::passwords::Passwords;
use crate::base::config::{Config, Waits};
use crate::base::error::Result;
use crate::base::metrics::Metrics;
use crate::base::rates::Rates;
use crate::base::workers::Crews;
use crate::delivery::ignores::Ignores;
use crate::lobby::{Feed, Lobbies, Pairing};
use crate::matches::{Registry, Seats};
use crate::storage::Store;
use crate::studies::{HousePool, Puzzles, Studies, computer_id};
use crate::web::socket::{Bundler, Hub};

/// Each part guards its own state.
pub struct App {
    pub config: Config,
    pub waits: Arc<Waits>,
    pub store: Store,
    pub hub: Hub,
    pub bundler: Bundler,
    pub matches: Registry,
    pub seats: Seats,
    pub lobbies: Lobbies,
    pub pairing: Pairing,
    pub feed: Feed,
    pub ignores: Ignores,
    pub crews: Crews,
    pub pool: HousePool,
    pub studies: Studies,
    pub puzzles: Puzzles,
    pub passwords: Passwords,
    pub rates: Rates,
    pub metrics: Metrics,
}

impl App {
    /// Stores what comes with the server, and loads what must be in memory.
    pub async fn load(config: Config, store: Store) -> Result<Arc<App>> {
        store.note_start().await?;
        store.add_builtin_houses().await?;
        store.add_computers(Level::all().map(|level| (computer_id(level), level.number()))).await?;
        Ok(Arc::new(App {
            waits: Arc::new(config.waits),
            hub: Hub::default(),
            bundler: Bundler::default(),
            matches: Registry::default(),
            seats: Seats::default(),
            lobbies: Lobbies::new(store.lobbies().await?),
            pairing: Pairing::default(),
            feed: Feed::default(),
            ignores: Ignores::new(store.ignores().await?),
            crews: Crews::default(),
            pool: HousePool::default(),
            studies: Studies::default(),
            puzzles: Puzzles::default(),
            passwords: Passwords::new(config.rate_limits),
            rates: Rates::new(config.rate_limits),
            metrics: Metrics::default(),
            config,
            store,
        }))
    }
}
