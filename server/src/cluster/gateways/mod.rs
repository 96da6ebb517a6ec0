//! Gateways: processes that hold WebSockets for a core, and reach it through the broker.
//!
//! A gateway and the core talk in a [`session`] of numbered, timed batches. Any doubt ends it: a gap,
//! a late batch, or silence. The gateway then begins another, and introduces each of its sockets
//! again, with what it follows and what it still waits for. That one way of mending serves for a lost
//! message, a cut in the network, a new broker and a new core.
//!
//! [`links`] is the core's end, and [`gateway`] the other.

mod gateway;
mod gist;
mod links;
mod relay;
mod rivals;
mod serving;
mod session;
mod wire;

pub use self::gateway::Gateway;
use self::gateway::Seat;
pub use self::gist::{Gist, Kind};
pub use self::links::{Input, Inputs, Links};
pub use self::relay::identify;
pub use self::rivals::check_alone;
pub use self::serving::accept;
pub use self::wire::{Handshake, Request, Resumption};
