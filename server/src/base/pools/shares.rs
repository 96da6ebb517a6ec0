//! Bounds on how much one client has under way at once. Beyond them, that client waits.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::base::client::{Client, Network};
use crate::base::lock::Lock;

/// Lets each client have a few pieces of work under way, and each address a few more. A client who
/// asks for more waits behind their own work. So the queues that everybody shares, such as the one
/// for reading the database, stay short. Where the client is not known yet, another key `K` stands
/// in for it.
pub struct Shares<K = Client> {
    clients: KeyedSemaphore<K>,
    networks: KeyedSemaphore<Network>,
}

/// The right to have one piece of work under way. Dropping it gives that up.
pub struct Share<K: Hash + Eq = Client> {
    _permits: (KeyedPermit<K>, KeyedPermit<Network>),
}

impl<K: Hash + Eq + Clone> Shares<K> {
    pub fn new(per_client: usize, per_network: usize) -> Self {
        Shares {
            clients: KeyedSemaphore::new(per_client),
            networks: KeyedSemaphore::new(per_network),
        }
    }

    pub async fn take_as(&self, key: K, network: Network) -> Share<K> {
        let own = self.clients.take(key).await;
        Share { _permits: (own, self.networks.take(network).await) }
    }
}

impl Shares {
    pub async fn take(&self, client: &Client) -> Share {
        self.take_as(client.clone(), client.network).await
    }

    /// How many shares the client holds or waits for.
    pub fn wanted_by(&self, client: &Client) -> usize {
        self.clients.lines.lock().get(client).map_or(0, |line| line.length)
    }
}

/// A semaphore for each key. All have the same number of permits, which are given in the order of
/// asking.
pub struct KeyedSemaphore<K> {
    each: usize,
    lines: Arc<Lock<HashMap<K, Line>>>,
}

struct Line {
    free: Arc<Semaphore>,
    /// How many hold a permit or wait for one. When none does, the entry is removed.
    length: usize,
}

/// Dropping this frees the permit.
pub struct KeyedPermit<K: Hash + Eq> {
    key: K,
    lines: Arc<Lock<HashMap<K, Line>>>,
    permit: Option<OwnedSemaphorePermit>,
}

impl<K: Hash + Eq + Clone> KeyedSemaphore<K> {
    pub fn new(each: usize) -> Self {
        KeyedSemaphore { each, lines: Arc::new(Lock::new(HashMap::new())) }
    }

    pub async fn take(&self, key: K) -> KeyedPermit<K> {
        let free = {
            let mut lines = self.lines.lock();
            let empty = || Line { free: Arc::new(Semaphore::new(self.each)), length: 0 };
            let line = lines.entry(key.clone()).or_insert_with(empty);
            line.length += 1;
            line.free.clone()
        };
        // This is made before the wait, so that a caller who gives up is taken off the count too.
        let mut place = KeyedPermit { key, lines: self.lines.clone(), permit: None };
        place.permit = free.acquire_owned().await.ok();
        place
    }
}

impl<K: Hash + Eq> Drop for KeyedPermit<K> {
    fn drop(&mut self) {
        let mut lines = self.lines.lock();
        if let Some(line) = lines.get_mut(&self.key) {
            line.length -= 1;
            if line.length == 0 {
                lines.remove(&self.key);
            }
        }
    }
}
