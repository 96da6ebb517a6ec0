//! Heavy work, off the socket threads and behind a limit.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use tokio::sync::{Semaphore, oneshot};

use crate::base::error::{Code, Error, Result};

/// One crew for each kind of work, so that a flood of one kind delays no other.
pub struct Crews {
    /// The computer's moves. Each live match has one waiting at most.
    pub replies: Crew,
    /// Reviews, analyses, reports and puzzles.
    pub studies: Crew,
    pub generators: Crew,
    pub passwords: Crew,
    /// House files and records.
    pub readers: Crew,
}

impl Default for Crews {
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        Crews {
            replies: Crew::new(cores, usize::MAX),
            studies: Crew::new(cores, 32 * cores),
            generators: Crew::new(cores, 256),
            // Each hash takes 19 MiB.
            passwords: Crew::new(cores.min(4), 256),
            readers: Crew::new(cores, 256),
        }
    }
}

pub struct Crew {
    pub size: usize,
    most_jobs: usize,
    free: Arc<Semaphore>,
    jobs: Arc<AtomicUsize>,
}

/// Counts a job for as long as it waits or runs.
struct Ticket(Arc<AtomicUsize>);

impl Drop for Ticket {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Crew {
    fn new(size: usize, most_jobs: usize) -> Crew {
        Crew { size, most_jobs, free: Arc::new(Semaphore::new(size)), jobs: Arc::default() }
    }

    /// How many jobs are waiting or running.
    pub fn jobs(&self) -> usize {
        self.jobs.load(Ordering::Relaxed)
    }

    /// Runs `job` in its turn, or refuses at once if the queue is full.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let ahead = self.jobs.fetch_add(1, Ordering::Relaxed);
        let ticket = Ticket(self.jobs.clone());
        if ahead >= self.most_jobs {
            return Err(Code::EngineBusy.into());
        }
        let permit = self.free.clone().acquire_owned().await.map_err(Error::internal)?;
        let (done, answer) = oneshot::channel();
        // A thread of its own, because one that has given up priority cannot get it back.
        let work = move || {
            yield_to_matches();
            let answer = job();
            drop((permit, ticket));
            let _ = done.send(answer);
        };
        std::thread::Builder::new()
            .name("worker".to_owned())
            .spawn(work)
            .map_err(Error::internal)?;
        answer.await.map_err(|_| Error::internal("a worker panicked"))
    }
}

/// On Linux, niceness belongs to the thread.
fn yield_to_matches() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}
