//! What a match's followers are told besides its steps: snapshots, clocks, who is there, and what
//! each player may do. The players are the *members* of the game's topic, and spectators its *audience*.

use catchme_protocol::{Action, ByRole, Deadline, Game, GameId, Role, ServerMessage};
use tokio::time::Instant;

use super::live::Match;
use crate::base::error::{Error, Result};
use crate::base::ids::SocketId;
use crate::base::limits;
use crate::delivery::{Caller, Event, Frame, Reach, Recipient};
use crate::game::state::{GameState, PresenceTimes};

/// What the followers were last sent, so that only changes need be.
pub struct LastSent {
    pub running_clock: Option<Role>,
    presence: PresenceTimes,
    actions: ByRole<Vec<Action>>,
    spectators: usize,
    spectators_sent_at: Option<Instant>,
    /// If the number of spectators has changed: when it may next be sent.
    pub spectators_due_at: Option<Instant>,
}

impl LastSent {
    pub fn new(state: &GameState, now: Instant) -> LastSent {
        LastSent {
            running_clock: state.running(now),
            presence: state.presence(),
            actions: ByRole::default(),
            spectators: 0,
            spectators_sent_at: None,
            spectators_due_at: None,
        }
    }

    /// Whether a player has been told that they may claim the win.
    pub fn offers_claim(&self) -> bool {
        self.actions.find(|actions| actions.contains(&Action::Claim)).is_some()
    }
}

/// Who follows a game.
pub struct Attendance {
    pub players: ByRole<bool>,
    pub spectators: usize,
}

/// All that makes one reader's snapshot differ from another's.
#[derive(PartialEq)]
struct SnapshotView {
    is_player: bool,
    /// Indexes into the chat's lines.
    lines: Vec<usize>,
}

impl Match {
    /// Sends a message to the followers within `reach`. For `caller`, it is the answer to their request.
    pub fn tell(&self, reach: Reach, message: &ServerMessage, caller: Option<&Caller>) {
        let event = Event { frame: Frame::new(message), reach, caller, author: None };
        self.matches.hub.publish(&self.topic, event);
    }

    pub fn attendance(&self) -> Attendance {
        let ids = Role::BOTH.map(|role| self.state.sheet.players[role].id.as_str());
        let ([gangster, sheriff], spectators) = self.matches.hub.attendance(&self.topic, ids);
        Attendance { players: ByRole { gangster, sheriff }, spectators }
    }

    pub fn watch(&mut self, caller: &Caller, previous_game_id: Option<GameId>) -> Result<()> {
        if !self.matches.hub.has_room(&self.topic, caller.socket) {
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
        let now = Instant::now();
        let hub = self.matches.hub.clone();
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
        self.tell_changed_state(now);

        let had_followers = hub.is_followed(&self.topic);
        newcomers.retain(|newcomer| {
            let is_player = self.role_of(newcomer).is_some();
            hub.follow(&self.topic, newcomer.socket, is_player)
        });
        self.has_noted_contact = false;
        if !had_followers {
            self.last_sent.spectators = self.attendance().spectators;
        }
        if self.state.sheet.result.is_some() {
            hub.finish(&self.topic);
        }
        for newcomer in &newcomers {
            self.drop_surplus_games(newcomer.socket);
        }
        self.send_snapshots(&newcomers, callers, previous_game_id, now);
    }

    /// Keeps a socket within its limit of games, by taking it off other games that are over.
    pub fn drop_surplus_games(&self, socket: SocketId) {
        let dropped = self.matches.hub.trim(socket, Some(&self.topic));
        self.matches.recheck(dropped);
    }

    /// The game as a spectator sees it, without its chat.
    pub fn game(&self, now: Instant) -> Game {
        let mut game = self.state.sheet.to_game();
        game.clock = self.state.clock(now);
        game.presence = Some(self.state.presence().to_wire(now));
        game.watchers = self.attendance().spectators as u32;
        game
    }

    /// Sends everybody the whole game, after a change that no other message describes.
    pub fn resend(&mut self, caller: Option<&Caller>) {
        let now = Instant::now();
        self.last_sent.running_clock = self.state.running(now);
        self.last_sent.presence = self.state.presence();
        self.last_sent.actions = ByRole::from_fn(|role| self.state.allowed(role, now).collect());
        let mut readers = self.matches.hub.followers(&self.topic);
        // The caller is answered whether or not they follow the game.
        if let Some(caller) = caller {
            readers.retain(|reader| reader.socket != caller.socket);
            readers.push(caller.recipient());
        }
        self.send_snapshots(&readers, caller.cloned().as_slice(), None, now);
    }

    /// Notes who has left, and sends whatever has changed without a move.
    pub fn tell_changes(&mut self, now: Instant) {
        let Attendance { players, spectators } = self.attendance();
        for role in Role::BOTH {
            if !players[role] {
                self.state.leave(role, now);
            }
        }
        self.note_silence(players, now);
        self.state.update_halt(now);
        self.call_off_rematch_if_deserted(players);
        self.note_activity(players);
        self.has_followers = players.gangster || players.sheriff || spectators > 0;
        self.tell_changed_state(now);
        self.tell_spectator_count(spectators, now);
    }

    /// Sends the clocks or the deadline again, after time has been given back.
    pub fn tell_times(&mut self, now: Instant) {
        self.last_sent.running_clock = self.state.running(now);
        if let Some(deadline) = self.slow_deadline(now) {
            self.tell(Reach::All, &ServerMessage::Deadline(deadline), None);
        } else if self.state.sheet.result.is_none() {
            self.tell_clock(now);
        }
    }

    /// Sends the clocks, the presence and the players' actions, each only if it has changed.
    fn tell_changed_state(&mut self, now: Instant) {
        // A clock that was put on hold because storage is failing does not start while that lasts.
        let would_start =
            self.last_sent.running_clock.is_none() && self.state.running(now).is_some();
        if would_start && self.matches.db.is_failing() {
            self.state.hold(self.state.spent(now), now);
        }
        let running_clock = self.state.running(now);
        if running_clock != self.last_sent.running_clock {
            self.last_sent.running_clock = running_clock;
            self.tell_clock(now);
        }
        let presence = self.state.presence();
        if presence != self.last_sent.presence {
            self.last_sent.presence = presence;
            let game_id = self.state.sheet.id.clone();
            let message = ServerMessage::Presence { game_id, presence: presence.to_wire(now) };
            self.tell(Reach::All, &message, None);
        }
        for role in Role::BOTH {
            let last_actions = self.last_sent.actions[role].iter().copied();
            if !self.state.allowed(role, now).eq(last_actions) {
                self.last_sent.actions[role] = self.state.allowed(role, now).collect();
                let player_id = &self.state.sheet.players[role].id;
                self.tell(Reach::Member(player_id), &self.actions_message(role), None);
            }
        }
    }

    fn tell_clock(&self, now: Instant) {
        if let Some(clock) = self.state.clock(now) {
            let game_id = self.state.sheet.id.clone();
            self.tell(Reach::All, &ServerMessage::Clock { game_id, clock }, None);
        }
    }

    /// Sends the number of spectators if it has changed, but at most once a tick.
    fn tell_spectator_count(&mut self, spectators: usize, now: Instant) {
        let last_sent = &mut self.last_sent;
        last_sent.spectators_due_at = None;
        if spectators == last_sent.spectators {
            return;
        }
        if let Some(sent_at) = last_sent.spectators_sent_at
            && now < sent_at + self.matches.waits.tick
        {
            last_sent.spectators_due_at = Some(sent_at + self.matches.waits.tick);
            return;
        }
        last_sent.spectators = spectators;
        last_sent.spectators_sent_at = Some(now);
        let game_id = self.state.sheet.id.clone();
        self.tell(Reach::All, &ServerMessage::Watchers { game_id, count: spectators as u32 }, None);
    }

    fn actions_message(&self, role: Role) -> ServerMessage {
        ServerMessage::Actions {
            game_id: self.state.sheet.id.clone(),
            actions: self.last_sent.actions[role].clone(),
        }
    }

    /// The mover's deadline, if this is a slow game that is not over.
    fn slow_deadline(&self, now: Instant) -> Option<Deadline> {
        let sheet = &self.state.sheet;
        if !sheet.is_slow() {
            return None;
        }
        let left = self.state.deadline()? - now;
        let warning = sheet.days_per_move.time_left_at_warning(&self.matches.waits);
        Some(Deadline {
            game_id: sheet.id.clone(),
            days_per_move: sheet.days_per_move.0,
            left_ms: left.as_millis() as u64,
            warning_ms: warning.as_millis() as u64,
        })
    }

    fn role_of(&self, reader: &Recipient) -> Option<Role> {
        self.state.sheet.role_of(reader.player.as_ref()?)
    }

    /// Sends each reader a snapshot, and the messages that go with one. For a reader who is among
    /// `callers`, the snapshot is the answer to their request.
    pub fn send_snapshots(
        &self,
        readers: &[Recipient],
        callers: &[Caller],
        previous_game_id: Option<GameId>,
        now: Instant,
    ) {
        let hub = &self.matches.hub;
        let postscripts = self.snapshot_postscripts(now);
        // Readers who are shown the same share one frame.
        let mut snapshots: Vec<(SnapshotView, Frame)> = Vec::new();
        for reader in readers {
            let role = self.role_of(reader);
            let is_player = role.is_some();
            let lines = self.lines_shown_to(reader.player.as_ref(), is_player);
            let view = SnapshotView { is_player, lines };
            let index =
                snapshots.iter().position(|(known, _)| *known == view).unwrap_or_else(|| {
                    let snapshot = self.snapshot(&view, previous_game_id.clone(), now);
                    snapshots.push((view, snapshot));
                    snapshots.len() - 1
                });
            let (_, snapshot) = &snapshots[index];

            match callers.iter().find(|caller| caller.socket == reader.socket) {
                Some(caller) => hub.answer(caller, snapshot),
                None => hub.send(reader.socket, snapshot),
            }
            if let Some(role) = role {
                hub.send(reader.socket, &Frame::new(&self.actions_message(role)));
            }
            for postscript in &postscripts {
                hub.send(reader.socket, postscript);
            }
        }
    }

    fn snapshot(
        &self,
        view: &SnapshotView,
        previous_game_id: Option<GameId>,
        now: Instant,
    ) -> Frame {
        let mut game = self.game(now);
        game.chat = view.lines.iter().map(|&index| self.chat.lines[index].clone()).collect();
        game.offers = view.is_player.then_some(self.state.offers);
        Frame::new(&ServerMessage::Snapshot { game: Box::new(game), previous_game_id })
    }

    /// What follows every reader's snapshot: a slow game's deadline, or the game's tournament.
    fn snapshot_postscripts(&self, now: Instant) -> Vec<Frame> {
        let sheet = &self.state.sheet;
        let mut frames = Vec::new();
        if let Some(deadline) = self.slow_deadline(now) {
            frames.push(Frame::new(&ServerMessage::Deadline(deadline)));
        }
        if let Some(tournament) = &sheet.tournament {
            frames.push(Frame::new(&ServerMessage::InTournament {
                game_id: sheet.id.clone(),
                tournament_id: tournament.id.clone(),
            }));
        }
        frames
    }
}
