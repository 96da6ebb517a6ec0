//! The workers as the core sees them: who is there, and how one is given a job.

mod asking;
mod roster;

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use serde_json::value::RawValue;

use self::roster::Roster;
use super::wire::{HELLO_SUBJECT, Introduction};
use crate::base::config::Config;
use crate::base::lock::Lock;
use crate::base::pools::Pool;
use crate::cluster::broker::{Broker, Version, beats};
use crate::features::engine::{EncodedJob, JobKind, WorkerFailure, Workers};

/// The engine's [`Workers`], reached through the broker.
pub struct RemoteWorkers {
    /// Without a broker, there are never any workers.
    broker: Option<Broker>,
    /// For how long a worker may be silent.
    timeout: Duration,
    roster: Lock<Roster>,
}

impl RemoteWorkers {
    pub fn new(broker: Option<Broker>, config: &Config) -> RemoteWorkers {
        let timeout = config.nats.as_ref().map(|nats| nats.timeout).unwrap_or_default();
        RemoteWorkers { broker, timeout, roster: Lock::default() }
    }

    /// How many workers take jobs.
    pub fn len(&self) -> usize {
        self.roster.lock().len()
    }

    /// How many of the computer's moves the workers can search at once.
    pub fn threads(&self) -> usize {
        self.roster.lock().threads(JobKind::Moves)
    }

    /// Answers the workers' hellos, and counts workers in and out, for as long as it runs.
    pub async fn keep_roster(self: Arc<Self>) {
        let Some(broker) = &self.broker else { return };
        let mut hellos = broker.subscribe(HELLO_SUBJECT).await;
        let mut beats = beats();
        loop {
            tokio::select! {
                Some(message) = hellos.next() => {
                    if let Ok(hello) = serde_json::from_slice(&message.payload) {
                        self.roster.lock().note_hello(hello);
                    }
                    // A worker of another version learns from this that it must go.
                    if let Some(worker) = message.reply {
                        broker.send(worker, &Introduction { version: Version::own() }).await;
                    }
                }
                _ = beats.tick() => {
                    // Without the broker, no worker can be reached.
                    let allowed = if broker.is_connected() { self.timeout } else { Duration::ZERO };
                    self.roster.lock().forget_silent_for(allowed);
                }
            }
        }
    }
}

impl Workers for RemoteWorkers {
    fn lend_threads_to(&self, kind: JobKind, pool: Pool) {
        self.roster.lock().add_pool(kind, pool);
    }

    fn ask(
        &self,
        kind: JobKind,
        job: EncodedJob,
    ) -> BoxFuture<'_, Result<Box<RawValue>, WorkerFailure>> {
        Box::pin(async move {
            let broker = self.broker.as_ref().ok_or(WorkerFailure::NotTaken)?;
            asking::ask(broker, kind, job, self.timeout).await
        })
    }
}
