//! Whose turn it is in a pool.
//!
//! The next job is that of the address which has used the least time lately, and within that
//! address, of the player who has. So a client who asks for much waits behind everybody else.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use crate::base::client::{Client, Network};
use crate::base::error::{Code, Result};

/// Time that was used counts half as much after this long.
const HALF_LIFE: Duration = Duration::from_secs(30);
/// Below this many seconds, a client's use is forgotten.
const NEGLIGIBLE_S: f64 = 0.001;

/// How many jobs may wait.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub per_client: usize,
    pub per_network: usize,
}

/// How busy a pool is, as one client sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Load {
    pub threads: usize,
    /// The client's jobs that are waiting or running.
    pub own_jobs: usize,
    /// How many other clients have such a job.
    pub others: usize,
}

pub(super) struct Queue {
    threads: usize,
    room: Room,
    /// Oldest first.
    waiting: Vec<Waiting>,
    running: Vec<Running>,
    by_network: Usage<Network>,
    by_client: Usage<Client>,
    last_id: u64,
}

struct Waiting {
    id: u64,
    client: Client,
    call: oneshot::Sender<()>,
}

struct Running {
    id: u64,
    client: Client,
    /// Time before this has been charged.
    since: Instant,
}

impl Queue {
    pub fn new(threads: usize, room: Room) -> Queue {
        Queue {
            threads,
            room,
            waiting: Vec::new(),
            running: Vec::new(),
            by_network: Usage::new(),
            by_client: Usage::new(),
            last_id: 0,
        }
    }

    /// Returns the job's id, and a channel that tells when it may start.
    pub fn join(&mut self, client: &Client, now: Instant) -> Result<(u64, oneshot::Receiver<()>)> {
        let neighbours = || self.waiting.iter().filter(|job| job.client.network == client.network);
        if neighbours().count() >= self.room.per_network
            || neighbours().filter(|job| job.client == *client).count() >= self.room.per_client
        {
            return Err(Code::EngineBusy.into());
        }
        let (call, called) = oneshot::channel();
        self.last_id += 1;
        self.waiting.push(Waiting { id: self.last_id, client: client.clone(), call });
        self.charge(now);
        self.start_next(now);
        Ok((self.last_id, called))
    }

    /// The job has finished, or is no longer wanted.
    pub fn leave(&mut self, id: u64, now: Instant) {
        self.charge(now);
        self.waiting.retain(|job| job.id != id);
        self.running.retain(|job| job.id != id);
        self.start_next(now);
    }

    pub fn jobs(&self) -> usize {
        self.waiting.len() + self.running.len()
    }

    pub fn load(&self, client: &Client) -> Load {
        let waiting = self.waiting.iter().map(|job| &job.client);
        let clients = waiting.chain(self.running.iter().map(|job| &job.client));
        let (own, others): (Vec<_>, Vec<_>) = clients.partition(|&owner| owner == client);
        Load {
            threads: self.threads,
            own_jobs: own.len(),
            others: HashSet::<_>::from_iter(others).len(),
        }
    }

    fn charge(&mut self, now: Instant) {
        self.by_network.fade(now);
        self.by_client.fade(now);
        for job in &mut self.running {
            let used = now.saturating_duration_since(std::mem::replace(&mut job.since, now));
            self.by_network.add(&job.client.network, used);
            self.by_client.add(&job.client, used);
        }
    }

    fn start_next(&mut self, now: Instant) {
        while let Some(index) = self.next() {
            let Waiting { id, client, call } = self.waiting.remove(index);
            self.running.push(Running { id, client, since: now });
            let _ = call.send(());
        }
    }

    fn next(&self) -> Option<usize> {
        let used = |job: &Waiting| {
            [self.by_network.seconds(&job.client.network), self.by_client.seconds(&job.client)]
        };
        let ready = self.waiting.iter().enumerate().filter(|(_, job)| self.may_start(&job.client));
        let ranked = ready.map(|(index, job)| (used(job), index));
        ranked.reduce(|best, other| if other < best { other } else { best }).map(|best| best.1)
    }

    /// A job cannot be interrupted, and may take seconds. So there is a spare thread for a player
    /// who has nothing running, and a second one for an address that has nothing running.
    fn may_start(&self, client: &Client) -> bool {
        let new_player = self.running.iter().all(|job| job.client != *client);
        let new_address = self.running.iter().all(|job| job.client.network != client.network);
        self.running.len() < self.threads + usize::from(new_player) + usize::from(new_address)
    }
}

/// Seconds of a thread's time that each has used, fading with age.
struct Usage<K> {
    seconds: HashMap<K, f64>,
    faded_at: Option<Instant>,
}

impl<K: Clone + Eq + Hash> Usage<K> {
    fn new() -> Self {
        Usage { seconds: HashMap::new(), faded_at: None }
    }

    fn seconds(&self, key: &K) -> f64 {
        self.seconds.get(key).copied().unwrap_or_default()
    }

    fn add(&mut self, key: &K, used: Duration) {
        *self.seconds.entry(key.clone()).or_default() += used.as_secs_f64();
    }

    /// Fades in steps of a second or more, since it visits every entry.
    fn fade(&mut self, now: Instant) {
        let age = now.saturating_duration_since(*self.faded_at.get_or_insert(now));
        if age >= Duration::from_secs(1) {
            let kept = 0.5_f64.powf(age.div_duration_f64(HALF_LIFE));
            self.seconds.values_mut().for_each(|seconds| *seconds *= kept);
            self.seconds.retain(|_, seconds| *seconds > NEGLIGIBLE_S);
            self.faded_at = Some(now);
        }
    }
}
