//! Gateways: processes that hold WebSockets for a core, and reach it through the broker.
//!
//! A gateway and the core talk in a [`session`] of numbered, timed batches. Any doubt ends the
//! session: a gap, a late batch, or silence. The gateway then begins another, and introduces each
//! of its sockets again, with what the socket follows and what it still waits for. That one way of
//! mending serves for a lost message, a cut in the network, a new broker and a new core.
//!
//! [`core_end`] runs in the core, and [`gateway_end`] is all that a gateway process does. [`wire`]
//! has what the two ends say to each other.

mod core_end;
mod gateway_end;
mod handshake;
mod pause_policy;
mod session;
mod wire;

pub use self::core_end::{GatewayLinks, SocketInput, SocketInputs, check_no_other_core};
pub use self::gateway_end::{Gateway, accept};
pub use self::handshake::identify;
pub use self::pause_policy::PausePolicy;
pub use self::wire::{ForwardedMessage, Handshake, Resumption};
