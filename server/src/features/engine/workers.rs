//! What the engine needs of other machines, and how a job travels to one and is run there.

use catchme_engine::Progress;
use futures_util::future::BoxFuture;
use serde_json::value::{RawValue, to_raw_value};

use super::jobs::{
    AnalysePosition, ChooseMove, FindHeadStart, GenerateHouse, ProveGame, ReportOnHouse,
    ReviewGame, Search,
};
use super::pools::JobKind;
use crate::base::pools::Pool;

/// The other machines that run searches for this server. There may be none.
pub trait Workers: Send + Sync {
    /// From now on, keeps `pool` told of how many threads the workers have for that kind of job.
    fn lend_threads_to(&self, kind: JobKind, pool: Pool);

    /// Gives the job to any one worker, and returns that worker's answer as unchecked JSON.
    /// Dropping the future stops the worker's search.
    fn ask(
        &self,
        kind: JobKind,
        job: EncodedJob,
    ) -> BoxFuture<'_, Result<Box<RawValue>, WorkerFailure>>;
}

/// Why a job that was meant for a worker must be done again.
#[derive(Debug, thiserror::Error)]
pub enum WorkerFailure {
    #[error("no worker took it")]
    NotTaken,
    #[error("its worker left, fell silent or took too long")]
    Lost,
    #[error("a worker cannot do it: {0:.200}")]
    Unable(String),
    #[error("a worker's answer was wrong")]
    Wrong,
}

/// A job as it travels to a worker.
pub struct EncodedJob {
    /// The job's [`Search::NAME`].
    pub name: String,
    pub json: Box<RawValue>,
}

impl EncodedJob {
    pub(super) fn new<S: Search>(job: &S) -> EncodedJob {
        EncodedJob { name: S::NAME.to_owned(), json: to_raw_value(job).expect("plain data") }
    }

    /// What a worker does with the job. It blocks until the search ends, and returns the answer as
    /// JSON, or the reason why there is none.
    pub fn run(&self, progress: &Progress) -> Result<Box<RawValue>, String> {
        match self.name.as_str() {
            ChooseMove::NAME => self.run_as::<ChooseMove>(progress),
            GenerateHouse::NAME => self.run_as::<GenerateHouse>(progress),
            FindHeadStart::NAME => self.run_as::<FindHeadStart>(progress),
            ReviewGame::NAME => self.run_as::<ReviewGame>(progress),
            ProveGame::NAME => self.run_as::<ProveGame>(progress),
            AnalysePosition::NAME => self.run_as::<AnalysePosition>(progress),
            ReportOnHouse::NAME => self.run_as::<ReportOnHouse>(progress),
            _ => Err("it knows no such job".to_owned()),
        }
    }

    fn run_as<S: Search>(&self, progress: &Progress) -> Result<Box<RawValue>, String> {
        let job: S = serde_json::from_str(self.json.get()).map_err(|error| error.to_string())?;
        let answer = job.run(progress).map_err(|error| error.to_string())?;
        Ok(to_raw_value(&answer).expect("plain data"))
    }
}
