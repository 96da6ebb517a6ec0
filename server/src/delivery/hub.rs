//! Every open socket, and each player's.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::task::{Context, Poll};
use std::time::Duration;

use catchme_protocol::{GameId, PlayerId, ServerMessage};
use serde::Serialize;
use tokio::time::Instant;

use super::census::Census;
use super::outbox::Outbox;
use super::topics::Followers;
use super::{Caller, CloseReason, CountedSocket, Frame, Ignores, OpenSockets, Recipient, Remote};
use crate::base::changes::{Changes, Subject};
use crate::base::client::{Client, Network};
use crate::base::config::Config;
use crate::base::error::{Code, Error, Result};
use crate::base::ids::{SocketId, TokenHash, Topic};
use crate::base::limits;
use crate::base::lock::Lock;
use crate::base::metrics::Metrics;

/// Knows every open socket and what it follows. All messages to sockets go through it.
pub struct Hub {
    pub ignores: Ignores,
    pub(super) index: Lock<Index>,
    /// Whether any socket can be at a gateway.
    pub has_gateways: bool,
    max_sockets: usize,
    /// How many sockets this process has open files for. Those at gateways do not count.
    room: usize,
    limits_addresses: bool,
    metrics: Arc<Metrics>,
    open_sockets: OpenSockets,
}

/// All that the hub knows of sockets. It is under one lock, so that a socket that has gone or has
/// stopped following gets nothing more.
#[derive(Default)]
pub(super) struct Index {
    pub sockets: HashMap<SocketId, Entry>,
    pub topics: HashMap<Topic, Followers>,
    by_player: HashMap<PlayerId, Vec<Arc<Socket>>>,
    by_address: HashMap<Address, HashSet<SocketId>>,
    people: Census,
    bots: Census,
    /// How many of the sockets are in this process.
    local: usize,
    last_id: u64,
    pub changes: Arc<Changes>,
    sign_outs: u64,
    closing: bool,
}

/// A network, and whether its sockets have tokens. Those without are counted apart, so that they
/// cannot crowd players out.
type Address = (Network, bool);

fn address_of(client: &Client) -> Address {
    (client.network, client.player.is_some())
}

pub(super) struct Entry {
    pub socket: Arc<Socket>,
    /// The topics that the socket follows, oldest first.
    pub following: Vec<Topic>,
}

pub(super) struct Socket {
    pub id: SocketId,
    pub client: Client,
    /// If the socket is at a gateway, this holds no frames, and only says whether the socket is
    /// closing.
    pub outbox: Outbox,
    pub remote: Option<Arc<Remote>>,
    pub selective: bool,
    pub looking: AtomicBool,
    token: Option<TokenHash>,
    is_bot: bool,
    round_trip_us: AtomicU32,
    /// When the socket opened, or last answered a ping. A gateway does not report such answers.
    pub answered_at: Lock<Instant>,
}

/// What is known of a socket when it opens, beside whose it is.
pub struct NewSocket {
    pub is_bot: bool,
    /// Whether the socket follows only what it asks for, and not each new game of its player's.
    pub selective: bool,
    pub remote: Option<Arc<Remote>>,
}

impl Socket {
    /// Sends `frame`, with that `ref` if there is one.
    pub fn send(&self, frame: &Frame, reference: Option<&str>) {
        // A frame that is too large for any outbox overflows this one, wherever the socket is.
        match self.remote.as_ref().filter(|_| frame.len() <= limits::OUTBOX_BYTES) {
            Some(remote) if self.outbox.is_open() => remote.send(frame, reference),
            Some(_) => {}
            None => self.outbox.push(frame.with_reference(reference)),
        }
    }

    pub fn recipient(&self) -> Recipient {
        let player = self.client.player.clone();
        Recipient { socket: self.id, player, round_trip: self.round_trip() }
    }

    /// Notes that the socket has opened or closed.
    fn note_presence(&self, changes: &Changes) {
        changes.note(self.client.player.clone().map(Subject::Presence));
        changes.note(self.is_bot.then_some(Subject::Bots));
    }

    /// Notes that the socket has come to one of its player's games, or has left it.
    pub fn note_attendance(&self, changes: &Changes, topic: &str) {
        if changes.is_wanted() {
            changes.note(self.client.player.clone().map(Subject::Presence));
            changes.note([Subject::Game(topic.into())]);
        }
    }

    fn round_trip(&self) -> Duration {
        Duration::from_micros(self.round_trip_us.load(Ordering::Relaxed).into())
    }
}

impl Index {
    pub fn answer(&self, caller: &Caller, frame: &Frame) {
        if let Some(entry) = self.sockets.get(&caller.socket) {
            entry.socket.send(frame, caller.reference.as_deref());
        }
    }

    fn census(&mut self, of: &Socket) -> &mut Census {
        if of.is_bot { &mut self.bots } else { &mut self.people }
    }

    /// The player's sockets.
    pub fn of(&self, player: &str) -> &[Arc<Socket>] {
        self.by_player.get(player).map_or(&[], Vec::as_slice)
    }
}

impl Hub {
    pub fn new(
        config: &Config,
        ignores: Ignores,
        changes: Arc<Changes>,
        metrics: Arc<Metrics>,
    ) -> Hub {
        Hub {
            ignores,
            index: Lock::new(Index { changes, ..Index::default() }),
            has_gateways: config.nats.is_some(),
            max_sockets: config.max_sockets,
            room: config.room_for_sockets,
            limits_addresses: config.rate_limits,
            metrics,
            open_sockets: OpenSockets::default(),
        }
    }

    /// Takes in a socket that was opened with `token`.
    pub fn admit(
        self: &Arc<Self>,
        client: Client,
        token: Option<TokenHash>,
        NewSocket { is_bot, selective, remote }: NewSocket,
    ) -> Result<Admission> {
        let mut index = self.index.lock();
        let has_room = remote.is_some() || index.local < self.room;
        if index.closing || index.sockets.len() >= self.max_sockets || !has_room {
            return Err(Code::ServerFull.into());
        }
        let limit = match client.player {
            Some(_) => limits::SOCKETS_PER_ADDRESS,
            None => limits::TOKENLESS_SOCKETS_PER_ADDRESS,
        };
        let neighbours = index.by_address.get(&address_of(&client)).map_or(0, HashSet::len);
        if self.limits_addresses && neighbours >= limit {
            return Err(Error::too_many("network_sockets", limit));
        }
        index.last_id += 1;
        let id = SocketId(index.last_id);
        let socket = Arc::new(Socket {
            id,
            client,
            outbox: Outbox::default(),
            remote,
            selective,
            looking: AtomicBool::new(true),
            token,
            is_bot,
            round_trip_us: AtomicU32::new(0),
            answered_at: Lock::new(Instant::now()),
        });
        if let Some(player) = &socket.client.player {
            let own = index.by_player.entry(player.clone()).or_default();
            if own.len() >= limits::SOCKETS_PER_PLAYER {
                return Err(Error::too_many("sockets", limits::SOCKETS_PER_PLAYER));
            }
            own.push(socket.clone());
        }
        index.by_address.entry(address_of(&socket.client)).or_default().insert(id);
        index.local += usize::from(socket.remote.is_none());
        index.census(&socket).arrive(&socket.client);
        socket.note_presence(&index.changes);
        index.sockets.insert(id, Entry { socket: socket.clone(), following: Vec::new() });
        Ok(Admission { hub: self.clone(), socket, _counted: self.open_sockets.count_in() })
    }

    pub fn len(&self) -> usize {
        self.index.lock().sockets.len()
    }

    /// Refuses to bring another game into memory for an address that already watches very many.
    pub fn check_room_to_load(&self, caller: &Caller) -> Result<()> {
        let index = self.index.lock();
        let watched = |socket| index.sockets.get(socket).map_or(0, |entry| entry.following.len());
        let neighbours = index.by_address.get(&address_of(&caller.client)).into_iter().flatten();
        if self.limits_addresses
            && watched(&caller.socket) >= limits::FEW_GAMES
            && neighbours.map(watched).sum::<usize>() >= limits::GAMES_PER_ADDRESS
        {
            return Err(Error::too_many("network_games", limits::GAMES_PER_ADDRESS));
        }
        Ok(())
    }

    /// How many people are connected. Bots do not count, and those without a token count once for
    /// each address.
    pub fn people(&self) -> usize {
        self.index.lock().people.len()
    }

    /// The ids of the bots that are connected.
    pub fn bots(&self) -> Vec<PlayerId> {
        self.index.lock().bots.players().cloned().collect()
    }

    /// False once the socket has gone or is being closed.
    pub fn is_open(&self, socket: SocketId) -> bool {
        self.index.lock().sockets.get(&socket).is_some_and(|entry| entry.socket.outbox.is_open())
    }

    /// The token that the socket was opened with.
    pub fn token_of(&self, socket: SocketId) -> Option<TokenHash> {
        self.index.lock().sockets.get(&socket)?.socket.token
    }

    pub fn is_online(&self, player: &str) -> bool {
        self.index.lock().of(player).iter().any(|socket| socket.outbox.is_open())
    }

    pub fn send(&self, socket: SocketId, frame: &Frame) {
        if let Some(entry) = self.index.lock().sockets.get(&socket) {
            entry.socket.send(frame, None);
        }
    }

    /// Sends `frame` to each of a player's sockets, and to `caller` as their answer.
    pub fn send_to_player(&self, player: &str, frame: &Frame, caller: Option<&Caller>) {
        let index = self.index.lock();
        let asking = caller.map(|caller| caller.socket);
        for socket in index.of(player) {
            if Some(socket.id) != asking {
                socket.send(frame, None);
            }
        }
        if let Some(caller) = caller {
            index.answer(caller, frame);
        }
    }

    /// Sends `frame` with the caller's `ref`.
    pub fn answer(&self, caller: &Caller, frame: &Frame) {
        self.index.lock().answer(caller, frame);
    }

    /// Like [`Hub::answer`], for a message that goes to nobody else.
    pub fn reply(&self, caller: &Caller, message: &impl Serialize) {
        self.answer(caller, &Frame::new(message));
    }

    /// Answers the caller with an `error` message, and counts the refusal.
    pub fn refuse(&self, caller: &Caller, error: Error, game_id: Option<&str>) {
        self.metrics.refused(&error.problem.code);
        let game_id = game_id.map(GameId::from);
        self.reply(caller, &ServerMessage::Error { problem: *error.problem, game_id });
    }

    /// Closes a player's sockets, or only those opened with `token`.
    pub fn sign_out(&self, player: &str, token: Option<TokenHash>, reason: CloseReason) {
        let mut index = self.index.lock();
        index.sign_outs += 1;
        let sockets = index.of(player).iter();
        for socket in sockets.filter(|socket| token.is_none() || socket.token == token) {
            socket.outbox.close(reason.clone());
        }
    }

    /// How many sign-outs there have been. If the count changes between checking a token and
    /// admitting its socket, check the token again: the sign-out may have missed that socket.
    pub fn sign_outs(&self) -> u64 {
        self.index.lock().sign_outs
    }

    /// Admits no more sockets. See [`OpenSockets::close_all`] for the rest.
    pub fn close_all(&self) -> impl Future<Output = ()> + use<> {
        let mut index = self.index.lock();
        index.closing = true;
        self.open_sockets.close_all(&mut index.sockets.values().map(|entry| &entry.socket.outbox))
    }
}

/// A socket's own end of the hub. The socket is counted until this is dropped.
pub struct Admission {
    hub: Arc<Hub>,
    socket: Arc<Socket>,
    _counted: CountedSocket,
}

impl Admission {
    pub fn id(&self) -> SocketId {
        self.socket.id
    }

    /// The sender of a message that has just arrived.
    pub fn caller(&self) -> Caller {
        Caller {
            socket: self.id(),
            client: self.socket.client.clone(),
            reference: None,
            round_trip: self.socket.round_trip(),
            arrived: Instant::now(),
            receipt: None,
        }
    }

    pub fn note_round_trip(&self, time: Duration) {
        let micros = time.as_micros().try_into().unwrap_or(u32::MAX);
        self.socket.round_trip_us.store(micros, Ordering::Relaxed);
        *self.socket.answered_at.lock() = Instant::now();
    }

    /// See [`Outbox::poll_take`].
    pub fn poll_take(&self, cx: &Context, frames: &mut Vec<Frame>) -> Poll<Option<CloseReason>> {
        self.socket.outbox.poll_take(cx, frames)
    }

    /// Call this when the socket has closed. It takes no more frames and follows nothing from now
    /// on. Returns the topics that it followed.
    pub fn depart(&self) -> Vec<Topic> {
        self.socket.outbox.close(CloseReason::SILENT);
        self.hub.index.lock().unfollow_all(self.id())
    }
}

impl Drop for Admission {
    fn drop(&mut self) {
        let mut index = self.hub.index.lock();
        index.unfollow_all(self.id());
        index.sockets.remove(&self.id());
        let address = address_of(&self.socket.client);
        if let Some(neighbours) = index.by_address.get_mut(&address) {
            neighbours.remove(&self.id());
            if neighbours.is_empty() {
                index.by_address.remove(&address);
            }
        }
        index.local -= usize::from(self.socket.remote.is_none());
        index.census(&self.socket).leave(&self.socket.client);
        self.socket.note_presence(&index.changes);
        if let Some(player) = &self.socket.client.player
            && let Some(own) = index.by_player.get_mut(player)
        {
            own.retain(|socket| socket.id != self.id());
            if own.is_empty() {
                index.by_player.remove(player);
            }
        }
    }
}
