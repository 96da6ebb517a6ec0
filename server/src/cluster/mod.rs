//! Running a site on several machines. Without `--nats`, none of this runs.
//!
//! The *core* is the process that has the database. [`gateways`] hold sockets for it, and
//! [`workers`] run searches for it. They reach each other through the [`broker`].
//!
//! No feature uses this folder. Only the wiring in `app/` and `cli/` does.

pub mod broker;
pub mod gateways;
pub mod workers;
