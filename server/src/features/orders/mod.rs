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

    /// Stores an order for the next [`Orders::obey_all`]. An order with much to do leaves the rest in this
    /// way, so that neither its request nor other orders wait for all of it.
    pub async fn leave_for_later(&self, order: impl Into<Order>) -> Result<()> {
        let order = order.into();
        self.db.write(|tx| give(tx, order)).await?;
        Ok(())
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

#[cfg(test)]
mod tests {
    use std::future::pending;

    use tokio::sync::mpsc;

    use super::*;
    use crate::base::config::Config;
    use crate::db::{Access, Backups};

    /// Says which orders it is given, and never finishes with a ban.
    struct StuckOnBans(mpsc::UnboundedSender<Order>);

    impl Obey for StuckOnBans {
        fn obey(&self, order: Order) -> BoxFuture<'_, Result<()>> {
            let is_ban = matches!(order, Order::Player(PlayerChange::Banned { .. }));
            self.0.send(order).unwrap();
            if is_ban { Box::pin(pending()) } else { Box::pin(async { Ok(()) }) }
        }
    }

    #[tokio::test]
    async fn renaming_and_signing_out_do_not_wait_for_a_slow_order() {
        let folder = tempfile::tempdir().unwrap();
        let config = Config::new(folder.path().join("catchme.db"));
        let backups = Backups::new(&config.db, &config.backups);
        let (db, _lock) = Db::open(&config.db, Access::Server, &backups).await.unwrap();
        let db = Arc::new(db);
        let (sender, mut obeyed) = mpsc::unbounded_channel();
        let obeyer: Arc<dyn Obey> = Arc::new(StuckOnBans(sender));
        let orders = Arc::new(Orders::new(db.clone()));
        orders.set_obeyer(Arc::downgrade(&obeyer));
        let store = async |change: PlayerChange| db.write(|tx| give(tx, change)).await.unwrap();

        let ban = PlayerChange::Banned { player_id: "fox".into() };
        store(ban.clone()).await;
        let stuck = orders.clone();
        tokio::spawn(async move { stuck.obey_all().await });
        assert_eq!(obeyed.recv().await, Some(ban.clone().into()));

        let renaming = PlayerChange::Renamed { player_id: "ann".into() };
        let sign_out = PlayerChange::SignedOut { player_id: "ann".into(), token: None };
        orders.obey_now(store(renaming.clone()).await).await;
        orders.announce(sign_out.clone()).await;
        assert_eq!(obeyed.try_recv(), Ok(renaming.into()));
        assert_eq!(obeyed.try_recv(), Ok(sign_out.into()));

        let still_stored = sql::list_orders(&db).await.unwrap();
        assert_eq!(
            Vec::from_iter(still_stored.into_iter().map(|stored| stored.order)),
            [ban.into()]
        );
    }
}
