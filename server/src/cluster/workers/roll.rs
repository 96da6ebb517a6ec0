//! Which workers are there, and so how many threads each pool may borrow.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Instant;

use futures_util::StreamExt;

use super::Workers;
use crate::base::pools::Pool;
use crate::cluster::broker::{Version, beats};
use crate::cluster::job_wire::{HELLO, Hello, Introduction, Kind};

#[derive(Default)]
pub struct Roll {
    pub pools: Vec<(Kind, Pool)>,
    /// By id.
    present: HashMap<u64, Present>,
}

struct Present {
    threads: BTreeMap<String, u16>,
    heard_at: Instant,
}

impl Workers {
    /// Counts the workers in and out, for as long as it runs.
    pub async fn keep_roll(self: Arc<Self>) {
        let Some(broker) = &self.broker else { return };
        let (mut hellos, mut beats) = (broker.subscribe(HELLO).await, beats());
        loop {
            tokio::select! {
                Some(message) = hellos.next() => {
                    if let Ok(hello) = serde_json::from_slice(&message.payload) {
                        self.roll.lock().hear(hello);
                    }
                    // A worker of another version learns from this that it must go.
                    if let Some(worker) = message.reply {
                        broker.send(worker, &Introduction { version: Version::own() }).await;
                    }
                }
                _ = beats.tick() => self.roll.lock().retain(|_, worker| {
                    broker.is_connected() && worker.heard_at.elapsed() < self.timeout
                }),
            }
        }
    }
}

impl Roll {
    pub fn len(&self) -> usize {
        self.present.len()
    }

    pub fn threads(&self, kind: Kind) -> usize {
        let lent = self.present.values().filter_map(|worker| worker.threads.get(kind.name()));
        lent.copied().map(usize::from).sum()
    }

    fn hear(&mut self, Hello { version, id, threads }: Hello) {
        if let Err(sentence) = version.check("worker", &Version::own()) {
            tracing::warn!("{sentence}");
        } else if threads.is_empty() {
            self.retain(|other, _| other != id);
        } else if self.present.insert(id, Present { threads, heard_at: Instant::now() }).is_none() {
            tracing::info!(workers = self.len(), "a worker has come");
            self.lend();
        }
    }

    fn retain(&mut self, stays: impl Fn(u64, &Present) -> bool) {
        let before = self.len();
        self.present.retain(|&id, worker| stays(id, worker));
        if self.len() < before {
            tracing::info!(workers = self.len(), "a worker has gone");
            self.lend();
        }
    }

    fn lend(&self) {
        for (kind, pool) in &self.pools {
            pool.set_borrowed(self.threads(*kind));
        }
    }
}
