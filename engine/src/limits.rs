//! What a caller allows a search, and how a search keeps to it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Nodes between two looks at the clock: some tens of microseconds.
const NODES_PER_CHECK: u64 = 1024;

/// The most that one call may spend.
#[derive(Clone, Debug)]
pub struct Limits {
    /// When to give up.
    pub deadline: Option<Instant>,
    /// How many positions to visit, over all threads.
    pub nodes: Option<u64>,
    /// The most memory for the table of known positions. A small job takes less. Too little memory
    /// slows a search, and never makes it wrong. Each thread takes up to 512 KiB more of its own.
    pub memory_bytes: usize,
    /// Threads for the proofs of [`winner`](crate::winner), [`solve`](crate::solve), analyses and
    /// reviews. The rest use one.
    pub threads: usize,
    /// Keep a clone to watch or cancel the call from another thread.
    pub progress: Progress,
}

impl Default for Limits {
    /// No deadline, no node cap, 512 MiB and one thread.
    fn default() -> Limits {
        Limits {
            deadline: None,
            nodes: None,
            memory_bytes: 512 << 20,
            threads: 1,
            progress: Progress::default(),
        }
    }
}

impl Limits {
    /// The default limits, with a deadline `time` from now.
    pub fn within(time: Duration) -> Limits {
        Limits { deadline: Instant::now().checked_add(time), ..Limits::default() }
    }

    /// These limits, with at most `nodes` nodes.
    pub(crate) fn capped(&self, nodes: u64) -> Limits {
        Limits { nodes: Some(self.nodes.map_or(nodes, |cap| cap.min(nodes))), ..self.clone() }
    }
}

/// A handle on running searches. Clones share one count and one switch.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Counters>);

#[derive(Debug, Default)]
struct Counters {
    nodes: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    /// Stops every search that uses this handle, now or later, as a deadline would.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether [`Progress::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// The positions visited so far.
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }
}

/// A limit was reached before the answer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopped;

/// An answer, unless a limit came first.
pub(crate) type Searched<T> = Result<T, Stopped>;

/// Where a stretch of search must end.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    deadline: Option<Instant>,
    last_node: u64,
}

/// One thread's count of nodes against its limits.
pub(crate) struct Budget {
    spent: u64,
    /// How many of the spent nodes have been added to `progress`.
    reported: u64,
    /// The count of spent nodes at which the limits are next checked.
    check_at: u64,
    allowance: Allowance,
    /// The node limit that the budget began with. One step can cost several nodes and so overshoot
    /// it, but [`Progress`] is never told of more than this.
    cap: u64,
    progress: Progress,
    /// Set when another thread has the answer.
    answered: Option<Arc<AtomicBool>>,
}

impl Budget {
    pub fn new(limits: &Limits) -> Budget {
        let last_node = limits.nodes.unwrap_or(u64::MAX);
        Budget::of(Allowance { deadline: limits.deadline, last_node }, &limits.progress, None)
    }

    fn of(allowance: Allowance, progress: &Progress, answered: Option<Arc<AtomicBool>>) -> Budget {
        let progress = progress.clone();
        Budget {
            spent: 0,
            reported: 0,
            check_at: 0,
            allowance,
            cap: allowance.last_node,
            progress,
            answered,
        }
    }

    /// The budget for one of `threads` threads: an equal part of the nodes that are left. It also
    /// ends once `answered` is set.
    pub fn for_thread(&self, threads: usize, answered: &Arc<AtomicBool>) -> Budget {
        let allowance = Allowance { last_node: self.left() / threads as u64, ..self.allowance };
        Budget::of(allowance, &self.progress, Some(answered.clone()))
    }

    /// Counts nodes that another budget has spent and reported.
    pub fn absorb(&mut self, nodes: u64) {
        self.spent += nodes;
        self.reported += nodes;
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    fn left(&self) -> u64 {
        self.allowance.last_node.saturating_sub(self.spent)
    }

    /// Pays for `nodes` nodes.
    #[inline]
    pub fn spend(&mut self, nodes: u64) -> Searched<()> {
        if self.spent >= self.check_at {
            self.check()?;
        }
        self.spent += nodes;
        Ok(())
    }

    /// Fails if any limit has been reached.
    #[cold]
    pub fn check(&mut self) -> Searched<()> {
        self.report();
        if self.left() == 0
            || self.progress.is_cancelled()
            || self.answered.as_ref().is_some_and(|answered| answered.load(Relaxed))
            || self.allowance.deadline.is_some_and(|deadline| Instant::now() >= deadline)
        {
            return Err(Stopped);
        }
        self.check_at = self.spent + self.left().min(NODES_PER_CHECK);
        Ok(())
    }

    /// At most `nodes` more nodes, in at most `share` of the time and nodes that are left.
    pub fn part(&self, share: f64, nodes: u64) -> Allowance {
        let deadline = self.allowance.deadline.map(|deadline| {
            let now = Instant::now();
            now + deadline.saturating_duration_since(now).mul_f64(share)
        });
        let nodes = nodes.min((self.left() as f64 * share) as u64).min(self.left());
        Allowance { deadline, last_node: self.spent + nodes }
    }

    /// Switches to `allowance`, and returns the one it replaces.
    pub fn allow(&mut self, allowance: Allowance) -> Allowance {
        self.check_at = 0;
        std::mem::replace(&mut self.allowance, allowance)
    }

    fn report(&mut self) {
        let fresh = self.spent.min(self.cap).saturating_sub(self.reported);
        self.progress.0.nodes.fetch_add(fresh, Relaxed);
        self.reported += fresh;
    }
}

impl Drop for Budget {
    fn drop(&mut self) {
        self.report();
    }
}
