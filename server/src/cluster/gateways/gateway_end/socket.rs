//! What one socket's task holds of the gateway.

use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use catchme_protocol::ServerMessage;

use super::Gateway;
use super::socket_state::Unanswered;
use crate::base::config::Waits;
use crate::base::error::Error;
use crate::base::json::Received;
use crate::base::limits;
use crate::base::lock::Lock;
use crate::base::metrics::Metrics;
use crate::delivery::{CloseReason, CountedSocket, Frame, Outbox, SocketNumber};
use crate::http::socket::{Endpoint, Work};

/// When this is dropped, the core is told that the socket has gone.
pub struct GatewaySocket {
    gateway: Arc<Gateway>,
    number: SocketNumber,
    outbox: Arc<Outbox>,
    /// The latest time to the client and back.
    round_trip: Lock<Duration>,
    _counted: CountedSocket,
}

impl GatewaySocket {
    pub fn new(gateway: Arc<Gateway>, number: SocketNumber, outbox: Arc<Outbox>) -> GatewaySocket {
        let _counted = gateway.open_sockets.count_in();
        GatewaySocket { gateway, number, outbox, round_trip: Lock::default(), _counted }
    }

    fn refuse_as_too_large(&self, text: Option<&str>) {
        let Received { reference, game_id, .. } = Received::read(text);
        let problem = *Error::too_large(limits::MESSAGE_BYTES).problem;
        let refusal = Frame::new(&ServerMessage::Error { problem, game_id });
        self.outbox.push(refusal.with_reference(reference.as_deref()));
    }
}

impl Endpoint for GatewaySocket {
    fn waits(&self) -> Waits {
        self.gateway.settings().waits
    }

    fn metrics(&self) -> &Metrics {
        &self.gateway.metrics
    }

    /// Passes the message on to the core. If too much is unanswered, it returns work that lasts
    /// until there is room again, and the socket is not read meanwhile.
    fn receive(&self, text: Option<&str>) -> Option<Work> {
        // The gateway refuses this itself, so that neither end has to keep it.
        if text.is_some_and(|text| text.len() > limits::MESSAGE_BYTES) {
            self.refuse_as_too_large(text);
            return None;
        }
        let message = Unanswered::new(text, *self.round_trip.lock());
        let room = self.gateway.sockets.lock().receive(self.number, message)?;
        Some(Box::pin(async {
            let _ = room.await;
        }))
    }

    fn note_round_trip(&self, time: Duration) {
        *self.round_trip.lock() = time;
    }

    fn poll_take(&self, cx: &Context, frames: &mut Vec<Frame>) -> Poll<Option<CloseReason>> {
        self.outbox.poll_take(cx, frames)
    }

    /// Tells the core now, though the socket may take a while to close.
    fn depart(&self) {
        self.gateway.sockets.lock().remove(self.number);
    }

    fn forget(&self) {}
}

impl Drop for GatewaySocket {
    fn drop(&mut self) {
        self.depart();
    }
}
