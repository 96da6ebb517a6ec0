//! Who follows a match, and what they are told about who is there.

use std::collections::BTreeMap;
use std::sync::Arc;

use catchme_protocol::{ByRole, Game, Role, ServerMessage};
use tokio::time::Instant;

use super::play::Match;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::web::socket::{Asker, Frame, Socket, announce};

#[derive(Default)]
pub struct Audience {
    players: ByRole<Vec<Arc<Socket>>>,
    spectators: BTreeMap<u64, Arc<Socket>>,
    /// Whether spectators have come or gone since their number was last sent.
    recount: bool,
    counted_at: Option<Instant>,
}

impl Audience {
    pub fn is_empty(&self) -> bool {
        self.all().next().is_none()
    }

    pub fn players(&self) -> impl Iterator<Item = &Arc<Socket>> {
        self.players.gangster.iter().chain(&self.players.sheriff)
    }

    /// The players first: they are the ones who are waiting.
    pub fn all(&self) -> impl Iterator<Item = &Arc<Socket>> {
        self.players().chain(self.spectators.values())
    }

    pub fn of(&self, role: Role) -> &[Arc<Socket>] {
        &self.players[role]
    }

    pub fn spectators(&self) -> impl Iterator<Item = &Arc<Socket>> {
        self.spectators.values()
    }

    fn contains(&self, socket_id: u64) -> bool {
        self.spectators.contains_key(&socket_id)
            || self.players().any(|socket| socket.id == socket_id)
    }

    fn add(&mut self, socket: Arc<Socket>, role: Option<Role>) {
        match role {
            _ if self.contains(socket.id) => {}
            Some(role) => self.players[role].push(socket),
            None => {
                self.spectators.insert(socket.id, socket);
                self.recount = true;
            }
        }
    }

    /// Returns the role of a player whose last socket this was.
    pub fn remove(&mut self, socket_id: u64) -> Option<Role> {
        self.recount |= self.spectators.remove(&socket_id).is_some();
        let role = self.players.find(|own| own.iter().any(|socket| socket.id == socket_id))?;
        self.players[role].retain(|socket| socket.id != socket_id);
        self.players[role].is_empty().then_some(role)
    }
}

impl Match {
    pub(super) fn role_of(&self, socket: &Socket) -> Option<Role> {
        self.table.sheet.role_of(socket.player_id()?)
    }

    pub(super) fn tell_all(&self, message: &ServerMessage, asker: Option<&Asker>) {
        announce(&Frame::new(message), self.audience.all(), asker);
    }

    pub(super) fn watch(&mut self, asker: &Asker) -> Result<()> {
        if asker.socket.is_full() && !self.audience.contains(asker.socket.id) {
            return Err(Error::too_many("watched_games", limits::GAMES_PER_SOCKET));
        }
        self.welcome(Vec::new(), vec![asker.clone()], None);
        Ok(())
    }

    /// Makes `sockets` and `askers` follow the game, and sends each a snapshot.
    pub fn welcome(
        &mut self,
        mut sockets: Vec<Arc<Socket>>,
        askers: Vec<Asker>,
        previous_game_id: Option<String>,
    ) {
        let now = Instant::now();
        let first = self.audience.is_empty();
        sockets.extend(askers.iter().map(|asker| asker.socket.clone()));
        sockets.sort_unstable_by_key(|socket| socket.id);
        sockets.dedup_by_key(|socket| socket.id);
        sockets.retain(|socket| socket.follow(&self.own));
        for socket in &sockets {
            if let Some(role) = self.role_of(socket) {
                self.table.measure_lag(role, socket.round_trip());
                self.table.arrive(role, now);
            }
        }
        self.tell_changes(now);
        for socket in &sockets {
            self.audience.add(socket.clone(), self.role_of(socket));
        }
        self.audience.recount &= !first;
        self.send_snapshots(&sockets, &askers, previous_game_id);
        self.prompt_computer();
    }

    pub(super) fn part_with(&mut self, socket_id: u64, now: Instant) {
        if let Some(role) = self.audience.remove(socket_id) {
            self.table.leave(role, now);
        }
    }

    /// Empties the audience, and returns those who go on to the next game.
    pub(super) fn hand_over(&mut self, now: Instant) -> Vec<Arc<Socket>> {
        Role::BOTH.into_iter().for_each(|role| self.table.leave(role, now));
        let audience = std::mem::take(&mut self.audience);
        audience.all().filter(|socket| socket.unfollow(self.own.id()).is_some()).cloned().collect()
    }

    /// The game as a spectator sees it, without its chat.
    pub(super) fn game(&self, now: Instant) -> Game {
        Game {
            clock: self.table.clock(now),
            presence: Some(self.table.standing().at(now)),
            watchers: self.audience.spectators.len() as u32,
            ..self.table.sheet.to_game()
        }
    }

    /// Sends everybody the whole game, after a change that no event describes.
    pub(super) fn resend(&mut self, asker: Option<&Asker>) {
        let now = Instant::now();
        (self.told_running, self.told_standing) = (self.table.running(now), self.table.standing());
        let mut sockets: Vec<_> = self.audience.all().cloned().collect();
        sockets.extend(
            asker
                .filter(|asker| !self.audience.contains(asker.socket.id))
                .map(|asker| asker.socket.clone()),
        );
        self.send_snapshots(&sockets, asker.cloned().as_slice(), None);
    }

    /// Readers who are shown the same share one frame.
    fn send_snapshots(
        &self,
        sockets: &[Arc<Socket>],
        askers: &[Asker],
        previous_game_id: Option<String>,
    ) {
        let now = Instant::now();
        let mut frames: Vec<((bool, Vec<usize>), Frame)> = Vec::new();
        for socket in sockets {
            let is_player = self.role_of(socket).is_some();
            let heard =
                (0..self.chat.len()).filter(|&index| self.is_shown(&self.chat[index], socket));
            let view = (is_player, heard.collect::<Vec<_>>());
            let index = frames.iter().position(|(known, _)| *known == view).unwrap_or_else(|| {
                let chat = view.1.iter().map(|&index| self.chat[index].clone()).collect();
                let game = Box::new(Game {
                    offers: is_player.then_some(self.table.offers),
                    chat,
                    ..self.game(now)
                });
                frames.push((
                    view,
                    Frame::new(&ServerMessage::Snapshot {
                        game,
                        previous_game_id: previous_game_id.clone(),
                    }),
                ));
                frames.len() - 1
            });
            announce(
                &frames[index].1,
                [socket],
                askers.iter().find(|asker| asker.socket.id == socket.id),
            );
        }
    }

    /// Sends whatever has changed without a move: clocks, presence and the number of spectators.
    pub(super) fn tell_changes(&mut self, now: Instant) {
        let game_id = || self.own.id().to_owned();
        if self.told_running.is_none()
            && self.table.running(now).is_some()
            && self.app.store.is_failing()
        {
            self.table.hold(self.table.spent(now), now);
        }
        let (running, standing) = (self.table.running(now), self.table.standing());
        let clock_changed = std::mem::replace(&mut self.told_running, running) != running;
        let presence_changed = std::mem::replace(&mut self.told_standing, standing) != standing;
        if self.audience.is_empty() {
            self.audience.recount = false;
            return;
        }
        if clock_changed && let Some(clock) = self.table.clock(now) {
            self.tell_all(&ServerMessage::Clock { game_id: game_id(), clock }, None);
        }
        if presence_changed {
            self.tell_all(
                &ServerMessage::Presence { game_id: game_id(), presence: standing.at(now) },
                None,
            );
        }
        if self.recount_at(now).is_some_and(|at| at <= now) {
            (self.audience.recount, self.audience.counted_at) = (false, Some(now));
            let count = self.audience.spectators.len() as u32;
            self.tell_all(&ServerMessage::Watchers { game_id: game_id(), count }, None);
        }
    }

    pub(super) fn recount_at(&self, now: Instant) -> Option<Instant> {
        self.audience
            .recount
            .then(|| self.audience.counted_at.map_or(now, |at| at + self.app.waits.round))
    }
}
