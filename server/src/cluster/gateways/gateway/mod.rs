//! A gateway's end. It holds sockets, and knows no rule: the core admits each socket, reads each
//! message, and says who gets each frame. What it keeps is what a new session must be told.

mod sessions;
mod socket;
mod sockets;

use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::ServerMessage;
use futures_util::future::BoxFuture;
use tokio::sync::Notify;
use tokio::time::{Instant, timeout_at};

use self::sockets::Sockets;
use super::{Gist, Handshake};
use crate::base::config::Waits;
use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::base::lock::Lock;
use crate::base::metrics::Metrics;
use crate::delivery::{CloseReason, Frame, Number, Outbox};

pub struct Gateway {
    pub metrics: Metrics,
    sockets: Lock<Sockets>,
    max_sockets: usize,
    /// The core's, once it has been heard.
    settings: Lock<Settings>,
    /// Told when there is something for the core.
    reporting: Arc<Notify>,
    emptied: Notify,
}

#[derive(Clone, Copy)]
struct Settings {
    timeout: Duration,
    waits: Waits,
}

impl Gateway {
    pub fn new(max_sockets: usize, timeout: Duration) -> Arc<Gateway> {
        let reporting = Arc::<Notify>::default();
        Arc::new(Gateway {
            metrics: Metrics::default(),
            sockets: Lock::new(Sockets::new(reporting.clone())),
            max_sockets,
            settings: Lock::new(Settings { timeout, waits: Waits::default() }),
            reporting,
            emptied: Notify::new(),
        })
    }

    pub fn len(&self) -> usize {
        self.sockets.lock().len()
    }

    pub fn has_core(&self) -> bool {
        self.sockets.lock().is_linked()
    }

    pub fn waits(&self) -> Waits {
        self.settings.lock().waits
    }

    /// Asks the core to admit a socket. Without a core, it waits for one no longer than a message may.
    pub async fn open(self: &Arc<Self>, handshake: Handshake) -> Result<Seat> {
        let Settings { timeout, waits } = *self.settings.lock();
        let patience = Instant::now() + timeout;
        loop {
            let (seat, mut answer) = {
                let mut sockets = self.sockets.lock();
                if sockets.len() >= self.max_sockets {
                    return Err(Code::ServerFull.into());
                }
                let (number, outbox, answer) = sockets.open(handshake.clone());
                (
                    Seat { gateway: self.clone(), number, outbox, round_trip: Lock::default() },
                    answer,
                )
            };
            let answered = match timeout_at(patience, &mut answer).await {
                // The core is there, and only busy.
                Err(_) if self.has_core() => timeout_at(patience + waits.slow_client, answer).await,
                answered => answered,
            };
            // If the session has ended meanwhile, there is no answer, and the next is asked.
            if let Ok(admitted) = answered.map_err(|_| Code::ServerPaused)? {
                return admitted.map(|()| seat);
            }
        }
    }

    /// Returns once every socket has gone.
    pub async fn close_all(&self) {
        self.sockets.lock().close_all(&CloseReason::RESTART);
        while self.len() > 0 {
            self.emptied.notified().await;
        }
    }
}

/// A socket's own end of the gateway. The core is told that it has gone when this is dropped.
pub struct Seat {
    pub gateway: Arc<Gateway>,
    number: Number,
    pub outbox: Arc<Outbox>,
    /// To the client and back.
    pub round_trip: Lock<Duration>,
}

impl Seat {
    /// Passes a message on: its text, or `None` for a binary frame. If too much is unanswered, the
    /// next must wait for what this returns.
    pub fn pass_on(&self, text: Option<&str>) -> Option<BoxFuture<'static, ()>> {
        // This is refused here, so that neither end has to keep it.
        if text.is_some_and(|text| text.len() > limits::MESSAGE_BYTES) {
            let Gist { reference, game_id, .. } = Gist::of(text);
            let problem = *Error::too_large(limits::MESSAGE_BYTES).problem;
            let refusal = Frame::new(&ServerMessage::Error { problem, game_id });
            self.outbox.push(refusal.with_reference(reference.as_deref()));
            return None;
        }
        let request = socket::Unanswered::new(text, *self.round_trip.lock());
        let room = self.gateway.sockets.lock().receive(self.number, request)?;
        Some(Box::pin(async { drop(room.await) }))
    }

    /// Tells the core now, though the socket may take a while to close.
    pub fn leave(&self) {
        self.gateway.sockets.lock().depart(self.number);
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let mut sockets = self.gateway.sockets.lock();
        sockets.release(self.number);
        if sockets.len() == 0 {
            self.gateway.emptied.notify_one();
        }
    }
}
