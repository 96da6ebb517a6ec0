//! The two-way channel between the screens and whatever runs their games.
//!
//! Screens hold a [`Connection`]. Its [`ServerEnd`] belongs to a background task, which either
//! relays to a real server's socket or is the offline server.

use std::time::Duration;

use catchme_protocol::{ClientMessage, ServerMessage, TournamentId};
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::Instant;

use crate::failure::{Failure, Result};

/// The length of the queue in each direction. When the incoming queue is full, the task waits. The
/// outgoing queue does not fill, because its messages are caused by key presses.
const QUEUE_LENGTH: usize = 256;
/// How long closing waits for the last messages to be sent.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// Who sent a request. It travels as the request's `ref`, which the server repeats in its answer.
///
/// Screens come and go on one connection, and each gets a number of its own. That keeps a late
/// refusal from being shown on a screen that did not cause it.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Requester(u64);

impl Requester {
    /// The inbox, which outlives every screen.
    pub const INBOX: Requester = Requester(0);
    /// Quick pairing that goes on under another screen.
    pub const SEARCH: Requester = Requester(u32::MAX as u64 - 1);
    const FIRST_SCREEN: Requester = Requester(1);
    /// For requests whose refusal no screen should show.
    const BACKGROUND: Requester = Requester(u32::MAX as u64);
}

/// A message to the server, which serialises as a socket's frame.
#[derive(Serialize)]
pub struct Outgoing {
    #[serde(flatten)]
    pub message: ClientMessage,
    #[serde(rename = "ref")]
    requester: Requester,
}

pub enum ConnectionEvent {
    /// A socket has opened, for the first time or again. It watches nothing yet.
    Connected,
    /// The socket has closed or would not open. Messages are dropped until the next `Connected`.
    Disconnected,
    Message(ServerMessage),
}

pub struct Incoming {
    pub event: ConnectionEvent,
    /// Whose request the event answers, if it is a direct answer.
    pub requester: Option<Requester>,
}

impl Incoming {
    /// Parses a socket's frame. `None` if this version cannot read it.
    pub fn from_frame(text: &str) -> Option<Incoming> {
        #[derive(Deserialize)]
        struct Frame {
            #[serde(flatten)]
            message: ServerMessage,
            #[serde(rename = "ref")]
            requester: Option<Requester>,
        }
        let Frame { message, requester } = serde_json::from_str(text).ok()?;
        Some(Incoming { event: ConnectionEvent::Message(message), requester })
    }
}

/// The screens' end of the channel.
pub struct Connection {
    outgoing: mpsc::Sender<Outgoing>,
    incoming: mpsc::Receiver<Result<Incoming>>,
    task: JoinHandle<()>,
    current_screen: Requester,
    is_disconnected: bool,
    paused_at: Option<Instant>,
}

impl Connection {
    /// Runs `serve` in the background. It must return once its `outgoing` queue is closed.
    pub fn spawn<F>(serve: impl FnOnce(ServerEnd) -> F) -> Connection
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let (outgoing_sender, outgoing_receiver) = mpsc::channel(QUEUE_LENGTH);
        let (incoming_sender, incoming_receiver) = mpsc::channel(QUEUE_LENGTH);
        let server_end = ServerEnd { outgoing: outgoing_receiver, incoming: incoming_sender };
        Connection {
            outgoing: outgoing_sender,
            incoming: incoming_receiver,
            task: tokio::spawn(serve(server_end)),
            current_screen: Requester::FIRST_SCREEN,
            is_disconnected: false,
            paused_at: None,
        }
    }

    /// From now on, [`Connection::send`] speaks for a new screen.
    pub fn begin_screen(&mut self) {
        self.current_screen.0 += 1;
    }

    pub fn current_screen(&self) -> Requester {
        self.current_screen
    }

    /// Sends a message for the current screen.
    pub fn send(&self, message: ClientMessage) {
        self.send_as(self.current_screen, message);
    }

    pub fn send_as(&self, requester: Requester, message: ClientMessage) {
        self.outgoing.try_send(Outgoing { message, requester }).ok();
    }

    /// Asks for the user's own part in a tournament, now and whenever it changes.
    pub fn watch_own_entrant(&self, tournament_id: &TournamentId) {
        let tournament_id = tournament_id.clone();
        let message = ClientMessage::WatchEntrant { tournament_id, player_id: None };
        self.send_as(Requester::BACKGROUND, message);
    }

    /// Waits for the next event. It fails only if the connection is gone for good, as when the token
    /// is revoked. Safe to cancel.
    pub async fn receive(&mut self) -> Result<Incoming> {
        let Some(incoming) = self.incoming.recv().await else {
            return Err(Failure::Other(say!("connection-lost")));
        };
        let incoming = incoming?;
        self.is_disconnected = matches!(incoming.event, ConnectionEvent::Disconnected);
        match incoming.event {
            ConnectionEvent::Message(ServerMessage::Paused) => {
                self.paused_at.get_or_insert_with(Instant::now);
            }
            ConnectionEvent::Message(ServerMessage::Resumed) | ConnectionEvent::Disconnected => {
                self.paused_at = None;
            }
            _ => {}
        }
        Ok(incoming)
    }

    pub fn is_disconnected(&self) -> bool {
        self.is_disconnected
    }

    /// When the server paused, if it has not resumed. In a pause the socket stays open, but the
    /// server behind it is away, and no clock runs.
    pub fn paused_at(&self) -> Option<Instant> {
        self.paused_at
    }

    /// Why messages would not get through just now, in a word or two.
    pub fn trouble(&self) -> Option<String> {
        if self.is_disconnected {
            Some(say!("reconnecting"))
        } else if self.paused_at.is_some() {
            Some(say!("server-paused"))
        } else {
            None
        }
    }

    /// Closes the connection, after giving the last messages a moment to get out.
    pub async fn close(self) {
        drop(self.outgoing);
        drop(self.incoming);
        tokio::time::timeout(CLOSE_TIMEOUT, self.task).await.ok();
    }
}

/// The background task's end of the channel.
pub struct ServerEnd {
    pub outgoing: mpsc::Receiver<Outgoing>,
    incoming: mpsc::Sender<Result<Incoming>>,
}

impl ServerEnd {
    /// Passes something on to the screens. A failure tells them that the connection is gone for good.
    pub async fn deliver(&self, incoming: Result<Incoming>) {
        self.incoming.send(incoming).await.ok();
    }

    /// Delivers an event that answers no request.
    pub async fn announce(&self, event: ConnectionEvent) {
        self.deliver(Ok(Incoming { event, requester: None })).await;
    }
}

/// How much of a countdown has run since `start`. Countdowns stand still from `paused_at`.
pub fn running_time_since(start: Instant, paused_at: Option<Instant>) -> Duration {
    paused_at.unwrap_or_else(Instant::now).saturating_duration_since(start)
}
