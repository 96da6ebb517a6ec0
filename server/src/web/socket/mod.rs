//! The WebSocket. A socket's task reads messages and writes frames, and knows no match's state.

mod admission;
mod connection;
mod dispatch;
mod ends;
mod remote;
mod resuming;
mod upgrade;
mod wake_flag;

pub use self::remote::remote_server;
pub use self::upgrade::{connect_at_gateway, routes};
