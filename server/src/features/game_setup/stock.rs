//! Fresh houses. A stock of them is generated ahead and stored, so that it survives a restart, and
//! each is then dealt a head start. Whoever finds none there waits their turn for one to be generated.

use std::collections::HashMap;
use std::future::ready;
use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{HouseId, HouseSize, PlayerId, WallId};
use catchme_rules::House;
use futures_util::{StreamExt, TryStreamExt, stream};

use super::deals::Deals;
use super::sql;
use crate::base::client::Client;
use crate::base::error::Result;
use crate::base::ids;
use crate::base::lock::Lock;
use crate::base::rates::Rate;
use crate::db::Db;
use crate::features::engine::{
    FindHeadStart, GenerateHouse, GeneratedHouse, HouseKind, SearchPool, SearchPools,
};
use crate::features::games::Fresh;
use crate::features::houses;
use crate::game::house::StoredHouse;

/// A player can take this many houses at once, and then one for every pause. For any more they
/// wait in the queue, so that nobody empties the stock alone.
const TAKEN_AT_ONCE: u32 = 4;
const PAUSE_BETWEEN_TAKES: Duration = Duration::from_secs(15);

pub struct Stock {
    /// For houses that are not fresh.
    pub deals: Deals,
    db: Arc<Db>,
    pool: SearchPool,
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
    /// Empty until it has been dealt.
    opening: Vec<WallId>,
}

/// A house for a game that is about to start. It goes back to the stock unless it is
/// [used](FreshHouse::used).
pub struct FreshHouse {
    pub house: Arc<StoredHouse>,
    /// Its head start. It may have one though none was asked for.
    pub opening: Vec<WallId>,
    size: HouseSize,
    seq: Option<i64>,
    stock: Option<Arc<Stock>>,
}

impl Stock {
    pub async fn load(db: Arc<Db>, pools: &SearchPools, wanted: usize) -> Result<Stock> {
        let mut shelves = HashMap::<_, Vec<_>>::new();
        for (seq, size, source, opening) in sql::stock::stock(&db).await? {
            let plan = House::read(source.as_bytes(), None)?.house;
            shelves.entry(size).or_default().push(Stocked { seq: Some(seq), plan, opening });
        }
        let takes = Rate::new(true, TAKEN_AT_ONCE, PAUSE_BETWEEN_TAKES);
        let pool = pools.houses.clone();
        let built_in = catchme_houses::all().filter(|_| wanted > 0).map(|(id, _)| id.into());
        Ok(Stock {
            deals: Deals::new(db.clone(), pool.clone(), built_in.collect()),
            db,
            pool,
            wanted,
            shelves: Lock::new(shelves),
            takes,
        })
    }

    pub fn len(&self) -> usize {
        self.shelves.lock().values().map(Vec::len).sum()
    }

    /// A house that is ready now, if there is one for this client.
    pub fn take(self: &Arc<Self>, kind: HouseKind, client: &Client) -> Option<FreshHouse> {
        let mut shelves = self.shelves.lock();
        let shelf = shelves.get_mut(&kind.size)?;
        let fitting = shelf.iter().rposition(|it| it.opening.is_empty() != kind.head_start);
        let place = fitting.or(shelf.len().checked_sub(1).filter(|_| !kind.head_start))?;
        let may_take = client.player.iter().all(|id| self.takes.check(id).is_ok());
        may_take.then(|| self.hand_out(kind.size, shelf.remove(place)))
    }

    /// Joins the queue for a house to be generated. Dropping the future leaves it.
    pub fn order(
        self: &Arc<Self>,
        kind: HouseKind,
        client: &Client,
    ) -> (u32, impl Future<Output = Result<FreshHouse>> + use<>) {
        let restocking = self.pool.load(&Client::SERVER).own_jobs.min(1);
        let ahead = self.pool.load(client).others.saturating_sub(restocking);
        let (stock, turn) = (self.clone(), self.pool.turn(client));
        let generating = async move {
            let job = GenerateHouse { kind, seed: rand::random() };
            let GeneratedHouse { plan, opening } = turn.await?.run(job).await?;
            Ok(stock.hand_out(kind.size, Stocked { seq: None, plan, opening }))
        };
        (ahead as u32, generating)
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
        batch.map(Ok).try_for_each_concurrent(load().threads, |(_, size)| self.add(size)).await?;
        self.deal(is_quiet).await?;
        self.deals.refill(is_quiet).await
    }

    async fn add(&self, size: HouseSize) -> Result<()> {
        let job =
            GenerateHouse { kind: HouseKind { size, head_start: false }, seed: rand::random() };
        let GeneratedHouse { plan, opening } = self.pool.run(&Client::SERVER, job).await?;
        let seq = Some(sql::stock::add_to_stock(&self.db, size, plan.source().to_owned()).await?);
        self.shelves.lock().entry(size).or_default().push(Stocked { seq, plan, opening });
        Ok(())
    }

    /// Deals one house its head start, unless people are waiting in the queue. A house that has none
    /// to find is thrown out.
    async fn deal(&self, is_quiet: bool) -> Result<()> {
        let is_free = self.pool.load(&Client::SERVER).others == 0;
        let Some((size, seq, house)) = self.next_to_deal(is_quiet).filter(|_| is_free) else {
            return Ok(());
        };
        let found =
            self.pool.run(&Client::SERVER, FindHeadStart { house, seed: rand::random() }).await?;
        let is_it = |it: &Stocked| it.seq == seq;
        let Some(opening) = found else {
            self.shelves.lock().entry(size).or_default().retain(|it| !is_it(it));
            return sql::stock::remove_from_stock(&self.db, seq).await;
        };
        if let Some(stocked) =
            self.shelves.lock().entry(size).or_default().iter_mut().find(|it| is_it(it))
        {
            stocked.opening.clone_from(&opening);
        }
        sql::stock::set_stock_opening(&self.db, seq, &opening).await
    }

    /// One of the size that has the fewest head starts. A busy server deals only a quarter of each.
    fn next_to_deal(&self, is_quiet: bool) -> Option<(HouseSize, Option<i64>, House)> {
        let shelves = self.shelves.lock();
        let candidates = shelves.iter().filter_map(|(&size, shelf)| {
            let dealt = shelf.iter().filter(|it| !it.opening.is_empty()).count();
            let next = shelf.iter().find(|it| it.opening.is_empty() && it.seq.is_some())?;
            (is_quiet || dealt < shelf.len().div_ceil(4)).then_some((dealt, size, next))
        });
        let (_, size, next) = candidates.min_by_key(|it| (it.0, it.1 != HouseSize::Medium))?;
        Some((size, next.seq, next.plan.clone()))
    }

    fn room_for(&self, size: HouseSize) -> usize {
        let wanted = if size == HouseSize::Medium { self.wanted } else { self.wanted.div_ceil(8) };
        wanted.saturating_sub(self.shelves.lock().get(&size).map_or(0, Vec::len))
    }

    fn hand_out(self: &Arc<Self>, size: HouseSize, stocked: Stocked) -> FreshHouse {
        let Stocked { seq, plan, opening } = stocked;
        let house =
            Arc::new(StoredHouse { id: ids::fresh().into(), plan, closed: false, authored: false });
        FreshHouse { house, opening, size, seq, stock: Some(self.clone()) }
    }

    /// A head start in a stored house. If the house has none yet, this waits for the engine to find some.
    pub async fn head_start_in(&self, id: &HouseId, client: &Client) -> Result<Vec<WallId>> {
        let house = houses::find_house(&self.db, id).await?;
        self.deals.prepare(&house, client).await?;
        self.deals.draw(&house).await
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
            let (plan, opening) = (self.house.plan.clone(), std::mem::take(&mut self.opening));
            let stocked = Stocked { seq: self.seq, plan, opening };
            stock.shelves.lock().entry(self.size).or_default().push(stocked);
        }
    }
}
