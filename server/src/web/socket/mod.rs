//! The socket tier. It knows only commands and events, never a match's state.

mod bell;
mod bundler;
mod connection;
mod dispatch;
mod hub;
mod outbox;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use catchme_protocol::ServerMessage;

pub use self::bundler::Bundler;
pub use self::connection::serve;
pub use self::hub::{Admission, Hub};
use self::outbox::Outbox;
pub use self::outbox::{Farewell, Frame};
use crate::base::error::{Code, Error, Result};
use crate::base::ids::TokenHash;
use crate::base::limits;
use crate::base::lock::Lock;
use crate::matches::Handle;

/// One connection, as the rest of the server sees it. Nothing here ever waits for the client.
pub struct Socket {
    pub id: u64,
    /// Without one, the socket can only watch.
    identity: Option<(String, TokenHash)>,
    outbox: Outbox,
    following: Lock<Following>,
    round_trip_us: AtomicU32,
}

#[derive(Default)]
struct Following {
    /// Oldest first.
    games: Vec<Handle>,
    gone: bool,
}

impl Socket {
    pub fn player_id(&self) -> Option<&str> {
        self.identity.as_ref().map(|(id, _)| id.as_str())
    }

    pub fn push(&self, frame: Frame) {
        self.outbox.push(frame);
    }

    pub fn send(&self, message: &ServerMessage) {
        self.push(Frame::new(message));
    }

    /// The latest time from a ping to its pong.
    pub fn round_trip(&self) -> Duration {
        Duration::from_micros(self.round_trip_us.load(Ordering::Relaxed).into())
    }

    /// Notes that `game` must be told when the socket goes. False if it has gone already.
    pub fn follow(&self, game: &Handle) -> bool {
        let mut following = self.following.lock();
        if !following.gone && !following.games.contains(game) {
            following.games.push(game.clone());
        }
        !following.gone
    }

    pub fn unfollow(&self, game_id: &str) -> Option<Handle> {
        let games = &mut self.following.lock().games;
        games.iter().position(|game| game.id() == game_id).map(|index| games.remove(index))
    }

    pub fn followed(&self) -> Vec<Handle> {
        self.following.lock().games.clone()
    }

    fn find(&self, game_id: &str) -> Option<Handle> {
        self.following.lock().games.iter().find(|game| game.id() == game_id).cloned()
    }

    pub fn is_gone(&self) -> bool {
        self.following.lock().gone
    }

    pub fn is_full(&self) -> bool {
        self.following.lock().games.len() >= limits::GAMES_PER_SOCKET
    }

    /// At the limit, gives up the oldest finished game, so that a bot need never unwatch.
    fn make_room(&self) -> Option<Handle> {
        let games = &mut self.following.lock().games;
        let full = games.len() >= limits::GAMES_PER_SOCKET;
        full.then(|| games.iter().position(Handle::is_over))
            .flatten()
            .map(|index| games.remove(index))
    }

    /// Follows nothing from now on, and returns what it followed.
    fn depart(&self) -> Vec<Handle> {
        std::mem::replace(&mut *self.following.lock(), Following { games: Vec::new(), gone: true })
            .games
    }
}

/// The sender of a message, and the `ref` that its direct answer echoes.
#[derive(Clone)]
pub struct Asker {
    pub socket: Arc<Socket>,
    /// As JSON.
    reference: Option<Box<str>>,
}

impl Asker {
    pub fn player_id(&self) -> Result<&str> {
        self.socket.player_id().ok_or_else(|| Code::TokenRequired.into())
    }

    pub fn answer(&self, frame: Frame) {
        self.socket.push(match &self.reference {
            Some(reference) => frame.with_reference(reference),
            None => frame,
        });
    }

    pub fn reply(&self, message: &ServerMessage) {
        self.answer(Frame::new(message));
    }

    pub fn refuse(&self, app: &crate::app::App, error: Error, game_id: Option<&str>) {
        app.metrics.refused(&error.problem.code);
        self.reply(&ServerMessage::Error {
            problem: *error.problem,
            game_id: game_id.map(str::to_owned),
        });
    }
}

/// Sends `frame` once to each of `sockets`, and to `asker` as an answer.
pub fn announce<'a>(
    frame: &Frame,
    sockets: impl IntoIterator<Item = &'a Arc<Socket>>,
    asker: Option<&Asker>,
) {
    others(sockets, asker).for_each(|socket| socket.push(frame.clone()));
    if let Some(asker) = asker {
        asker.answer(frame.clone());
    }
}

fn others<'a>(
    sockets: impl IntoIterator<Item = &'a Arc<Socket>>,
    asker: Option<&Asker>,
) -> impl Iterator<Item = &'a Arc<Socket>> {
    let asking = asker.map(|asker| Arc::as_ptr(&asker.socket));
    sockets.into_iter().filter(move |socket| Some(Arc::as_ptr(socket)) != asking)
}
