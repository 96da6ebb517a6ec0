//! Getting messages to sockets: who is connected, who follows which topic, and what waits to be
//! written. It knows no game.
//!
//! The rest of the server names a socket by its [`SocketId`] and goes through the [`Hub`]. Nothing
//! here ever waits for a client.

mod attention;
mod census;
mod frame;
mod hub;
mod ignores;
mod link;
mod open_sockets;
mod outbox;
mod remote;
mod topics;

use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::PlayerId;
use tokio::time::Instant;

pub use self::frame::Frame;
pub use self::hub::{Admission, Hub, NewSocket};
pub use self::ignores::Ignores;
pub use self::link::{BATCH_BYTES, Delivery, DeliveryBatch, GatewayLink, Readers, SocketNumber};
pub use self::open_sockets::{CountedSocket, OpenSockets};
pub use self::outbox::{CloseReason, Outbox};
pub use self::remote::{Receipt, Remote};
pub use self::topics::{Event, Reach};
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::ids::SocketId;

/// Who sent a message on a socket, and so where its answer goes.
#[derive(Clone)]
pub struct Caller {
    pub socket: SocketId,
    pub client: Client,
    /// The message's `ref` as JSON, which its direct answer echoes.
    pub reference: Option<Box<str>>,
    /// The socket's latest time from a ping to its pong.
    pub round_trip: Duration,
    /// When the message reached the server, or its gateway. A move is timed by this.
    pub arrived: Instant,
    /// Set if the message came through a gateway, which holds the message until this is dropped. So
    /// keep a caller only while an answer may still be due.
    #[expect(dead_code, reason = "it acts by being dropped")]
    pub receipt: Option<Arc<Receipt>>,
}

impl Caller {
    pub fn player(&self) -> Result<&PlayerId> {
        self.client.player.as_ref().ok_or_else(|| Code::TokenRequired.into())
    }

    pub fn recipient(&self) -> Recipient {
        Recipient {
            socket: self.socket,
            player: self.client.player.clone(),
            round_trip: self.round_trip,
        }
    }
}

/// A socket that events can be sent to, and whose it is.
#[derive(Clone, Debug)]
pub struct Recipient {
    pub socket: SocketId,
    pub player: Option<PlayerId>,
    pub round_trip: Duration,
}
