//! The engine at work in the server.
//!
//! Each question for the engine is a *job* (`jobs.rs`). A job waits for its turn in one of the
//! [`SearchPools`], and then runs on a thread of its own, with a deadline. That thread is on this
//! machine, or on one of the site's [`Workers`] if it has any. A worker's answer is checked before
//! it is used (`checks/`), and a job that a worker fails is done again.
//!
//! This feature knows nothing of brokers: `cluster/workers` implements [`Workers`].

mod checks;
mod computer;
mod house_wire;
mod jobs;
mod pools;
mod workers;

pub use self::computer::{Computer, computer_id};
pub use self::jobs::{
    AnalysePosition, CancelOnDrop, FindHeadStart, GenerateHouse, GeneratedHouse, HouseKind,
    ProveGame, ReportOnHouse, ReviewGame, search_limits,
};
pub use self::pools::{JobKind, SearchPool, SearchPools, SearchTurn};
pub use self::workers::{EncodedJob, WorkerFailure, Workers};
