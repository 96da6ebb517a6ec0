//! Running a site on several machines. Without `--nats`, none of this runs.
//!
//! The *core* is the process that has the database. [`gateways`] hold sockets for it, and each
//! [`worker`] runs searches for it. They reach each other through the [`broker`].

pub mod broker;
pub mod gateways;
pub mod job_wire;
pub mod worker;
pub mod workers;
