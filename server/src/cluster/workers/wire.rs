//! What the core and its workers say to each other, as JSON.
//!
//! A worker says [`Hello`] at every beat, and the core counts it for as long as it does. The core
//! sends each [`JobRequest`] to the [subject](jobs_subject) of the job's kind, and listens for
//! [`JobReply`]s on a subject of that job's own. The worker says `working` there at every beat, and
//! the core answers each time. So either end knows within the timeout that the other has gone, or
//! has given the job up.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::cluster::broker::Version;
use crate::features::engine::JobKind;

/// The subject on which the core takes [`Hello`]s.
pub const HELLO_SUBJECT: &str = "workers.hello";
/// The broker gives each job to only one member of this queue group.
pub const QUEUE_GROUP: &str = "workers";

/// What a kind of job is called in subjects and in a [`Hello`].
pub fn kind_name(kind: JobKind) -> &'static str {
    match kind {
        JobKind::Moves => "moves",
        // Workers of earlier releases know this kind by this name.
        JobKind::Analyses => "studies",
        JobKind::Proofs => "proofs",
        JobKind::Houses => "houses",
    }
}

/// The subject on which workers take jobs of that kind.
pub fn jobs_subject(kind: JobKind) -> String {
    format!("workers.jobs.{}", kind_name(kind))
}

/// The core's answer to a [`Hello`]. A hello and a [`JobRequest`] can be read as this too, whatever
/// version sent them.
#[derive(Serialize, Deserialize)]
pub struct Introduction {
    pub version: Version,
}

/// A worker's sign of life.
#[derive(Serialize, Deserialize)]
pub struct Hello {
    pub version: Version,
    /// Differs each time that a worker starts.
    pub id: u64,
    /// How many threads the worker lends, by [`kind_name`]. Empty while the worker takes no jobs.
    pub threads: BTreeMap<String, u16>,
}

#[derive(Serialize, Deserialize)]
pub struct JobRequest {
    pub version: Version,
    /// For how long either end may be silent.
    pub timeout: Duration,
    /// Which of the engine's jobs this is.
    pub name: String,
    /// It stays JSON until a search thread has it, since reading a house can take long.
    pub job: Box<RawValue>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JobReply {
    /// The search goes on.
    Working,
    /// The job's answer.
    Done(Box<RawValue>),
    /// The worker is stopping. Another may do the job.
    Leaving,
    /// Why the job cannot be done. The reason would hold for other workers too.
    Unable(String),
}
