//! Which workers are there, and so how many threads each of the engine's pools may borrow.

use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

use crate::base::pools::Pool;
use crate::cluster::broker::Version;
use crate::cluster::workers::wire::{Hello, kind_name};
use crate::features::engine::JobKind;

#[derive(Default)]
pub struct Roster {
    /// The pools that are told whenever a worker comes or goes.
    pools: Vec<(JobKind, Pool)>,
    /// By the id in their hellos.
    workers: HashMap<u64, Worker>,
}

struct Worker {
    /// See [`Hello::threads`].
    threads: BTreeMap<String, u16>,
    heard_at: Instant,
}

impl Roster {
    pub fn len(&self) -> usize {
        self.workers.len()
    }

    /// How many threads all the workers together lend for that kind of job.
    pub fn threads(&self, kind: JobKind) -> usize {
        let lent = self.workers.values().filter_map(|worker| worker.threads.get(kind_name(kind)));
        lent.copied().map(usize::from).sum()
    }

    pub fn add_pool(&mut self, kind: JobKind, pool: Pool) {
        self.pools.push((kind, pool));
    }

    /// Counts the worker in, or out if it no longer lends any threads.
    pub fn note_hello(&mut self, Hello { version, id, threads }: Hello) {
        if let Err(sentence) = version.check("worker", &Version::own()) {
            tracing::warn!("{sentence}");
            return;
        }
        if threads.is_empty() {
            if self.workers.remove(&id).is_some() {
                self.note_departure();
            }
            return;
        }
        let is_new =
            self.workers.insert(id, Worker { threads, heard_at: Instant::now() }).is_none();
        if is_new {
            tracing::info!(workers = self.len(), "a worker has come");
            self.update_pools();
        }
    }

    /// Counts out each worker that has not been heard for that long.
    pub fn forget_silent_for(&mut self, silence: Duration) {
        let before = self.len();
        self.workers.retain(|_, worker| worker.heard_at.elapsed() < silence);
        if self.len() < before {
            self.note_departure();
        }
    }

    fn note_departure(&self) {
        tracing::info!(workers = self.len(), "a worker has gone");
        self.update_pools();
    }

    fn update_pools(&self) {
        for (kind, pool) in &self.pools {
            pool.set_borrowed(self.threads(*kind));
        }
    }
}
