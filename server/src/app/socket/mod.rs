//! What the core does with a WebSocket: admitting it, and handing each message to its feature.
//!
//! The core may hold the socket itself ([`route`]), or a gateway may hold it ([`remote`]). Both kinds go
//! through the same [`admission`] and [`dispatch`].

mod admission;
mod dispatch;
mod remote;
mod resuming;
mod route;

pub use self::remote::remote_server;
pub use self::route::routes;
