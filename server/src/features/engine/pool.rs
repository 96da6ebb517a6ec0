//! A pool whose jobs run on a worker while one has a thread free, and otherwise here.

use std::sync::Arc;
use std::time::Duration;

use catchme_engine::Progress;

use super::checks::Checked;
use super::jobs::Search;
use crate::base::client::Client;
use crate::base::error::Result;
use crate::base::pools::{Load, Pool, Reach, Room, Turn};
use crate::cluster::job_wire::Kind;
use crate::cluster::workers::{Failure, Workers};

/// How long past its time a worker that still gives signs of life may keep a job.
const OVERTIME: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct SearchPool {
    pub turns: Pool,
    kind: Kind,
    workers: Arc<Workers>,
}

/// The right to a thread, here or on a worker.
pub struct SearchTurn {
    turn: Turn,
    pool: SearchPool,
}

impl SearchPool {
    /// `threads` are this machine's own.
    pub fn new(kind: Kind, threads: usize, room: Room, workers: &Arc<Workers>) -> SearchPool {
        let turns = Pool::new(threads, room);
        workers.lend_to(kind, turns.clone());
        SearchPool { turns, kind, workers: workers.clone() }
    }

    pub fn load(&self, client: &Client) -> Load {
        self.turns.load(client)
    }

    /// Like [`Pool::turn`].
    pub fn turn(&self, client: &Client) -> impl Future<Output = Result<SearchTurn>> + use<> {
        let (turn, pool) = (self.turns.turn_within(client, Reach::Anywhere), self.clone());
        async move { Ok(SearchTurn { turn: turn.await?, pool }) }
    }

    pub async fn run<S: Checked>(&self, client: &Client, job: S) -> Result<S::Answer> {
        self.turn(client).await?.run(job).await
    }

    /// One attempt, for somebody whose turn is away.
    pub async fn ask_worker<S: Checked>(
        &self,
        job: &S,
        longest: Duration,
    ) -> Result<S::Answer, Failure> {
        self.workers.ask(self.kind, job, longest).await
    }
}

impl SearchTurn {
    /// A job that is lost may go to a worker once more. After that it is done here, since it may be
    /// what kills them. Dropping the future stops the search, wherever it runs.
    pub async fn run<S: Checked>(self, job: S) -> Result<S::Answer> {
        let SearchTurn { mut turn, pool } = self;
        let mut after_loss = Reach::Anywhere;
        while turn.is_away() {
            let reach = match pool.ask_worker(&job, job.time() + OVERTIME).await {
                Ok(answer) => return Ok(answer),
                Err(Failure::NotTaken | Failure::Lost) => after_loss,
                Err(Failure::Unable(_) | Failure::Wrong) => Reach::Here,
            };
            (turn, after_loss) = (turn.again(reach).await?, Reach::Here);
        }
        run_here(turn, job).await
    }
}

/// Dropping the future stops the search.
pub async fn run_here<S: Search>(turn: Turn, job: S) -> Result<S::Answer> {
    let wanted = Wanted::default();
    let progress = wanted.0.clone();
    Ok(turn.run(move || job.run(&progress)).await??)
}

/// Cancels a search when it is dropped.
#[derive(Default)]
pub struct Wanted(pub Progress);

impl Drop for Wanted {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
