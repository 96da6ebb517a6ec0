//! Holding a WebSocket open: the upgrade, reading, writing and the heartbeat.
//!
//! What a message means is left to an [`Endpoint`], so the core and the gateways share this code.

mod connection;
mod upgrade;
mod wake_flag;
mod wire;

pub use self::connection::{Endpoint, Work};
pub use self::upgrade::{SocketOptions, Upgrade};
