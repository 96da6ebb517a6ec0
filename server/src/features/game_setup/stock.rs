//! The stock of fresh houses.
//!
//! Houses are generated ahead, and stored so that they survive a restart. Each is later given a head
//! start. Whoever finds no house in stock waits their turn for one to be generated.

use std::collections::HashMap;
use std::future::ready;
use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{HouseSize, PlayerId, WallId};
use catchme_rules::House;
use futures_util::{StreamExt, TryStreamExt, stream};

use super::sql;
use crate::base::client::Client;
use crate::base::error::Result;
use crate::base::lock::Lock;
use crate::base::pools::Load;
use crate::base::rates::Rate;
use crate::db::Db;
use crate::features::engine::{
    FindHeadStart, GenerateHouse, GeneratedHouse, HouseKind, SearchPool,
};

/// A player can take this many houses at once, and then one more after each pause. For any others
/// they wait in the queue, so that nobody empties the stock alone.
const TAKEN_AT_ONCE: u32 = 4;
const PAUSE_BETWEEN_TAKES: Duration = Duration::from_secs(15);
/// For this many medium houses, one small and one large house are kept.
const MEDIUM_HOUSES_PER_OTHER: usize = 8;

pub struct Stock {
    db: Arc<Db>,
    pool: SearchPool,
    medium_houses_wanted: usize,
    shelves: Lock<HashMap<HouseSize, Vec<StockedHouse>>>,
    takes: Rate<PlayerId>,
}

/// A house that has no id yet, so nobody can have studied it.
#[derive(Clone)]
pub struct StockedHouse {
    /// Its row in the table `stock`. A house that was generated for somebody who was waiting has none.
    pub seq: Option<i64>,
    pub size: HouseSize,
    pub plan: House,
    /// Empty until the engine has found one.
    pub head_start: Vec<WallId>,
}

impl StockedHouse {
    fn has_head_start(&self) -> bool {
        !self.head_start.is_empty()
    }
}

/// A house that has been taken for a game. Dropping it puts the house back, unless it was used.
pub struct FreshHouse {
    house: StockedHouse,
    /// `None` once the house has been used.
    return_to: Option<Arc<Stock>>,
}

impl FreshHouse {
    pub fn plan(&self) -> &House {
        &self.house.plan
    }

    pub fn head_start(&self) -> &[WallId] {
        &self.house.head_start
    }

    pub fn stock_seq(&self) -> Option<i64> {
        self.house.seq
    }

    pub fn mark_used(mut self) {
        self.return_to = None;
    }
}

impl Drop for FreshHouse {
    fn drop(&mut self) {
        let Some(stock) = &self.return_to else { return };
        let is_stored = self.house.seq.is_some();
        if is_stored || stock.missing(self.house.size) > 0 {
            stock.shelve(self.house.clone());
        }
    }
}

impl Stock {
    pub async fn load(db: Arc<Db>, pool: SearchPool, medium_houses_wanted: usize) -> Result<Stock> {
        let stored = sql::stock::read_all(&db).await?;
        let takes = Rate::new(true, TAKEN_AT_ONCE, PAUSE_BETWEEN_TAKES);
        let stock = Stock { db, pool, medium_houses_wanted, shelves: Lock::default(), takes };
        for house in stored {
            stock.shelve(house);
        }
        Ok(stock)
    }

    pub fn len(&self) -> usize {
        self.shelves.lock().values().map(Vec::len).sum()
    }

    /// A house that is ready now, if there is one and this client may take it.
    pub fn take(self: &Arc<Self>, kind: HouseKind, client: &Client) -> Option<FreshHouse> {
        let mut shelves = self.shelves.lock();
        let shelf = shelves.get_mut(&kind.size)?;
        let index = match shelf.iter().rposition(|house| house.has_head_start() == kind.head_start)
        {
            Some(index) => index,
            None if kind.head_start => return None,
            // A house that has a head start can also be played without it.
            None => shelf.len().checked_sub(1)?,
        };
        if let Some(player) = &client.player {
            self.takes.check(player).ok()?;
        }
        Some(FreshHouse { house: shelf.remove(index), return_to: Some(self.clone()) })
    }

    /// How many jobs of other people the engine has before it. Refilling the stock does not count.
    pub fn jobs_ahead_of(&self, client: &Client) -> u32 {
        let refilling = self.own_load().own_jobs.min(1);
        self.pool.load(client).others.saturating_sub(refilling) as u32
    }

    /// Joins the queue for a house to be generated. Dropping the future leaves the queue.
    pub fn generate_for(
        self: &Arc<Self>,
        kind: HouseKind,
        client: &Client,
    ) -> impl Future<Output = Result<FreshHouse>> + use<> {
        let stock = self.clone();
        let turn = self.pool.turn(client);
        async move {
            let job = GenerateHouse { kind, seed: rand::random() };
            let GeneratedHouse { plan, opening } = turn.await?.run(job).await?;
            let house = StockedHouse { seq: None, size: kind.size, plan, head_start: opening };
            Ok(FreshHouse { house, return_to: Some(stock) })
        }
    }

    /// Generates some of the missing houses, and then finds one house its head start.
    pub async fn refill(&self, is_quiet: bool) -> Result<()> {
        self.takes.forget_idle();
        // While people wait in the queue, only one house is generated in each tick.
        let sizes = stream::iter(self.sizes_to_generate(is_quiet))
            .enumerate()
            .take_while(|&(begun, _)| ready(begun == 0 || self.own_load().others == 0));
        let threads = self.own_load().threads;
        sizes.map(Ok).try_for_each_concurrent(threads, |(_, size)| self.generate(size)).await?;
        if self.own_load().others == 0 {
            self.find_head_start(is_quiet).await?;
        }
        Ok(())
    }

    /// The size of each house to generate in this tick.
    ///
    /// The first half of the medium houses is urgent. The rest of the stock is made up only while the
    /// server is quiet, with one house for each thread in a tick.
    fn sizes_to_generate(&self, is_quiet: bool) -> Vec<HouseSize> {
        let urgent = self.missing(HouseSize::Medium).saturating_sub(self.medium_houses_wanted / 2);
        let count = if urgent == 0 && is_quiet { self.own_load().threads } else { urgent };
        let mut sizes = Vec::new();
        for size in [HouseSize::Medium, HouseSize::Small, HouseSize::Large] {
            sizes.extend(std::iter::repeat_n(size, self.missing(size)));
        }
        sizes.truncate(count);
        sizes
    }

    async fn generate(&self, size: HouseSize) -> Result<()> {
        let job =
            GenerateHouse { kind: HouseKind { size, head_start: false }, seed: rand::random() };
        let GeneratedHouse { plan, opening } = self.pool.run(&Client::SERVER, job).await?;
        let seq = sql::stock::add(&self.db, size, plan.source().to_owned()).await?;
        self.shelve(StockedHouse { seq: Some(seq), size, plan, head_start: opening });
        Ok(())
    }

    /// Gives one house its head start. A house in which the engine finds none is thrown out.
    async fn find_head_start(&self, is_quiet: bool) -> Result<()> {
        let Some(StockedHouse { seq: Some(seq), size, plan, .. }) =
            self.next_without_head_start(is_quiet)
        else {
            return Ok(());
        };
        let job = FindHeadStart { house: plan, seed: rand::random() };
        let Some(head_start) = self.pool.run(&Client::SERVER, job).await? else {
            self.shelves.lock().entry(size).or_default().retain(|house| house.seq != Some(seq));
            return sql::stock::remove(&self.db, seq).await;
        };
        // The house may have been taken meanwhile, and is then not found.
        for house in self.shelves.lock().entry(size).or_default() {
            if house.seq == Some(seq) {
                house.head_start.clone_from(&head_start);
            }
        }
        sql::stock::set_head_start(&self.db, seq, &head_start).await
    }

    /// A stored house of the size that has the fewest head starts, with medium ones first among
    /// equals. Unless the server is quiet, a quarter of each size with a head start is enough.
    fn next_without_head_start(&self, is_quiet: bool) -> Option<StockedHouse> {
        let shelves = self.shelves.lock();
        let mut candidates = Vec::new();
        for shelf in shelves.values() {
            let head_starts = shelf.iter().filter(|house| house.has_head_start()).count();
            let needs_more = is_quiet || head_starts < shelf.len().div_ceil(4);
            let next = shelf.iter().find(|house| !house.has_head_start() && house.seq.is_some());
            if needs_more && let Some(house) = next {
                candidates.push((head_starts, house));
            }
        }
        candidates
            .sort_by_key(|(head_starts, house)| (*head_starts, house.size != HouseSize::Medium));
        candidates.first().map(|&(_, house)| house.clone())
    }

    /// How many houses of that size the stock is short of.
    fn missing(&self, size: HouseSize) -> usize {
        let wanted = match size {
            HouseSize::Medium => self.medium_houses_wanted,
            _ => self.medium_houses_wanted.div_ceil(MEDIUM_HOUSES_PER_OTHER),
        };
        wanted.saturating_sub(self.shelves.lock().get(&size).map_or(0, Vec::len))
    }

    fn shelve(&self, house: StockedHouse) {
        self.shelves.lock().entry(house.size).or_default().push(house);
    }

    /// The engine's queue as the server's own jobs see it, so its `others` are people.
    fn own_load(&self) -> Load {
        self.pool.load(&Client::SERVER)
    }
}
