//! What a match's followers are told besides its steps: snapshots, clocks, who is there, and what
//! each player may do. The players are the members of the game's topic, and spectators its audience.

use catchme_protocol::{Action, ByRole, Deadline, Game, GameId, Role, ServerMessage};
use serde::Serialize;
use tokio::time::Instant;

use super::live::Match;
use crate::base::error::{Error, Result};
use crate::base::ids::SocketId;
use crate::base::limits;
use crate::delivery::{Caller, Event, Frame, Reach, Recipient};
use crate::game::state::{GameState, Standing};

/// What the followers last heard, so that only changes are sent.
pub struct Told {
    pub running: Option<Role>,
    /// Whether there was anybody to tell.
    pub followed: bool,
    /// When the number of spectators, which has changed, may next be sent.
    pub recount_at: Option<Instant>,
    standing: Standing,
    actions: ByRole<Vec<Action>>,
    watchers: usize,
    counted_at: Option<Instant>,
}

impl Told {
    pub fn of(state: &GameState, now: Instant) -> Told {
        Told {
            running: state.running(now),
            followed: false,
            recount_at: None,
            standing: state.standing(),
            actions: ByRole::default(),
            watchers: 0,
            counted_at: None,
        }
    }

    pub fn claim_is_open(&self) -> bool {
        self.actions.find(|actions| actions.contains(&Action::Claim)).is_some()
    }
}

impl Match {
    pub fn tell(&self, reach: Reach, message: &impl Serialize, caller: Option<&Caller>) {
        let event = Event { frame: Frame::new(message), reach, caller, author: None };
        self.parts().hub.publish(&self.topic, event);
    }

    /// Which players follow the game, and how many spectators.
    pub fn attendance(&self) -> (ByRole<bool>, usize) {
        let ids = Role::BOTH.map(|role| self.state.sheet.players[role].id.as_str());
        let ([gangster, sheriff], watchers) = self.parts().hub.attendance(&self.topic, ids);
        (ByRole { gangster, sheriff }, watchers)
    }

    pub fn watch(&mut self, caller: &Caller, previous_game_id: Option<GameId>) -> Result<()> {
        if !self.parts().hub.has_room(&self.topic, caller.socket) {
            return Err(Error::too_many("watched_games", limits::GAMES_PER_SOCKET));
        }
        self.welcome(Vec::new(), std::slice::from_ref(caller), previous_game_id);
        Ok(())
    }

    /// Makes `newcomers` and `callers` follow the game, and sends each a snapshot.
    pub fn welcome(
        &mut self,
        mut newcomers: Vec<Recipient>,
        callers: &[Caller],
        previous_game_id: Option<GameId>,
    ) {
        let (now, matches) = (Instant::now(), self.matches.clone());
        let hub = &matches.parts.hub;
        newcomers.extend(callers.iter().map(Caller::recipient));
        newcomers.sort_unstable_by_key(|newcomer| newcomer.socket);
        newcomers.dedup_by_key(|newcomer| newcomer.socket);
        newcomers.retain(|newcomer| hub.is_open(newcomer.socket));
        for newcomer in &newcomers {
            if let Some(role) = self.role_of(newcomer) {
                self.state.measure_lag(role, newcomer.round_trip);
                self.state.arrive(role, now);
            }
        }
        // Those who were here already are told first. The newcomers have it all in their snapshot.
        self.note_blocks();
        self.tell_standing(now);
        let first = !hub.is_followed(&self.topic);
        newcomers.retain(|it| hub.follow(&self.topic, it.socket, self.role_of(it).is_some()));
        if first {
            self.told.watchers = self.attendance().1;
        }
        if self.state.sheet.result.is_some() {
            hub.finish(&self.topic);
        }
        newcomers.iter().for_each(|newcomer| matches.trim(newcomer.socket, Some(&self.topic)));
        self.send_snapshots(&newcomers, callers, previous_game_id, now);
    }

    /// The game as a spectator sees it, without its chat.
    pub fn game(&self, now: Instant) -> Game {
        let mut game = self.state.sheet.to_game();
        game.clock = self.state.clock(now);
        game.presence = Some(self.state.standing().at(now));
        game.watchers = self.attendance().1 as u32;
        game
    }

    /// Sends everybody the whole game, after a change that no event describes.
    pub fn resend(&mut self, caller: Option<&Caller>) {
        let now = Instant::now();
        let Told { running, standing, .. } = Told::of(&self.state, now);
        (self.told.running, self.told.standing) = (running, standing);
        self.told.actions = ByRole::from_fn(|role| self.state.allowed(role, now).collect());
        let mut readers = self.parts().hub.followers(&self.topic);
        readers.retain(|reader| caller.is_none_or(|caller| caller.socket != reader.socket));
        readers.extend(caller.map(Caller::recipient));
        self.send_snapshots(&readers, caller.cloned().as_slice(), None, now);
    }

    /// Notes who has left, and sends whatever has changed without a move.
    pub fn tell_changes(&mut self, now: Instant) {
        let (present, watchers) = self.attendance();
        for role in Role::BOTH.into_iter().filter(|&role| !present[role]) {
            self.state.leave(role, now);
        }
        self.call_off_if_deserted(present);
        self.note_activity(present);
        self.told.followed = present.gangster || present.sheriff || watchers > 0;
        self.tell_standing(now);

        let tick = self.parts().waits.tick;
        let due = self.told.counted_at.map_or(now, |at| at + tick);
        self.told.recount_at = Some(due).filter(|_| watchers != self.told.watchers);
        if self.told.recount_at.take_if(|due| *due <= now).is_some() {
            (self.told.watchers, self.told.counted_at) = (watchers, Some(now));
            let (game_id, count) = (self.state.sheet.id.clone(), watchers as u32);
            self.tell(Reach::All, &ServerMessage::Watchers { game_id, count }, None);
        }
    }

    /// Sends the clocks or the deadline again, after they have been put back.
    pub(super) fn tell_times(&mut self, now: Instant) {
        self.told.running = self.state.running(now);
        let sheet = &self.state.sheet;
        if let Some(clock) = self.state.clock(now).filter(|_| sheet.result.is_none()) {
            self.tell(Reach::All, &ServerMessage::Clock { game_id: sheet.id.clone(), clock }, None);
        } else if let Some(deadline) = self.deadline(now) {
            self.tell(Reach::All, &ServerMessage::Deadline(deadline), None);
        }
    }

    /// Sends the clocks, the presence and the players' actions, each if it has changed.
    fn tell_standing(&mut self, now: Instant) {
        // A clock that was stopped for an outage does not start again while that lasts.
        let starts = self.told.running.is_none() && self.state.running(now).is_some();
        if starts && self.parts().db.is_failing() {
            self.state.hold(self.state.spent(now), now);
        }
        let (running, standing) = (self.state.running(now), self.state.standing());
        let game_id = || self.state.sheet.id.clone();
        if std::mem::replace(&mut self.told.running, running) != running
            && let Some(clock) = self.state.clock(now)
        {
            self.tell(Reach::All, &ServerMessage::Clock { game_id: game_id(), clock }, None);
        }
        if std::mem::replace(&mut self.told.standing, standing) != standing {
            let presence = standing.at(now);
            self.tell(Reach::All, &ServerMessage::Presence { game_id: game_id(), presence }, None);
        }
        for role in Role::BOTH {
            if !self.state.allowed(role, now).eq(self.told.actions[role].iter().copied()) {
                self.told.actions[role] = self.state.allowed(role, now).collect();
                let player = &self.state.sheet.players[role].id;
                self.tell(Reach::Member(player), &self.actions(role), None);
            }
        }
    }

    fn actions(&self, role: Role) -> ServerMessage {
        ServerMessage::Actions {
            game_id: self.state.sheet.id.clone(),
            actions: self.told.actions[role].clone(),
        }
    }

    /// In an unfinished game without a clock, unless it is a tournament's.
    fn deadline(&self, now: Instant) -> Option<Deadline> {
        let sheet = &self.state.sheet;
        let is_slow = sheet.time_control.is_none() && sheet.tournament.is_none();
        let left = self.state.deadline().filter(|_| is_slow)? - now;
        let [left_ms, warning_ms] =
            [left, sheet.pace.warning(&self.parts().waits)].map(|it| it.as_millis() as u64);
        Some(Deadline {
            game_id: sheet.id.clone(),
            days_per_move: sheet.pace.0,
            left_ms,
            warning_ms,
        })
    }

    fn role_of(&self, reader: &Recipient) -> Option<Role> {
        self.state.sheet.role_of(reader.player.as_ref()?)
    }

    /// Readers who are shown the same share one frame.
    pub(super) fn send_snapshots(
        &self,
        readers: &[Recipient],
        callers: &[Caller],
        previous_game_id: Option<GameId>,
        now: Instant,
    ) {
        let hub = &self.parts().hub;
        let send = |socket: SocketId, frame: &Frame| match callers
            .iter()
            .find(|caller| caller.socket == socket)
        {
            Some(caller) => hub.answer(caller, frame),
            None => hub.send(socket, frame),
        };
        let deadline = self.deadline(now).map(|it| Frame::new(&ServerMessage::Deadline(it)));
        let tournament = self.state.sheet.tournament.as_ref().map(|seats| {
            Frame::new(&ServerMessage::InTournament {
                game_id: self.state.sheet.id.clone(),
                tournament_id: seats.id.clone(),
            })
        });
        let mut frames: Vec<((bool, Vec<usize>), Frame)> = Vec::new();
        for reader in readers {
            let role = self.role_of(reader);
            let view =
                (role.is_some(), self.lines_shown_to(reader.player.as_deref(), role.is_some()));
            let index = frames.iter().position(|(known, _)| *known == view).unwrap_or_else(|| {
                let mut game = self.game(now);
                game.chat = view.1.iter().map(|&index| self.chat.lines[index].clone()).collect();
                game.offers = role.map(|_| self.state.offers);
                let snapshot = ServerMessage::Snapshot {
                    game: Box::new(game),
                    previous_game_id: previous_game_id.clone(),
                };
                frames.push((view, Frame::new(&snapshot)));
                frames.len() - 1
            });
            send(reader.socket, &frames[index].1);
            if let Some(role) = role {
                hub.send(reader.socket, &Frame::new(&self.actions(role)));
            }
            deadline.iter().chain(&tournament).for_each(|frame| hub.send(reader.socket, frame));
        }
    }
}
