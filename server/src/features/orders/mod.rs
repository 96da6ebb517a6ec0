//! Orders: what the running server must still do about a change that is already stored.
//!
//! A ban, for example, is one row in the database, but the player's sockets and games are in memory. So
//! the ban's transaction also stores an [`Order`], which is cleared once it has been obeyed. That way
//! it survives a crash, and it reaches the server from an operator's command in another process.
//!
//! Obeying an order twice must do no harm, since a crash may come between obeying and clearing.
//!
//! Whatever happens to a player is the order [`PlayerChange`]. No feature tells another of such a change
//! directly: `app/player_changes.rs` takes it to every feature that shows players.

mod order;
mod sql;

use std::sync::{Arc, OnceLock, Weak};

use futures_util::future::BoxFuture;
use tokio::sync::Mutex;

pub use self::order::{EntrantName, Order, PlayerChange};
pub use self::sql::{StoredOrder, give};
use crate::base::error::{Code, Result};
use crate::db::Db;

/// Whoever puts orders into effect. That is the wiring, since an order can concern any feature.
pub trait Obey: Send + Sync {
    fn obey(&self, order: Order) -> BoxFuture<'_, Result<()>>;
}

pub struct Orders {
    db: Arc<Db>,
    /// This reference is weak because the wiring owns the features, which own `Orders`.
    obeyer: OnceLock<Weak<dyn Obey>>,
    /// Held by [`Orders::obey_all`], so that orders take effect in the sequence in which they were given.
    obeying_all: Mutex<()>,
}

impl Orders {
    pub fn new(db: Arc<Db>) -> Orders {
        Orders { db, obeyer: OnceLock::new(), obeying_all: Mutex::default() }
    }

    /// The wiring calls this once, when it has built every feature.
    pub fn set_obeyer(&self, obeyer: Weak<dyn Obey>) {
        assert!(self.obeyer.set(obeyer).is_ok(), "the obeyer was set twice");
    }

    /// Obeys every stored order, the oldest first. A chore does this regularly. A request does it after
    /// giving an order, so that the order has taken effect by the time of the answer.
    pub async fn obey_all(&self) {
        let _one_at_a_time = self.obeying_all.lock().await;
        // A failure to read has been logged, and the next call tries again.
        for stored in sql::list_orders(&self.db).await.unwrap_or_default() {
            self.obey_now(stored).await;
        }
    }

    /// Obeys one order, without waiting for older ones. That suits only an order whose place in the
    /// sequence does not matter, such as [`PlayerChange::Renamed`].
    ///
    /// An order that fails stays stored for [`Orders::obey_all`], and its cause is logged.
    pub async fn obey_now(&self, stored: StoredOrder) {
        if self.obey(stored.order).await.is_ok() {
            let _ = sql::clear_order(&self.db, stored.seq).await;
        }
    }

    /// Puts a change into effect at once, without storing it. That suits only a change that a restart
    /// would settle anyway, such as [`PlayerChange::SignedOut`]: after a crash, no socket is left open.
    pub async fn announce(&self, change: PlayerChange) {
        // A failure has been logged where it arose.
        let _ = self.obey(change.into()).await;
    }

    async fn obey(&self, order: Order) -> Result<()> {
        // There is no obeyer once the server has shut down.
        let obeyer = self.obeyer.get().and_then(Weak::upgrade).ok_or(Code::Internal)?;
        obeyer.obey(order).await
    }
}
