//! Pools of threads for heavy work, shared fairly between clients.
//!
//! A pool can also give turns on threads that other machines lend it. It only counts those turns:
//! the feature `engine` sends the jobs there.

mod queue;
mod shares;
#[cfg(test)]
mod tests;

use std::num::NonZero;
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use tokio::runtime::{Builder, Handle, Runtime};
use tokio::sync::oneshot;

pub use self::queue::{AllowedThreads, Load, QueueLimits};
use self::queue::{Queue, Thread};
pub use self::shares::{KeyedSemaphore, Share, Shares};
use super::client::Client;
use super::error::{Error, Result};
use super::lock::Lock;

/// How many processor cores this process may use.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// The threads that answer HTTP. They are not those of sockets and matches, so no move waits while a
/// large answer is put together or compressed.
pub fn request_threads() -> &'static Handle {
    static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
        let mut builder = Builder::new_multi_thread();
        builder.worker_threads(cores().div_ceil(2)).thread_name("requests").enable_all();
        builder.build().expect("threads for requests")
    });
    RUNTIME.handle()
}

/// Work that blocks a thread.
pub trait Job: Send + 'static {
    type Answer: Send + 'static;

    fn run(self) -> Self::Answer;
}

impl<T: Send + 'static, F: FnOnce() -> T + Send + 'static> Job for F {
    type Answer = T;

    fn run(self) -> T {
        self()
    }
}

/// A number of threads, and a fair queue for them. Each kind of work has a pool of its own, so that
/// a flood of one kind delays no other.
#[derive(Clone)]
pub struct Pool(Arc<Lock<Queue>>);

/// A place in a pool's queue, and then the right to a thread. Dropping it lets the next job start.
pub struct Turn {
    pool: Pool,
    id: u64,
    thread: Thread,
}

impl Pool {
    pub fn new(threads: usize, limits: QueueLimits) -> Pool {
        Pool(Arc::new(Lock::new(Queue::new(threads, limits))))
    }

    /// How many jobs are waiting or running.
    pub fn jobs(&self) -> usize {
        self.0.lock().jobs()
    }

    pub fn load(&self, client: &Client) -> Load {
        self.0.lock().load(client)
    }

    /// Sets how many threads other machines lend. Jobs that are away keep their turns.
    pub fn set_borrowed(&self, threads: usize) {
        self.0.lock().set_borrowed(threads, Instant::now());
    }

    /// Joins the queue at once, and waits for a thread. Refuses with `engine_busy` if the client
    /// has no room left in the queue.
    pub fn turn(&self, client: &Client) -> impl Future<Output = Result<Turn>> + use<> {
        self.turn_within(client, AllowedThreads::Own)
    }

    /// Like [`Pool::turn`], for a job that may be able to go [away](Turn::is_away).
    pub fn turn_within(
        &self,
        client: &Client,
        allowed: AllowedThreads,
    ) -> impl Future<Output = Result<Turn>> + use<> {
        let joined = self.0.lock().join(client, allowed, Instant::now());
        let turn = |id| Turn { pool: self.clone(), id, thread: Thread::Own };
        let joined = joined.map(|(id, called)| (turn(id), called));
        async move {
            let (mut turn, called) = joined?;
            turn.thread = called.await.map_err(Error::internal)?;
            Ok(turn)
        }
    }

    pub async fn run<J: Job>(&self, client: &Client, job: J) -> Result<J::Answer> {
        self.turn(client).await?.run(job).await
    }
}

impl Turn {
    /// Whether the turn is for another machine's thread. Such a turn must not be used for
    /// [`Turn::run`].
    pub fn is_away(&self) -> bool {
        self.thread == Thread::Borrowed
    }

    /// Gives this thread up, and waits for the next that is free. It is never refused.
    pub async fn again(mut self, allowed: AllowedThreads) -> Result<Turn> {
        let called = self.pool.0.lock().rejoin(self.id, allowed, Instant::now());
        self.thread = called.await.map_err(Error::internal)?;
        Ok(self)
    }

    pub async fn run<J: Job>(self, job: J) -> Result<J::Answer> {
        debug_assert!(!self.is_away());
        let work = move || {
            let answer = job.run();
            drop(self);
            answer
        };
        run_at_low_priority(work).await
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.pool.0.lock().leave(self.id, Instant::now());
    }
}

/// Runs `job` now, outside any pool.
pub async fn run_at_low_priority<J: Job>(job: J) -> Result<J::Answer> {
    let (done, answer) = oneshot::channel();
    let work = move || {
        yield_to_matches();
        let _ = done.send(job.run());
    };
    // A new thread each time, because one that has given up priority cannot get it back.
    let thread = std::thread::Builder::new().name("worker".to_owned());
    thread.spawn(work).map_err(Error::internal)?;
    answer.await.map_err(|_| Error::internal("a job panicked"))
}

/// Lowers the calling thread's priority. Only on Linux does that leave the rest of the process
/// alone.
fn yield_to_matches() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}
