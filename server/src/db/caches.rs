//! A place for features' caches of stored data, so that a cache is at hand wherever the database is.
//!
//! A feature defines the cache's type, fills the cache and keeps it up to date. [`Db`] only holds
//! one value of each such type, for as long as the database is open.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::Arc;

use super::Db;
use crate::base::changes::Changes;
use crate::base::lock::Lock;

pub(super) type Caches = Lock<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>;

impl Db {
    /// Where to note a change that a socket may be watching for.
    pub fn changes(&self) -> Arc<Changes> {
        self.cache()
    }

    /// This database's cache of type `C`, which is made when it is first asked for.
    pub fn cache<C: Any + Default + Send + Sync>(&self) -> Arc<C> {
        let mut caches = self.caches.lock();
        let cache = caches.entry(TypeId::of::<C>()).or_insert_with(|| Arc::new(C::default()));
        cache.clone().downcast().expect("each cache is kept under its own type")
    }
}
