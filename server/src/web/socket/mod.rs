//! The WebSocket. A socket's task reads messages and writes frames, and knows no match's state.

mod connection;
mod dispatch;
mod upgrade;
mod wake_flag;

pub use self::upgrade::routes;
