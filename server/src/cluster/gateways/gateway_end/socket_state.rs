//! What a gateway keeps of one socket, so that any core can take the socket up again.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use catchme_protocol::ServerMessage;
use serde_json::{Value, json};
use tokio::sync::oneshot;
use tokio::time::Instant;

use crate::base::error::{Code, Error, Result};
use crate::base::ids::Topic;
use crate::base::json::Received;
use crate::base::limits;
use crate::cluster::gateways::{ForwardedMessage, Handshake, PausePolicy, Resumption};
use crate::delivery::{Frame, Outbox};

/// What is counted for keeping a message, beside its text.
const MESSAGE_OVERHEAD_BYTES: usize = 200;
/// Clients are not told of a pause that is shorter than this.
const NOTICEABLE_PAUSE: Duration = Duration::from_millis(600);

pub struct SocketState {
    pub outbox: Arc<Outbox>,
    pub stage: Stage,
    pub games: Vec<FollowedGame>,
    /// See [`Resumption::closed_game`].
    pub closed_game: Option<Topic>,
    /// See [`Resumption::is_playing`].
    pub is_playing: bool,
    /// The messages that are repeated after a pause, oldest first. Each is under the name that its
    /// [`PausePolicy::Watch`] gives.
    watch_messages: Vec<(&'static str, String)>,
    /// Oldest first, and so in the order of their numbers.
    unanswered: Vec<Unanswered>,
    backlog: Backlog,
    last_message_number: u64,
    /// Dropped when there is room for more messages, which wakes the socket's task.
    waiting_for_room: Option<oneshot::Sender<()>>,
    /// From a break in the link until the socket has been resumed: when all was last well.
    lost_at: Option<Instant>,
    /// Whether the client has been told of that break.
    was_told_paused: bool,
}

pub enum Stage {
    /// The core has yet to admit or refuse the socket. Its verdict goes to `reply`.
    Opening { handshake: Box<Handshake>, reply: oneshot::Sender<Result<()>> },
    /// See [`Resumption::ticket`].
    Admitted { ticket: Value },
}

pub struct FollowedGame {
    pub topic: Topic,
    /// Whether the core has said in this session that the socket follows the game. Until then the
    /// socket gets none of the game's events, since it may have missed some.
    pub is_confirmed: bool,
}

/// A client's message, kept until the core is done with it.
pub struct Unanswered {
    /// Given when the message is [kept](SocketState::keep).
    number: u64,
    text: Option<String>,
    received: Received,
    policy: PausePolicy,
    arrived: Instant,
    round_trip: Duration,
    /// Whether any core may have seen it.
    was_forwarded: bool,
}

impl Unanswered {
    /// `text` is `None` for a binary frame.
    pub fn new(text: Option<&str>, round_trip: Duration) -> Unanswered {
        let received = Received::read(text);
        Unanswered {
            number: 0,
            text: text.map(str::to_owned),
            policy: PausePolicy::of(&received),
            received,
            arrived: Instant::now(),
            round_trip,
            was_forwarded: false,
        }
    }

    /// The message as it goes to the core now.
    pub fn forward(&mut self) -> ForwardedMessage {
        let is_repeat = self.was_forwarded;
        self.was_forwarded = true;
        ForwardedMessage {
            number: self.number,
            text: self.text.clone(),
            waited_us: self.arrived.elapsed().as_micros() as u64,
            round_trip_us: self.round_trip.as_micros() as u64,
            is_repeat,
        }
    }

    fn bytes(&self) -> usize {
        MESSAGE_OVERHEAD_BYTES + self.text.as_ref().map_or(0, String::len)
    }
}

/// Counts the bytes of unanswered messages: a socket's own, and those of the whole gateway.
struct Backlog {
    own: usize,
    all: Arc<AtomicUsize>,
}

impl Backlog {
    fn add(&mut self, bytes: usize) {
        self.own += bytes;
        self.all.fetch_add(bytes, Ordering::Relaxed);
    }

    fn remove(&mut self, bytes: usize) {
        self.own -= bytes;
        self.all.fetch_sub(bytes, Ordering::Relaxed);
    }

    /// Each socket gets less room once the gateway as a whole has too much unanswered.
    fn is_full(&self) -> bool {
        let is_crowded = self.all.load(Ordering::Relaxed) > limits::ALL_UNANSWERED_BYTES;
        let limit =
            if is_crowded { limits::FEW_UNANSWERED_BYTES } else { limits::UNANSWERED_BYTES };
        self.own > limit
    }
}

impl Drop for Backlog {
    fn drop(&mut self) {
        self.remove(self.own);
    }
}

impl SocketState {
    /// `gateway_backlog` counts the bytes of all the gateway's unanswered messages.
    pub fn new(
        outbox: Arc<Outbox>,
        stage: Stage,
        gateway_backlog: Arc<AtomicUsize>,
    ) -> SocketState {
        SocketState {
            outbox,
            stage,
            games: Vec::new(),
            closed_game: None,
            is_playing: false,
            watch_messages: Vec::new(),
            unanswered: Vec::new(),
            backlog: Backlog { own: 0, all: gateway_backlog },
            last_message_number: 0,
            waiting_for_room: None,
            lost_at: None,
            was_told_paused: false,
        }
    }

    pub fn gets_events_of(&self, topic: &Topic) -> bool {
        self.games.iter().any(|game| game.is_confirmed && game.topic == *topic)
    }

    /// Numbers a message that has just come, and keeps it until it is [forgotten](Self::forget).
    pub fn keep(&mut self, mut message: Unanswered) -> &mut Unanswered {
        match (message.policy, &message.received.message) {
            (PausePolicy::Watch(name), Ok(parsed)) => {
                self.watch_messages.retain(|(other, _)| *other != name);
                // Written afresh without its `ref`, which is answered once and not after every
                // break.
                self.watch_messages.push((name, json!(parsed).to_string()));
            }
            (PausePolicy::Unwatch(prefix), _) => {
                self.watch_messages.retain(|(name, _)| !name.starts_with(prefix));
            }
            _ => {}
        }
        self.last_message_number += 1;
        message.number = self.last_message_number;
        self.backlog.add(message.bytes());
        self.unanswered.push_mut(message)
    }

    /// If too much is unanswered, returns a channel that closes once there is room again.
    pub fn wait_for_room(&mut self) -> Option<oneshot::Receiver<()>> {
        if !self.backlog.is_full() {
            return None;
        }
        let (sender, receiver) = oneshot::channel();
        self.waiting_for_room = Some(sender);
        Some(receiver)
    }

    /// The core is done with the message that has this number.
    pub fn forget(&mut self, number: u64) {
        if let Ok(index) = self.unanswered.binary_search_by_key(&number, |message| message.number) {
            let message = self.unanswered.remove(index);
            self.free_room_of(&message);
        }
    }

    fn free_room_of(&mut self, message: &Unanswered) {
        self.backlog.remove(message.bytes());
        if !self.backlog.is_full() {
            self.waiting_for_room = None;
        }
    }

    /// For a pause. It answers pings, so that the client keeps its socket. It also refuses each
    /// message that cannot wait, that no core has seen, and that is older than `timeout`.
    pub fn answer_without_core(&mut self, timeout: Duration) {
        let needs_answer = |message: &mut Unanswered| {
            let is_late = !message.policy.can_wait() && message.arrived.elapsed() > timeout;
            message.policy == PausePolicy::Ping || (is_late && !message.was_forwarded)
        };
        let to_answer: Vec<_> = self.unanswered.extract_if(.., needs_answer).collect();
        for message in to_answer {
            self.free_room_of(&message);
            let Received { reference, game_id, .. } = message.received;
            let answer = if message.policy == PausePolicy::Ping {
                ServerMessage::Pong
            } else {
                ServerMessage::Error { problem: *Error::from(Code::ServerPaused).problem, game_id }
            };
            self.outbox.push(Frame::new(&answer).with_reference(reference.as_deref()));
        }
    }

    /// The link has broken. Up to `last_well`, the socket had missed nothing.
    pub fn note_break(&mut self, last_well: Instant) {
        self.lost_at.get_or_insert(last_well);
        for game in &mut self.games {
            game.is_confirmed = false;
        }
    }

    /// Tells the client of a pause, once, when the pause has become noticeable.
    pub fn tell_paused(&mut self) {
        let is_noticeable = self.lost_at.is_some_and(|at| at.elapsed() > NOTICEABLE_PAUSE);
        if is_noticeable && !self.was_told_paused {
            self.was_told_paused = true;
            self.outbox.push(Frame::new(&ServerMessage::Paused));
        }
    }

    pub fn tell_resumed(&mut self) {
        self.lost_at = None;
        self.was_told_paused = false;
        self.outbox.push(Frame::new(&ServerMessage::Resumed));
    }

    /// How the socket is introduced to a new session.
    pub fn resumption(&self, ticket: Value) -> Resumption {
        Resumption {
            ticket,
            games: self.games.iter().map(|game| game.topic.clone()).collect(),
            closed_game: self.closed_game.clone(),
            is_playing: self.is_playing,
            watch_messages: self.watch_messages.iter().map(|(_, text)| text.clone()).collect(),
            away_ms: self.lost_at.map_or(0, |at| at.elapsed().as_millis() as u64),
        }
    }

    /// Each message that still waits for its answer, as it goes to a new session.
    pub fn forward_unanswered(&mut self) -> impl Iterator<Item = ForwardedMessage> {
        self.unanswered.iter_mut().map(Unanswered::forward)
    }
}
