//! Bounds on how much one client has under way at once. Beyond them, that client waits.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::base::client::{Client, Network};
use crate::base::lock::Lock;

/// A few places for each client, within a few more for each address. Whoever asks for much queues
/// behind themselves, so the queues that everybody shares, such as the one for reads, stay short.
/// Where the client is not yet known, another key `K` stands for it.
pub struct Shares<K = Client> {
    clients: Places<K>,
    networks: Places<Network>,
}

/// Dropping it frees its places.
pub struct Share<K: Hash + Eq = Client> {
    _places: (Place<K>, Place<Network>),
}

impl<K: Hash + Eq + Clone> Shares<K> {
    pub fn new(per_client: usize, per_network: usize) -> Self {
        Shares { clients: Places::new(per_client), networks: Places::new(per_network) }
    }

    pub async fn take_as(&self, key: K, network: Network) -> Share<K> {
        let own = self.clients.take(key).await;
        Share { _places: (own, self.networks.take(network).await) }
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

/// The same number of places for each key, given in the order of asking.
pub struct Places<K> {
    each: usize,
    lines: Arc<Lock<HashMap<K, Line>>>,
}

struct Line {
    free: Arc<Semaphore>,
    /// Those who hold a place or wait for one. At nought, the line is forgotten.
    length: usize,
}

/// Dropping it frees the place.
pub struct Place<K: Hash + Eq> {
    key: K,
    lines: Arc<Lock<HashMap<K, Line>>>,
    permit: Option<OwnedSemaphorePermit>,
}

impl<K: Hash + Eq + Clone> Places<K> {
    pub fn new(each: usize) -> Self {
        Places { each, lines: Arc::new(Lock::new(HashMap::new())) }
    }

    pub async fn take(&self, key: K) -> Place<K> {
        let free = {
            let mut lines = self.lines.lock();
            let empty = || Line { free: Arc::new(Semaphore::new(self.each)), length: 0 };
            let line = lines.entry(key.clone()).or_insert_with(empty);
            line.length += 1;
            line.free.clone()
        };
        // It is made before the wait, so that whoever gives up leaves the line too.
        let mut place = Place { key, lines: self.lines.clone(), permit: None };
        place.permit = free.acquire_owned().await.ok();
        place
    }
}

impl<K: Hash + Eq> Drop for Place<K> {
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
