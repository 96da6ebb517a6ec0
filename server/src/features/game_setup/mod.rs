//! What a game begins with: its house and its opening, which together are its [`Setup`].
//!
//! Lobbies, quick pairing, rematches and tournaments all get theirs from [`Setups::request`]. That
//! is the only way to a *fresh house*, which is a generated one that nobody has seen, and to a *head
//! start*, which is an opening that the engine has found to be even.
//!
//! A request fails with `bad_terms` if the house has no head start, and with `engine_busy` if the
//! queue for the engine is full.

mod head_starts;
mod routes;
mod setup;
mod sql;
mod stock;

use std::sync::Arc;

use catchme_protocol::{HouseId, WallId};
use futures_util::FutureExt;

use self::head_starts::HeadStarts;
pub use self::routes::routes;
pub use self::setup::{OpeningChoice, PendingSetup, Readiness, Setup, SetupRequest};
pub use self::sql::stock::FreshHouseRow;
use self::stock::Stock;
use crate::base::client::Client;
use crate::base::error::Result;
use crate::db::Db;
use crate::features::engine::{HouseKind, SearchPools};
use crate::features::houses;
use crate::game::house::StoredHouse;
use crate::game::terms::Opening;

pub struct Setups {
    db: Arc<Db>,
    stock: Arc<Stock>,
    head_starts: HeadStarts,
}

impl Setups {
    /// `stock_size` is how many medium houses to keep ready. With 0, nothing is prepared ahead.
    pub async fn load(db: Arc<Db>, pools: &SearchPools, stock_size: usize) -> Result<Setups> {
        let pool = pools.houses.clone();
        let stock = Arc::new(Stock::load(db.clone(), pool.clone(), stock_size).await?);
        let head_starts = HeadStarts::new(db.clone(), pool);
        if stock_size > 0 {
            for (id, _) in catchme_houses::all() {
                head_starts.plan_search(&id.into());
            }
        }
        Ok(Setups { db, stock, head_starts })
    }

    /// Gives the setup at once if it can, and otherwise the wait for it. This itself never waits for
    /// the engine.
    ///
    /// `clients` are those whom the game is for, and there must be at least one. A house from the
    /// stock counts against the first who may take one. A wait is in the name of the very first.
    pub async fn request(
        self: &Arc<Self>,
        request: SetupRequest,
        clients: &[&Client],
    ) -> Result<Readiness> {
        match request {
            SetupRequest::FreshHouse { size, head_start } => {
                Ok(self.request_fresh_house(HouseKind { size, head_start }, clients))
            }
            SetupRequest::StoredHouse { house, opening } => {
                let may_wait = matches!(
                    opening,
                    OpeningChoice::HeadStart | OpeningChoice::HeadStartIfPossible
                );
                if may_wait && self.head_starts.needs_search(&house.id).await? {
                    let setup = self.clone().wait_for_opening(house, opening, clients[0].clone());
                    return Ok(Readiness::Pending(PendingSetup::new(None, setup.boxed())));
                }
                Ok(Readiness::Ready(self.choose_opening(house, opening).await?))
            }
        }
    }

    /// Whether a game with a head start in this house can start without a wait. Refuses with
    /// `bad_terms` if the house is known to have no head start.
    pub async fn has_head_start(&self, house: &StoredHouse) -> Result<bool> {
        self.head_starts.has_any(&house.id).await
    }

    /// Waits until the house has a head start. Refuses with `bad_terms` if the engine finds none.
    pub async fn prepare_head_start(&self, house: &StoredHouse, client: &Client) -> Result<()> {
        self.head_starts.search_if_needed(house, client).await?;
        self.has_head_start(house).await?;
        Ok(())
    }

    /// How many fresh houses are ready.
    pub fn houses_in_stock(&self) -> usize {
        self.stock.len()
    }

    /// Prepares more houses and head starts. Call it once a tick.
    ///
    /// That takes CPU from live games, so less is prepared unless the server `is_quiet`.
    pub async fn refill(&self, is_quiet: bool) -> Result<()> {
        self.stock.refill(is_quiet).await?;
        self.head_starts.refill(is_quiet).await
    }

    /// Removes the stored head starts of houses that have been deleted.
    pub async fn forget_deleted_houses(&self) -> Result<()> {
        sql::head_starts::remove_for_deleted_houses(&self.db).await
    }

    fn request_fresh_house(&self, kind: HouseKind, clients: &[&Client]) -> Readiness {
        for client in clients {
            if let Some(fresh) = self.stock.take(kind, client) {
                return Readiness::Ready(Setup::in_fresh_house(fresh, kind));
            }
        }
        let ahead = self.stock.jobs_ahead_of(clients[0]);
        let generating = self.stock.generate_for(kind, clients[0]);
        let setup = async move { Ok(Setup::in_fresh_house(generating.await?, kind)) };
        Readiness::Pending(PendingSetup::new(Some(ahead), setup.boxed()))
    }

    async fn wait_for_opening(
        self: Arc<Self>,
        house: Arc<StoredHouse>,
        choice: OpeningChoice,
        client: Client,
    ) -> Result<Setup> {
        self.head_starts.search_if_needed(&house, &client).await?;
        // The house may have been renamed during the wait.
        let house = houses::find_house(&self.db, &house.id).await?;
        self.choose_opening(house, choice).await
    }

    async fn choose_opening(
        &self,
        house: Arc<StoredHouse>,
        choice: OpeningChoice,
    ) -> Result<Setup> {
        let fallback = match choice {
            OpeningChoice::Given(opening) => return Ok(Setup::in_stored_house(house, opening)),
            OpeningChoice::HeadStart => None,
            OpeningChoice::HeadStartIfPossible => Some(Opening::default()),
            OpeningChoice::HeadStartIfReady { otherwise } => Some(otherwise),
        };
        let head_start = self.head_starts.draw(&house.id).await?.map(Opening::head_start);
        let opening = head_start.or(fallback).ok_or_else(head_starts::none_found)?;
        Ok(Setup::in_stored_house(house, opening))
    }

    /// A head start for a game on one device, which the server will not see.
    async fn deal_head_start(
        self: &Arc<Self>,
        house_id: &HouseId,
        client: &Client,
    ) -> Result<Vec<WallId>> {
        let house = houses::find_house(&self.db, house_id).await?;
        let request = SetupRequest::StoredHouse { house, opening: OpeningChoice::HeadStart };
        let setup = self.request(request, &[client]).await?.wait().await?;
        Ok(setup.opening.walls)
    }
}
