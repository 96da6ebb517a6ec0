//! What the core and its workers say to each other.
//!
//! A worker says [`Hello`] at every beat, and is counted for as long as it does. The core sends each
//! [`Request`] to the queue group of its [`Kind`], and listens for [`Reply`]s on a subject of that
//! job's own. The worker says `working` there at every beat, and the core answers each. So either
//! knows within the timeout that the other has gone, or has given the job up.

pub mod houses;
mod line;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use self::houses::{named, nameless, own_space_id};
pub use self::line::{Heard, Line};
use crate::cluster::broker::Version;

pub const HELLO: &str = "workers.hello";
pub const QUEUE_GROUP: &str = "workers";

/// The core has a pool for each, and a worker has threads for each.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Moves,
    Studies,
    Proofs,
    Houses,
}

impl Kind {
    pub const ALL: [Kind; 4] = [Kind::Moves, Kind::Studies, Kind::Proofs, Kind::Houses];

    pub fn name(self) -> &'static str {
        match self {
            Kind::Moves => "moves",
            Kind::Studies => "studies",
            Kind::Proofs => "proofs",
            Kind::Houses => "houses",
        }
    }

    pub fn subject(self) -> String {
        format!("workers.jobs.{}", self.name())
    }
}

/// The core's answer to a [`Hello`], and the part of a hello or a request that never changes.
#[derive(Serialize, Deserialize)]
pub struct Introduction {
    pub version: Version,
}

#[derive(Serialize, Deserialize)]
pub struct Hello {
    pub version: Version,
    /// New at each start.
    pub id: u64,
    /// By the name of the kind. It is empty while the worker takes no jobs.
    pub threads: BTreeMap<String, u16>,
}

#[derive(Serialize, Deserialize)]
pub struct Request<J> {
    pub version: Version,
    /// For how long either side may be silent.
    pub timeout: Duration,
    pub name: String,
    pub job: J,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply<A> {
    Working,
    Done(A),
    /// The worker is stopping. Another may do the job.
    Leaving,
    /// Why it cannot be done, which would hold for other workers too.
    Unable(String),
}
