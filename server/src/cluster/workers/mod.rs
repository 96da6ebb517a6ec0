//! Workers: processes that lend their threads to the core's engine, and keep nothing between jobs.
//!
//! [`core_end`] runs in the core, where it counts the workers and gives them jobs. [`worker_end`]
//! is all that a worker process does. [`wire`] has what the two ends say to each other.

mod core_end;
mod mailbox;
mod wire;
mod worker_end;

pub use self::core_end::RemoteWorkers;
pub use self::worker_end::run_worker;
