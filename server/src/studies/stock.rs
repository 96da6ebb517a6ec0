//! Fresh houses. A stock of them is generated ahead and stored, so that it survives a restart.
//! Whoever finds none there waits their turn for one to be generated.

use std::collections::HashMap;
use std::future::ready;
use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{HouseQueue, HouseSize};
use catchme_rules::House;
use futures_util::{StreamExt, TryStreamExt, stream};

use super::jobs::Generate;
use crate::base::client::Client;
use crate::base::error::Result;
use crate::base::ids::{self, PlayerId};
use crate::base::lock::Lock;
use crate::base::rates::Rate;
use crate::base::workers::{Pool, Room};
use crate::game::house::StoredHouse;
use crate::storage::{Fresh, Store};

/// A whole school may ask from one address.
const ROOM: Room = Room { per_client: 64, per_network: 2048 };
/// A player can take this many houses at once, and then one for every pause. For any more they
/// wait in the queue, so that nobody empties the stock alone.
const TAKEN_AT_ONCE: u32 = 4;
const PAUSE_BETWEEN_TAKES: Duration = Duration::from_secs(15);

pub struct Stock {
    store: Arc<Store>,
    pool: Pool,
    /// How many medium houses to keep.
    wanted: usize,
    shelves: Lock<HashMap<HouseSize, Vec<Stocked>>>,
    takes: Rate<PlayerId>,
}

/// A house that has no id yet, so nobody can have studied it.
struct Stocked {
    /// `None` if it was generated for a game that did not start, and so was never stored.
    seq: Option<i64>,
    plan: House,
}

/// A house for a game that is about to start. It goes back to the stock unless it is
/// [used](FreshHouse::used).
pub struct FreshHouse {
    pub house: Arc<StoredHouse>,
    size: HouseSize,
    seq: Option<i64>,
    stock: Option<Arc<Stock>>,
}

impl Stock {
    pub async fn load(store: Arc<Store>, threads: usize, wanted: usize) -> Result<Stock> {
        let mut shelves = HashMap::<_, Vec<_>>::new();
        for (seq, size, source) in store.stock().await? {
            let plan = House::read(source.as_bytes(), None)?.house;
            shelves.entry(size).or_default().push(Stocked { seq: Some(seq), plan });
        }
        let takes = Rate::new(true, TAKEN_AT_ONCE, PAUSE_BETWEEN_TAKES);
        Ok(Stock {
            store,
            pool: Pool::new(threads, ROOM),
            wanted,
            shelves: Lock::new(shelves),
            takes,
        })
    }

    pub fn len(&self) -> usize {
        self.shelves.lock().values().map(Vec::len).sum()
    }

    /// A house that is ready now, if there is one for this client.
    pub fn take(self: &Arc<Self>, size: HouseSize, client: &Client) -> Option<FreshHouse> {
        let mut shelves = self.shelves.lock();
        let may_take = |_: &mut _| client.player.iter().all(|id| self.takes.check(id).is_ok());
        let stocked = shelves.get_mut(&size)?.pop_if(may_take)?;
        Some(self.hand_out(size, stocked))
    }

    /// Joins the queue for a house to be generated. Dropping the future leaves it.
    pub fn order(
        self: &Arc<Self>,
        size: HouseSize,
        client: &Client,
    ) -> (HouseQueue, impl Future<Output = Result<FreshHouse>> + use<>) {
        let restocking = self.pool.load(&Client::SERVER).own_jobs.min(1);
        let ahead = self.pool.load(client).others.saturating_sub(restocking);
        let (stock, turn) = (self.clone(), self.pool.turn(client));
        let generating = async move {
            let plan = turn.await?.run(Generate { size, seed: rand::random() }).await?;
            Ok(stock.hand_out(size, Stocked { seq: None, plan }))
        };
        (HouseQueue::new(ahead as u32), generating)
    }

    /// Adds to the stock. Call it once a round.
    ///
    /// Generating takes CPU from live games. So unless the server `is_quiet`, only half of the
    /// medium houses are made up, and while people wait in the queue, only one in each round.
    pub async fn refill(&self, is_quiet: bool) -> Result<()> {
        self.takes.forget_idle();
        let load = || self.pool.load(&Client::SERVER);
        let urgent = self.room_for(HouseSize::Medium).saturating_sub(self.wanted / 2);
        let count = if urgent == 0 && is_quiet { load().threads } else { urgent };
        let sizes = [HouseSize::Medium, HouseSize::Small, HouseSize::Large].into_iter();
        let missing = sizes.flat_map(|size| std::iter::repeat_n(size, self.room_for(size)));
        let missing: Vec<_> = missing.take(count).enumerate().collect();
        let batch =
            stream::iter(missing).take_while(|&(made, _)| ready(made == 0 || load().others == 0));
        batch.map(Ok).try_for_each_concurrent(load().threads, |(_, size)| self.add(size)).await
    }

    async fn add(&self, size: HouseSize) -> Result<()> {
        let plan = self.pool.run(&Client::SERVER, Generate { size, seed: rand::random() }).await?;
        let seq = Some(self.store.add_to_stock(size, plan.source().to_owned()).await?);
        self.shelves.lock().entry(size).or_default().push(Stocked { seq, plan });
        Ok(())
    }

    fn room_for(&self, size: HouseSize) -> usize {
        let wanted = if size == HouseSize::Medium { self.wanted } else { self.wanted.div_ceil(8) };
        wanted.saturating_sub(self.shelves.lock().get(&size).map_or(0, Vec::len))
    }

    fn hand_out(self: &Arc<Self>, size: HouseSize, Stocked { seq, plan }: Stocked) -> FreshHouse {
        let house =
            Arc::new(StoredHouse { id: ids::fresh(), plan, closed: false, authored: false });
        FreshHouse { house, size, seq, stock: Some(self.clone()) }
    }
}

impl FreshHouse {
    /// What storage needs in order to move it out of the stock.
    pub fn row(&self) -> Fresh {
        Fresh { stock_seq: self.seq }
    }

    /// Its game has been stored.
    pub fn used(mut self) {
        self.stock = None;
    }
}

impl Drop for FreshHouse {
    fn drop(&mut self) {
        let is_kept = |stock: &Arc<Stock>| self.seq.is_some() || stock.room_for(self.size) > 0;
        if let Some(stock) = self.stock.take().filter(is_kept) {
            let stocked = Stocked { seq: self.seq, plan: self.house.plan.clone() };
            stock.shelves.lock().entry(self.size).or_default().push(stocked);
        }
    }
}
