//! Head starts in houses that players choose. A few are kept for each house that has had one, and
//! for the built-in ones. They come round again until new ones take their place, so only a house's
//! very first is waited for.

use std::collections::VecDeque;
use std::sync::Arc;

use catchme_protocol::{HouseId, WallId};
use quick_cache::sync::Cache;
use rand::seq::SliceRandom;
use serde_json::json;

use super::sql;
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::base::lock::Lock;
use crate::db::Db;
use crate::features::engine::{FindHeadStart, SearchPool, SearchTurn};
use crate::features::houses;
use crate::game::house::StoredHouse;

/// For each house: how many are kept, and how many of them should be new to everybody.
const KEPT: usize = 16;
const UNSEEN: usize = 3;
const CACHED_HOUSES: usize = 1024;
const WAITING_HOUSES: usize = 256;

pub struct Deals {
    db: Arc<Db>,
    pool: SearchPool,
    /// By house.
    decks: Cache<String, Arc<Lock<Deck>>>,
    /// The houses that may be short of unseen deals.
    waiting: Lock<VecDeque<HouseId>>,
}

struct Deck {
    /// The next to be drawn comes first.
    openings: VecDeque<Vec<WallId>>,
    /// How many of them, from the first, have not been drawn.
    unseen: usize,
    /// Whether the engine has looked for one in vain.
    is_hopeless: bool,
}

impl Deals {
    /// `ahead` are the houses to deal in before anybody asks.
    pub fn new(db: Arc<Db>, pool: SearchPool, ahead: VecDeque<HouseId>) -> Deals {
        Deals { db, pool, decks: Cache::new(CACHED_HOUSES), waiting: Lock::new(ahead) }
    }

    /// Whether [`Deals::prepare`] would return at once.
    pub async fn is_prepared(&self, house: &StoredHouse) -> Result<bool> {
        let deck = self.deck(&house.id).await?;
        let deck = deck.lock();
        if deck.is_hopeless { Err(none_found()) } else { Ok(!deck.openings.is_empty()) }
    }

    /// Waits until the house has a head start. Refuses with `bad_terms` if none can be found.
    pub async fn prepare(&self, house: &StoredHouse, client: &Client) -> Result<()> {
        if !self.is_prepared(house).await? {
            let turn = self.pool.turn(client).await?;
            // Somebody ahead in the queue may have asked for the same.
            if !self.is_prepared(house).await? && !self.add(house, turn).await? {
                return Err(none_found());
            }
        }
        Ok(())
    }

    /// The house's next head start. Refuses with `bad_terms` if it has none yet.
    pub async fn draw(&self, house: &StoredHouse) -> Result<Vec<WallId>> {
        let deck = self.deck(&house.id).await?;
        let mut waiting = self.waiting.lock();
        if waiting.len() < WAITING_HOUSES && !waiting.contains(&house.id) {
            waiting.push_back(house.id.clone());
        }
        let mut deck = deck.lock();
        let opening = deck.openings.pop_front().ok_or_else(none_found)?;
        deck.unseen = deck.unseen.saturating_sub(1);
        Ok(deck.openings.push_back_mut(opening).clone())
    }

    /// Deals once in the next house that is short. Unless the server `is_quiet`, that is only a
    /// house whose deals have all been seen.
    pub async fn refill(&self, is_quiet: bool) -> Result<()> {
        let Some(id) = self.waiting.lock().pop_front() else { return Ok(()) };
        let (house, deck) = (houses::find_house(&self.db, &id).await?, self.deck(&id).await?);
        let (unseen, is_hopeless) = {
            let deck = deck.lock();
            (deck.unseen, deck.is_hopeless)
        };
        if unseen >= UNSEEN || is_hopeless || house.closed {
            return Ok(());
        }
        let must_wait = !is_quiet && unseen > 0 || self.pool.load(&Client::SERVER).others > 0;
        if must_wait || self.add(&house, self.pool.turn(&Client::SERVER).await?).await? {
            self.waiting.lock().push_back(id);
        }
        Ok(())
    }

    /// False if the engine finds nothing new.
    async fn add(&self, house: &StoredHouse, turn: SearchTurn) -> Result<bool> {
        let found =
            turn.run(FindHeadStart { house: house.plan.clone(), seed: rand::random() }).await?;
        let deck = self.deck(&house.id).await?;
        let (opening, replaced) = {
            let mut deck = deck.lock();
            deck.is_hopeless = found.is_none() && deck.openings.is_empty();
            let Some(opening) = found else { return Ok(false) };
            // In a small house there are few to find.
            deck.unseen += 1;
            if deck.openings.contains(&opening) {
                return Ok(true);
            }
            deck.openings.push_front(opening.clone());
            let is_full = deck.openings.len() > KEPT;
            (opening, deck.openings.pop_back_if(|_| is_full))
        };
        sql::deals::add_deal(&self.db, house.id.clone(), &opening, replaced).await.map(|()| true)
    }

    async fn deck(&self, house_id: &str) -> Result<Arc<Lock<Deck>>> {
        let load = async {
            let mut openings = sql::deals::deals(&self.db, house_id).await?;
            openings.shuffle(&mut rand::rng());
            let unseen = openings.len().min(UNSEEN);
            Ok(Arc::new(Lock::new(Deck { openings: openings.into(), unseen, is_hopeless: false })))
        };
        self.decks.get_or_insert_async(house_id, load).await
    }
}

fn none_found() -> Error {
    Code::BadTerms.with(json!({"why": "no_head_start"}))
}
