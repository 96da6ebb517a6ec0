//! Orders: what the running server must still do about a change that is already stored.
//!
//! A ban, for example, is one row in the database, but the player's sockets and games are in memory. So
//! the ban's transaction also stores an [`Order`], which is cleared once it has been obeyed. That way
//! it survives a crash, and it reaches the server from an operator's command in another process.
//!
//! Obeying an order twice must do no harm, since a crash may come between obeying and clearing.

mod order;
mod sql;

use std::sync::{Arc, OnceLock, Weak};

use futures_util::future::BoxFuture;
use tokio::sync::Mutex;

pub use self::order::Order;
pub use self::sql::give;
use crate::base::error::Result;
use crate::db::Db;

/// Whoever puts orders into effect. That is the wiring, since an order can concern any feature.
pub trait Obey: Send + Sync {
    fn obey(&self, order: Order) -> BoxFuture<'_, Result<()>>;
}

pub struct Orders {
    db: Arc<Db>,
    /// It is weak because the wiring owns the features, which own this.
    obeyer: OnceLock<Weak<dyn Obey>>,
    /// Held while orders are being obeyed, so that they take effect in the order in which they were given.
    obeying: Mutex<()>,
}

impl Orders {
    pub fn new(db: Arc<Db>) -> Orders {
        Orders { db, obeyer: OnceLock::new(), obeying: Mutex::default() }
    }

    /// The wiring calls this once, when it has built every feature.
    pub fn set_obeyer(&self, obeyer: Weak<dyn Obey>) {
        assert!(self.obeyer.set(obeyer).is_ok(), "the obeyer was set twice");
    }

    /// Obeys every stored order. Call it after storing one, so that the order has taken effect by the
    /// time of the answer. An order that fails stays for the next call, and its cause is logged.
    pub async fn obey_all(&self) {
        let _one_at_a_time = self.obeying.lock().await;
        let Some(obeyer) = self.obeyer.get().and_then(Weak::upgrade) else {
            return;
        };
        for (seq, order) in sql::orders(&self.db).await.unwrap_or_default() {
            if obeyer.obey(order).await.is_ok() {
                let _ = sql::clear_order(&self.db, seq).await;
            }
        }
    }
}
