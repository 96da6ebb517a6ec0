//! Asking for a house and an opening, and the answer.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use catchme_protocol::{HouseSize, ServerMessage};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::sql::stock::FreshHouseRow;
use super::stock::FreshHouse;
use crate::base::error::Result;
use crate::base::ids;
use crate::features::engine::HouseKind;
use crate::game::house::StoredHouse;
use crate::game::terms::Opening;

/// What a game's house and opening should be.
pub enum SetupRequest {
    FreshHouse { size: HouseSize, head_start: bool },
    StoredHouse { house: Arc<StoredHouse>, opening: OpeningChoice },
}

/// How the opening in a stored house is chosen.
pub enum OpeningChoice {
    Given(Opening),
    /// A head start, which is waited for if the house has none yet. If the engine finds none, the
    /// request fails.
    HeadStart,
    /// The same, but if the engine finds none, the game is played from the beginning.
    HeadStartIfPossible,
    /// A head start only if that needs no wait.
    HeadStartIfReady {
        otherwise: Opening,
    },
}

/// The answer to a [`SetupRequest`].
pub enum Readiness {
    Ready(Setup),
    Pending(PendingSetup),
}

impl Readiness {
    /// For a caller who has nobody to tell about a wait, and no reason to call it off.
    pub async fn wait(self) -> Result<Setup> {
        match self {
            Readiness::Ready(setup) => Ok(setup),
            Readiness::Pending(pending) => pending.await,
        }
    }
}

/// A setup that waits for the engine. Dropping it gives up its place in the queue.
pub struct PendingSetup {
    /// How many others were in the queue first, if the wait is for a fresh house.
    ahead: Option<u32>,
    setup: BoxFuture<'static, Result<Setup>>,
}

impl PendingSetup {
    pub(super) fn new(ahead: Option<u32>, setup: BoxFuture<'static, Result<Setup>>) -> Self {
        PendingSetup { ahead, setup }
    }

    /// What to tell the players who are waiting. A wait for a head start alone is not announced.
    pub fn notice(&self) -> Option<ServerMessage> {
        self.ahead.map(|ahead| ServerMessage::WaitingForHouse { ahead })
    }
}

impl Future for PendingSetup {
    type Output = Result<Setup>;

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<Result<Setup>> {
        self.setup.poll_unpin(cx)
    }
}

/// The house and the opening of a game that is about to start.
///
/// A fresh house is not among the stored houses yet. Store [its row](Setup::fresh_house_row) in the
/// transaction that first refers to the house, and then call [`Setup::mark_used`]. If a setup is
/// dropped without that, its fresh house goes back to the stock.
pub struct Setup {
    pub house: Arc<StoredHouse>,
    pub opening: Opening,
    fresh: Option<Box<FreshHouse>>,
}

impl Setup {
    pub fn in_stored_house(house: Arc<StoredHouse>, opening: Opening) -> Setup {
        Setup { house, opening, fresh: None }
    }

    pub(super) fn in_fresh_house(fresh: FreshHouse, kind: HouseKind) -> Setup {
        let house = Arc::new(StoredHouse {
            id: ids::new_id().into(),
            plan: fresh.plan().clone(),
            closed: false,
            authored: false,
        });
        // A house from the stock may have a head start though none was asked for.
        let walls = if kind.head_start { fresh.head_start().to_vec() } else { Vec::new() };
        Setup { house, opening: Opening::head_start(walls), fresh: Some(Box::new(fresh)) }
    }

    pub fn is_house_fresh(&self) -> bool {
        self.fresh.is_some()
    }

    /// What must be stored, if the house is a fresh one.
    pub fn fresh_house_row(&self) -> Option<FreshHouseRow> {
        let stock_seq = self.fresh.as_ref()?.stock_seq();
        Some(FreshHouseRow { house: self.house.clone(), stock_seq })
    }

    /// The game or the round has been stored, so its house must not go back to the stock.
    pub fn mark_used(self) {
        if let Some(fresh) = self.fresh {
            fresh.mark_used();
        }
    }
}
