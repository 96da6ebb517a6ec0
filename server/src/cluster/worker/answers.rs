//! From a request to its answer.

use catchme_engine::Progress;
use serde_json::value::{RawValue, to_raw_value};

use crate::cluster::job_wire::{Reply, Request};
use crate::features::engine::{
    Analyse, ChooseMove, Deal, Generate, ProveGame, ReportOn, ReviewGame, Search,
};

/// Its job is still JSON, since reading a house can take long.
pub type Unread = Request<Box<RawValue>>;
pub type Answer = Reply<Box<RawValue>>;

/// A core that has just been upgraded may send a job before it has answered a hello.
pub fn read(json: &[u8]) -> Result<Unread, String> {
    super::check_version(json)?;
    serde_json::from_slice(json).map_err(|error| error.to_string())
}

/// Blocks until the search ends.
pub fn find(request: &Unread, progress: &Progress) -> Answer {
    let run = match request.name.as_str() {
        ChooseMove::NAME => run::<ChooseMove>,
        Generate::NAME => run::<Generate>,
        Deal::NAME => run::<Deal>,
        ReviewGame::NAME => run::<ReviewGame>,
        ProveGame::NAME => run::<ProveGame>,
        Analyse::NAME => run::<Analyse>,
        ReportOn::NAME => run::<ReportOn>,
        _ => return Reply::Unable("it knows no such job".into()),
    };
    run(&request.job, progress).map_or_else(Reply::Unable, Reply::Done)
}

fn run<S: Search>(job: &RawValue, progress: &Progress) -> Result<Box<RawValue>, String> {
    let job: S = serde_json::from_str(job.get()).map_err(|error| error.to_string())?;
    let answer = job.run(progress).map_err(|error| error.to_string())?;
    Ok(to_raw_value(&answer).expect("plain data"))
}
