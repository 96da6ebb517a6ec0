//! What a gateway keeps of one socket, so that any core can take it up again.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use catchme_protocol::ServerMessage;
use serde_json::{Value, json};
use tokio::sync::oneshot;
use tokio::time::Instant;

use crate::base::error::{Code, Error, Result};
use crate::base::ids::Topic;
use crate::base::limits;
use crate::cluster::gateways::gist::{Gist, Kind};
use crate::cluster::gateways::wire::{Handshake, Request, Resumption};
use crate::delivery::{Frame, Outbox};

/// What is counted for a request beside its text.
const REQUEST_BYTES: usize = 200;

pub struct Socket {
    pub outbox: Arc<Outbox>,
    pub standing: Standing,
    /// Each with whether the core has confirmed it in this session. Until then, events would have gaps.
    pub games: Vec<(Topic, bool)>,
    /// See [`Resumption::closed_game`].
    pub closed_game: Option<Topic>,
    /// Whether it is a player in the last game that it began to follow.
    pub is_playing: bool,
    /// Oldest first, each under its name.
    wishes: Vec<(&'static str, String)>,
    /// Oldest first.
    unanswered: Vec<Unanswered>,
    backlog: Backlog,
    last_request: u64,
    /// Dropped when there is room for more requests.
    room: Option<oneshot::Sender<()>>,
    /// From a break until it has been resumed: when all was last well.
    pub lost_at: Option<Instant>,
    /// Whether the client has been told so.
    is_paused: bool,
}

pub enum Standing {
    Opening(Box<Handshake>, oneshot::Sender<Result<()>>),
    Admitted { ticket: Value },
}

/// A client's message, kept until the core is done with it.
pub struct Unanswered {
    number: u64,
    text: Option<String>,
    gist: Gist,
    arrived: Instant,
    round_trip: Duration,
    was_sent: bool,
}

impl Unanswered {
    pub fn new(text: Option<&str>, round_trip: Duration) -> Unanswered {
        let (gist, text, arrived) = (Gist::of(text), text.map(str::to_owned), Instant::now());
        Unanswered { number: 0, text, gist, arrived, round_trip, was_sent: false }
    }

    pub fn send(&mut self) -> Request {
        Request {
            number: self.number,
            text: self.text.clone(),
            waited_us: self.arrived.elapsed().as_micros() as u64,
            round_trip_us: self.round_trip.as_micros() as u64,
            is_repeat: std::mem::replace(&mut self.was_sent, true),
        }
    }

    fn bytes(&self) -> usize {
        REQUEST_BYTES + self.text.as_ref().map_or(0, String::len)
    }
}

/// The bytes of requests that are unanswered: a socket's own, and those of the whole gateway.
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

    fn is_full(&self) -> bool {
        let is_crowded = self.all.load(Ordering::Relaxed) > limits::ALL_UNANSWERED_BYTES;
        self.own > if is_crowded { limits::FEW_UNANSWERED_BYTES } else { limits::UNANSWERED_BYTES }
    }
}

impl Drop for Backlog {
    fn drop(&mut self) {
        self.remove(self.own);
    }
}

impl Socket {
    pub fn new(outbox: Arc<Outbox>, standing: Standing, backlog: Arc<AtomicUsize>) -> Socket {
        Socket {
            outbox,
            standing,
            games: Vec::new(),
            closed_game: None,
            is_playing: false,
            wishes: Vec::new(),
            unanswered: Vec::new(),
            backlog: Backlog { own: 0, all: backlog },
            last_request: 0,
            room: None,
            lost_at: None,
            is_paused: false,
        }
    }

    pub fn keep(&mut self, mut request: Unanswered) -> &mut Unanswered {
        let message = request.gist.message.take();
        match request.gist.kind {
            Kind::Wish(name) => {
                self.wishes.retain(|(other, _)| *other != name);
                // Written afresh without its `ref`, which is answered once and not after every break.
                self.wishes.push((name, json!(message).to_string()));
            }
            Kind::Unwish(start) => self.wishes.retain(|(name, _)| !name.starts_with(start)),
            _ => {}
        }
        self.last_request += 1;
        request.number = self.last_request;
        self.backlog.add(request.bytes());
        self.unanswered.push_mut(request)
    }

    /// If too much is unanswered, a channel that closes once that is no longer so.
    pub fn wait_for_room(&mut self) -> Option<oneshot::Receiver<()>> {
        let (room, waiting) = self.backlog.is_full().then(oneshot::channel)?;
        self.room = Some(room);
        Some(waiting)
    }

    pub fn forget(&mut self, number: u64) {
        if let Ok(index) = self.unanswered.binary_search_by_key(&number, |it| it.number) {
            let request = self.unanswered.remove(index);
            self.free(&request);
        }
    }

    fn free(&mut self, request: &Unanswered) {
        self.backlog.remove(request.bytes());
        if !self.backlog.is_full() {
            self.room = None;
        }
    }

    /// While there is no core: answers pings, so that the client keeps its socket, and refuses what no
    /// core has seen and has waited for longer than `timeout`.
    pub fn answer_alone(&mut self, timeout: Duration) {
        let is_over = |it: &mut Unanswered| {
            let is_late =
                !it.was_sent && !it.gist.kind.can_wait() && it.arrived.elapsed() > timeout;
            is_late || it.gist.kind == Kind::Ping
        };
        for request in self.unanswered.extract_if(.., is_over).collect::<Vec<_>>() {
            self.free(&request);
            let Gist { kind, reference, game_id, .. } = request.gist;
            let problem = *Error::from(Code::ServerPaused).problem;
            let answer = match kind {
                Kind::Ping => ServerMessage::Pong,
                _ => ServerMessage::Error { problem, game_id },
            };
            self.outbox.push(Frame::new(&answer).with_reference(reference.as_deref()));
        }
    }

    pub fn tell_paused(&mut self) {
        if self.lost_at.is_some() && !std::mem::replace(&mut self.is_paused, true) {
            self.outbox.push(Frame::new(&ServerMessage::Paused));
        }
    }

    pub fn tell_resumed(&mut self) {
        (self.lost_at, self.is_paused) = (None, false);
        self.outbox.push(Frame::new(&ServerMessage::Resumed));
    }

    /// What a new session is told: the socket, and then each request that it waits for.
    pub fn resume(&mut self, ticket: Value) -> (Resumption, impl Iterator<Item = Request>) {
        let resumption = Resumption {
            ticket,
            games: self.games.iter().map(|(topic, _)| topic.clone()).collect(),
            closed_game: self.closed_game.clone(),
            is_playing: self.is_playing,
            wishes: self.wishes.iter().map(|(_, text)| text.clone()).collect(),
            away_ms: self.lost_at.map_or(0, |at| at.elapsed().as_millis() as u64),
        };
        (resumption, self.unanswered.iter_mut().map(Unanswered::send))
    }
}
