//! Whose turn it is in a pool.
//!
//! The next job comes from the address that has used the least time lately. Among that address's
//! players, it again goes to the one who has used the least. So a client who asks for much waits
//! behind everybody else. The same order holds for threads that are borrowed from other machines.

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

/// How many jobs may wait in a pool, for one client and for one address.
#[derive(Clone, Copy, Debug)]
pub struct QueueLimits {
    pub per_client: usize,
    pub per_network: usize,
}

/// Whose threads a job can run on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AllowedThreads {
    Own,
    /// The job takes a borrowed thread if one is free, which leaves this machine's to the matches.
    OwnOrBorrowed,
}

/// Whose thread a job has been given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thread {
    Own,
    Borrowed,
}

/// How busy a pool is, as one client sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Load {
    /// The pool's threads, including borrowed ones.
    pub threads: usize,
    /// The client's jobs that are waiting or running.
    pub own_jobs: usize,
    /// How many other clients have such a job.
    pub others: usize,
}

/// Tells a job when it may start, and where.
pub(super) type StartSignal = oneshot::Receiver<Thread>;

pub(super) struct Queue {
    threads: usize,
    borrowed: usize,
    limits: QueueLimits,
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
    allowed: AllowedThreads,
    /// False if the job has had a turn already, and another machine failed to do it.
    is_new: bool,
    call: oneshot::Sender<Thread>,
}

struct Running {
    id: u64,
    client: Client,
    thread: Thread,
    /// The job's time until this moment has been charged to its client already.
    since: Instant,
}

impl Queue {
    pub fn new(threads: usize, limits: QueueLimits) -> Queue {
        Queue {
            threads,
            borrowed: 0,
            limits,
            waiting: Vec::new(),
            running: Vec::new(),
            by_network: Usage::new(),
            by_client: Usage::new(),
            last_id: 0,
        }
    }

    /// Adds a job. Returns its id, and the channel on which it is told to start.
    pub fn join(
        &mut self,
        client: &Client,
        allowed: AllowedThreads,
        now: Instant,
    ) -> Result<(u64, StartSignal)> {
        if !self.has_room(client) {
            return Err(Code::EngineBusy.into());
        }
        let (call, called) = oneshot::channel();
        self.last_id += 1;
        let id = self.last_id;
        self.waiting.push(Waiting { id, client: client.clone(), allowed, is_new: true, call });
        self.charge(now);
        self.start_next(now);
        Ok((id, called))
    }

    /// Whether one more of the client's jobs may wait. Everybody without a token at an address is
    /// one client, which may be a whole class, so that client gets half of the address's limit. A
    /// client with nothing waiting gets in even beyond the address's limit, so that a few
    /// neighbours cannot shut them out.
    fn has_room(&self, client: &Client) -> bool {
        let neighbours = || self.waiting.iter().filter(|job| job.client.network == client.network);
        let own = neighbours().filter(|job| job.client == *client).count();
        let QueueLimits { mut per_client, mut per_network } = self.limits;
        if client.player.is_none() {
            per_client = per_client.max(per_network / 2);
        }
        if own == 0 {
            per_network = per_network.saturating_mul(2);
        }
        own < per_client && neighbours().count() < per_network
    }

    /// A running job gives its thread up, and waits for another ahead of all new jobs.
    pub fn rejoin(&mut self, id: u64, allowed: AllowedThreads, now: Instant) -> StartSignal {
        self.charge(now);
        let (call, called) = oneshot::channel();
        if let Some(index) = self.running.iter().position(|job| job.id == id) {
            let client = self.running.remove(index).client;
            self.waiting.push(Waiting { id, client, allowed, is_new: false, call });
        }
        self.start_next(now);
        called
    }

    pub fn set_borrowed(&mut self, threads: usize, now: Instant) {
        self.borrowed = threads;
        self.charge(now);
        self.start_next(now);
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
            threads: self.threads + self.borrowed,
            own_jobs: own.len(),
            others: HashSet::<_>::from_iter(others).len(),
        }
    }

    /// Adds the time that the running jobs have taken since the last call to their clients' use.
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
        while let Some((index, thread)) = self.next() {
            let Waiting { id, client, call, .. } = self.waiting.remove(index);
            self.running.push(Running { id, client, thread, since: now });
            let _ = call.send(thread);
        }
    }

    /// The index of the waiting job that is to start now, and where it will run.
    fn next(&self) -> Option<(usize, Thread)> {
        let away = self.running.iter().filter(|job| job.thread == Thread::Borrowed).count();
        let thread = |job: &Waiting| match job.allowed {
            AllowedThreads::OwnOrBorrowed if away < self.borrowed => Some(Thread::Borrowed),
            _ => self.has_thread(&job.client, self.running.len() - away).then_some(Thread::Own),
        };
        let rank = |Waiting { client, is_new, .. }: &Waiting| {
            (*is_new, self.by_network.seconds(&client.network), self.by_client.seconds(client))
        };
        let mut next = None;
        let mut best_rank = None;
        for (index, job) in self.waiting.iter().enumerate() {
            let Some(thread) = thread(job) else { continue };
            // The lowest rank wins, and of equal ranks the oldest job.
            let rank = rank(job);
            if best_rank.is_none_or(|best| rank < best) {
                best_rank = Some(rank);
                next = Some((index, thread));
            }
        }
        next
    }

    /// Whether the client's job may start on this machine, where `busy` jobs are running. A job
    /// cannot be interrupted, and may take seconds. So beyond the pool's threads there is one spare
    /// for a player who has nothing running, and a second for an address that has nothing running.
    fn has_thread(&self, client: &Client, busy: usize) -> bool {
        let new_player = || self.running.iter().all(|job| job.client != *client);
        let new_address = || self.running.iter().all(|job| job.client.network != client.network);
        match busy.checked_sub(self.threads) {
            None => true,
            Some(0) => new_player(),
            Some(1) => new_address(),
            Some(_) => false,
        }
    }
}

/// How many seconds of a thread's time each client or address has used. Older use counts for less.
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

    /// Makes old use count for less. This visits every entry, so it is done at most once a second.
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
