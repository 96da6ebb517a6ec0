//! Head starts in stored houses.
//!
//! A few are kept for each built-in house, and for each house that somebody has wanted one in. They
//! are drawn in turn, like cards from a deck, while the engine adds new ones in the background. So
//! only a house's very first head start is waited for.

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

const KEPT_PER_HOUSE: usize = 16;
/// How many of a house's head starts should be new to everybody.
const UNSEEN_PER_HOUSE: usize = 3;
const CACHED_DECKS: usize = 1024;
const MOST_PLANNED_SEARCHES: usize = 256;

pub struct HeadStarts {
    db: Arc<Db>,
    pool: SearchPool,
    decks: Cache<HouseId, Arc<Lock<Deck>>>,
    /// The houses that may be short of unseen head starts.
    planned_searches: Lock<VecDeque<HouseId>>,
}

/// One house's head starts.
struct Deck {
    /// The next to be drawn comes first.
    head_starts: VecDeque<Vec<WallId>>,
    /// How many of them, from the first, have not been drawn.
    unseen: usize,
    /// Whether the deck is empty, and the engine has searched the house in vain.
    is_hopeless: bool,
}

/// The refusal for a house in which the engine finds no head start.
pub fn none_found() -> Error {
    Code::BadTerms.with(json!({"why": "no_head_start"}))
}

impl HeadStarts {
    pub fn new(db: Arc<Db>, pool: SearchPool) -> HeadStarts {
        HeadStarts { db, pool, decks: Cache::new(CACHED_DECKS), planned_searches: Lock::default() }
    }

    /// Whether the house has a head start. Refuses if the engine has searched it in vain.
    pub async fn has_any(&self, house_id: &HouseId) -> Result<bool> {
        let deck = self.deck(house_id).await?;
        let deck = deck.lock();
        if deck.is_hopeless { Err(none_found()) } else { Ok(!deck.head_starts.is_empty()) }
    }

    /// Whether the engine has yet to look for the house's first head start.
    pub async fn needs_search(&self, house_id: &HouseId) -> Result<bool> {
        let deck = self.deck(house_id).await?;
        let deck = deck.lock();
        Ok(deck.head_starts.is_empty() && !deck.is_hopeless)
    }

    /// Waits for the engine to look for the house's first head start, unless it has done so.
    pub async fn search_if_needed(&self, house: &StoredHouse, client: &Client) -> Result<()> {
        if !self.needs_search(&house.id).await? {
            return Ok(());
        }
        let turn = self.pool.turn(client).await?;
        // Somebody ahead in the queue may have asked for the same house.
        if self.needs_search(&house.id).await? {
            self.search(house, turn).await?;
        }
        Ok(())
    }

    /// The house's next head start, if it has any.
    pub async fn draw(&self, house_id: &HouseId) -> Result<Option<Vec<WallId>>> {
        let deck = self.deck(house_id).await?;
        self.plan_search(house_id);
        let mut deck = deck.lock();
        let Some(head_start) = deck.head_starts.pop_front() else { return Ok(None) };
        deck.unseen = deck.unseen.saturating_sub(1);
        deck.head_starts.push_back(head_start.clone());
        Ok(Some(head_start))
    }

    /// Has [`HeadStarts::refill`] look at the house.
    pub fn plan_search(&self, house_id: &HouseId) {
        let mut planned = self.planned_searches.lock();
        if planned.len() < MOST_PLANNED_SEARCHES && !planned.contains(house_id) {
            planned.push_back(house_id.clone());
        }
    }

    /// Searches once in the next house that is short of unseen head starts. Unless the server
    /// `is_quiet`, a house must have run out of them altogether.
    pub async fn refill(&self, is_quiet: bool) -> Result<()> {
        let Some(house_id) = self.planned_searches.lock().pop_front() else { return Ok(()) };
        let house = houses::find_house(&self.db, &house_id).await?;
        let deck = self.deck(&house_id).await?;
        let Deck { unseen, is_hopeless, .. } = *deck.lock();
        if unseen >= UNSEEN_PER_HOUSE || is_hopeless || house.closed {
            return Ok(());
        }
        let are_people_waiting = self.pool.load(&Client::SERVER).others > 0;
        if (is_quiet || unseen == 0) && !are_people_waiting {
            let turn = self.pool.turn(&Client::SERVER).await?;
            if !self.search(&house, turn).await? {
                return Ok(());
            }
        }
        // The house may still be short.
        self.planned_searches.lock().push_back(house_id);
        Ok(())
    }

    /// Has the engine look for a head start, and keeps it. Returns whether one was found.
    async fn search(&self, house: &StoredHouse, turn: SearchTurn) -> Result<bool> {
        let found =
            turn.run(FindHeadStart { house: house.plan.clone(), seed: rand::random() }).await?;
        let deck = self.deck(&house.id).await?;
        let storing = {
            let mut deck = deck.lock();
            deck.is_hopeless = found.is_none() && deck.head_starts.is_empty();
            let Some(head_start) = found else { return Ok(false) };
            // One that is known already counts as unseen too. A small house has few to find, and
            // would otherwise be searched for ever.
            deck.unseen += 1;
            if deck.head_starts.contains(&head_start) {
                return Ok(true);
            }
            deck.head_starts.push_front(head_start.clone());
            let is_overfull = deck.head_starts.len() > KEPT_PER_HOUSE;
            let replaced = if is_overfull { deck.head_starts.pop_back() } else { None };
            sql::head_starts::add(&self.db, house.id.clone(), head_start, replaced)
        };
        storing.await?;
        Ok(true)
    }

    async fn deck(&self, house_id: &HouseId) -> Result<Arc<Lock<Deck>>> {
        let load = async {
            let mut head_starts = sql::head_starts::read_all(&self.db, house_id).await?;
            head_starts.shuffle(&mut rand::rng());
            let unseen = head_starts.len().min(UNSEEN_PER_HOUSE);
            let deck = Deck { head_starts: head_starts.into(), unseen, is_hopeless: false };
            Ok(Arc::new(Lock::new(deck)))
        };
        self.decks.get_or_insert_async(house_id, load).await
    }
}
