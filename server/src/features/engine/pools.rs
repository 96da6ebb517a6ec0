//! The queues in which jobs wait for a thread. A job runs on a worker while one has a thread free,
//! and otherwise on this machine.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::timeout;

use super::checks::CheckedSearch;
use super::jobs::{CancelOnDrop, Search};
use super::workers::{EncodedJob, WorkerFailure, Workers};
use crate::base::client::Client;
use crate::base::error::Result;
use crate::base::metrics::Metrics;
use crate::base::pools::{AllowedThreads, Load, Pool, QueueLimits, Turn, cores};

/// How long past a job's own time a worker may keep the job, while it still gives signs of life.
const OVERTIME: Duration = Duration::from_secs(5);

/// Each kind of job has its own pool here and its own threads on a worker, so that a flood of one
/// kind delays no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobKind {
    /// The computer's moves.
    Moves,
    /// Searches that somebody is waiting to read: reviews, analyses, reports and puzzles.
    Analyses,
    /// The long searches that finish a review, or go deeper into a position.
    Proofs,
    /// Generating houses, and finding head starts.
    Houses,
}

impl JobKind {
    pub const ALL: [JobKind; 4] =
        [JobKind::Moves, JobKind::Analyses, JobKind::Proofs, JobKind::Houses];

    /// How many of this machine's threads the kind's pool has.
    fn local_threads(self) -> usize {
        match self {
            JobKind::Proofs => 1,
            JobKind::Moves | JobKind::Analyses | JobKind::Houses => cores(),
        }
    }

    /// How many jobs of this kind may wait.
    fn room(self) -> QueueLimits {
        match self {
            // No limit is needed, since each live match asks for one move at a time.
            JobKind::Moves => QueueLimits { per_client: usize::MAX, per_network: usize::MAX },
            JobKind::Analyses => QueueLimits { per_client: 64, per_network: 256 },
            JobKind::Proofs => QueueLimits { per_client: 16, per_network: 128 },
            // A whole school may ask from one address.
            JobKind::Houses => QueueLimits { per_client: 64, per_network: 2048 },
        }
    }
}

/// The server's pools for each [`JobKind`]. A feature clones the ones that it needs.
pub struct SearchPools {
    pub moves: SearchPool,
    pub analyses: SearchPool,
    pub proofs: SearchPool,
    /// For the proofs that [may take minutes](super::ProveGame::is_long), so that those of seconds
    /// never wait behind them.
    pub long_proofs: SearchPool,
    pub houses: SearchPool,
}

impl SearchPools {
    pub fn new(workers: Arc<dyn Workers>, metrics: Arc<Metrics>) -> SearchPools {
        let pool = |kind: JobKind| {
            let queue = Pool::new(kind.local_threads(), kind.room());
            workers.lend_threads_to(kind, queue.clone());
            SearchPool { queue, kind, workers: workers.clone(), metrics: metrics.clone() }
        };
        SearchPools {
            moves: pool(JobKind::Moves),
            analyses: pool(JobKind::Analyses),
            proofs: pool(JobKind::Proofs),
            long_proofs: pool(JobKind::Proofs),
            houses: pool(JobKind::Houses),
        }
    }
}

/// The queue and the threads for one kind of job. Clones share them.
#[derive(Clone)]
pub struct SearchPool {
    queue: Pool,
    kind: JobKind,
    workers: Arc<dyn Workers>,
    metrics: Arc<Metrics>,
}

impl SearchPool {
    /// The plain pool underneath, for work that only this machine can do.
    pub fn queue(&self) -> &Pool {
        &self.queue
    }

    /// How many jobs are waiting or running.
    pub fn jobs(&self) -> usize {
        self.queue.jobs()
    }

    pub fn load(&self, client: &Client) -> Load {
        self.queue.load(client)
    }

    /// Joins the queue at once, and waits for a thread on any machine. Refuses with `engine_busy`
    /// if the client has no room left in the queue.
    pub fn turn(&self, client: &Client) -> impl Future<Output = Result<SearchTurn>> + use<> {
        let turn = self.queue.turn_within(client, AllowedThreads::OwnOrBorrowed);
        let pool = self.clone();
        async move { Ok(SearchTurn { turn: turn.await?, pool }) }
    }

    /// Waits for a turn, and runs the job in it.
    pub async fn run<S: CheckedSearch>(&self, client: &Client, job: S) -> Result<S::Answer> {
        self.turn(client).await?.run(job).await
    }

    /// Makes one attempt to have a worker do the job within `longest`, and counts the outcome.
    /// The caller must hold a turn that [is away](Turn::is_away).
    pub(super) async fn ask_worker<S: CheckedSearch>(
        &self,
        job: &S,
        longest: Duration,
    ) -> Result<S::Answer, WorkerFailure> {
        let outcome = self.checked_answer(job, longest).await;
        match &outcome {
            Ok(_) => {
                self.metrics.worker_jobs.inc();
            }
            Err(why @ WorkerFailure::NotTaken) => {
                tracing::debug!(job = S::NAME, %why, "keeping a job");
            }
            Err(why) => {
                tracing::warn!(job = S::NAME, %why, "doing a job again");
                self.metrics.worker_jobs_redone.inc();
                if matches!(why, WorkerFailure::Wrong) {
                    self.metrics.worker_bad_answers.inc();
                }
            }
        }
        outcome
    }

    async fn checked_answer<S: CheckedSearch>(
        &self,
        job: &S,
        longest: Duration,
    ) -> Result<S::Answer, WorkerFailure> {
        let asking = self.workers.ask(self.kind, EncodedJob::new(job));
        let json = timeout(longest, asking).await.unwrap_or(Err(WorkerFailure::Lost))?;
        let answer = serde_json::from_str(json.get()).map_err(|_| WorkerFailure::Wrong)?;
        job.accept(answer).ok_or(WorkerFailure::Wrong)
    }
}

/// The right to a thread, here or on a worker.
pub struct SearchTurn {
    turn: Turn,
    pool: SearchPool,
}

impl SearchTurn {
    /// Runs the job. Dropping the future stops the search, wherever it runs.
    ///
    /// A job that a worker has lost may go to a worker once more. After that it is done here, since
    /// the job itself may be what kills the workers.
    pub async fn run<S: CheckedSearch>(self, job: S) -> Result<S::Answer> {
        let SearchTurn { mut turn, pool } = self;
        let mut is_first_attempt = true;
        while turn.is_away() {
            let allowed = match pool.ask_worker(&job, job.time() + OVERTIME).await {
                Ok(answer) => return Ok(answer),
                Err(WorkerFailure::NotTaken | WorkerFailure::Lost) if is_first_attempt => {
                    AllowedThreads::OwnOrBorrowed
                }
                Err(_) => AllowedThreads::Own,
            };
            turn = turn.again(allowed).await?;
            is_first_attempt = false;
        }
        run_here(turn, job).await
    }
}

/// Runs the job on this machine. Dropping the future stops the search.
pub(super) async fn run_here<S: Search>(turn: Turn, job: S) -> Result<S::Answer> {
    let search = CancelOnDrop::default();
    let progress = search.progress();
    Ok(turn.run(move || job.run(&progress)).await??)
}
