//! A game as its server last described it.

use catchme_protocol::{
    Action, ClientMessage, Clock, Deadline, Game, Moved, Offers, PlayerId, Role, ServerMessage,
    TournamentId, WallId,
};
use tokio::time::Instant;

use crate::link::time_since;

const CHAT_LINES: usize = 100;
const DAY_MS: u64 = 24 * 60 * 60 * 1000;

pub struct KnownGame {
    pub game: Game,
    pub my_id: PlayerId,
    /// It holds for the duel's second game too, and there is no rematch.
    pub tournament_id: Option<TournamentId>,
    /// When the server paused, which stops every countdown.
    pub paused_at: Option<Instant>,
    /// What the server has last said that the user may do.
    actions: Vec<Action>,
    /// In a slow game: the mover's time, and when that was so.
    deadline: Option<(Deadline, Instant)>,
    clock_heard: Instant,
    presence_heard: Instant,
}

/// An event does not follow from what is known, so a snapshot is needed.
pub struct Gap;

impl KnownGame {
    pub fn new(game: Game, my_id: &PlayerId) -> KnownGame {
        let now = Instant::now();
        KnownGame {
            game,
            my_id: my_id.to_owned(),
            tournament_id: None,
            paused_at: None,
            actions: Vec::new(),
            deadline: None,
            clock_heard: now,
            presence_heard: now,
        }
    }

    pub fn replace(&mut self, game: Game) {
        let mut actions = std::mem::take(&mut self.actions);
        if game.id != self.game.id {
            actions.clear();
        }
        let deadline = self.deadline.take().filter(|_| game.id == self.game.id);
        let tournament_id = self.tournament_id.take();
        *self = KnownGame { actions, deadline, tournament_id, ..KnownGame::new(game, &self.my_id) };
    }

    /// Whether the user has a seat in it, and it is not over.
    pub fn is_playing(&self) -> bool {
        self.seat().is_some() && self.game.position.result.is_none()
    }

    /// How many moves the players have made themselves.
    pub fn own_plies(&self) -> usize {
        self.game.moves.len().saturating_sub(self.game.opening.len())
    }

    /// In a slow game: the mover's time left, and whether that is little.
    pub fn time_to_move(&self) -> Option<(u64, bool)> {
        let (deadline, heard) =
            self.deadline.as_ref().filter(|_| self.game.position.turn.is_some())?;
        let left = self.counted_down(deadline.left_ms, *heard);
        Some((left, left <= deadline.warning_ms))
    }

    /// Whether it is a timed game whose clocks will not start until both players are at the board.
    pub fn waits_for_absent(&self) -> bool {
        let game = &self.game;
        let unstarted =
            game.time_control.is_some() && game.position.turn.is_some() && self.own_plies() < 2;
        let is_taken_back = game.version as usize > game.moves.len();
        unstarted
            && !is_taken_back
            && self.abort_in_s().is_none()
            && Role::BOTH.iter().any(|&role| self.is_away(role))
    }

    pub fn may(&self, action: Action) -> bool {
        self.actions.contains(&action)
    }

    /// Events of other games are passed over.
    pub fn apply(&mut self, event: ServerMessage) -> Result<(), Gap> {
        use ServerMessage as Event;
        let game = &mut self.game;
        match event {
            Event::Moved(moved) if moved.game_id == game.id => return self.moved(moved),
            Event::Actions { game_id, actions } if game_id == game.id => self.actions = actions,
            Event::Deadline(deadline) if deadline.game_id == game.id => {
                self.deadline = Some((deadline, Instant::now()))
            }
            Event::InTournament { game_id, tournament_id } if game_id == game.id => {
                self.tournament_id = Some(tournament_id)
            }
            Event::Ended { game_id, result, clock, duel } if game_id == game.id => {
                (game.position.result, game.position.turn) = (Some(result), None);
                (game.duel, game.offers) = (duel.or(game.duel.take()), None);
                game.position.legal.clear();
                self.set_clock(clock);
            }
            Event::Clock { game_id, clock } if game_id == game.id => self.set_clock(Some(clock)),
            Event::Presence { game_id, presence } if game_id == game.id => {
                (game.presence, self.presence_heard) = (Some(presence), Instant::now());
            }
            Event::Watchers { game_id, count } if game_id == game.id => game.watchers = count,
            Event::Offers { game_id, offers } if game_id == game.id => game.offers = Some(offers),
            Event::Chat { game_id, line } if game_id == game.id => {
                game.chat.push(line);
                game.chat.drain(..game.chat.len().saturating_sub(CHAT_LINES));
            }
            Event::ChatHidden { line_id, .. } => game.chat.retain(|line| line.id != line_id),
            _ => {}
        }
        Ok(())
    }

    fn moved(&mut self, moved: Moved) -> Result<(), Gap> {
        let game = &mut self.game;
        if moved.version != game.version + 1 {
            return if moved.version > game.version { Err(Gap) } else { Ok(()) };
        }
        (game.version, game.offers) = (moved.version, None);
        game.moves.push(moved.wall);
        game.move_times_ms.push(moved.took_ms);
        game.clocks_ms.extend(moved.clock.map(|clock| ms_of(clock, moved.role)));
        game.position.at[moved.role] = moved.to;
        game.position.turn = moved.turn;
        (game.position.legal, game.position.surrenders) = (moved.legal, moved.surrenders);
        if let Some((deadline, heard)) = &mut self.deadline {
            (deadline.left_ms, *heard) =
                (u64::from(deadline.days_per_move) * DAY_MS, Instant::now());
        }
        self.set_clock(moved.clock);
        Ok(())
    }

    fn set_clock(&mut self, clock: Option<Clock>) {
        (self.game.clock, self.clock_heard) = (clock, Instant::now());
    }

    pub fn is_mine(&self, role: Role) -> bool {
        self.game.players[role].id == self.my_id
    }

    /// The user's role: the mover's, when two share the keyboard. `None` for a spectator.
    pub fn seat(&self) -> Option<Role> {
        self.game.position.turn.into_iter().chain(Role::BOTH).find(|&role| self.is_mine(role))
    }

    pub fn is_my_turn(&self) -> bool {
        self.game.position.turn.is_some_and(|mover| self.is_mine(mover))
    }

    pub fn crossing(&self, wall: WallId) -> ClientMessage {
        ClientMessage::Move { game_id: self.game.id.clone(), version: self.game.version, wall }
    }

    pub fn rematch(&self) -> ClientMessage {
        ClientMessage::Rematch { game_id: self.game.id.clone() }
    }

    pub fn offers(&self) -> Offers {
        self.game.offers.unwrap_or_default()
    }

    /// Whether the opponent has asked for a rematch or a takeback.
    pub fn is_asked(&self) -> bool {
        self.offers().rematch.or(self.offers().takeback).is_some_and(|role| !self.is_mine(role))
    }

    pub fn is_away(&self, role: Role) -> bool {
        self.game.presence.is_some_and(|presence| !presence.present[role])
    }

    /// Counted on this machine's monotonic clock, so its date and time do not matter.
    pub fn ms_left(&self, role: Role) -> Option<u64> {
        let clock = self.game.clock?;
        let ms = ms_of(clock, role);
        Some(if clock.running == Some(role) { self.counted_down(ms, self.clock_heard) } else { ms })
    }

    /// Whole seconds until the user may claim the win.
    pub fn claim_in_s(&self) -> Option<u64> {
        let waiting = self.seat().is_some() && !self.is_my_turn();
        self.seconds(self.game.presence?.claim_in_ms.filter(|_| waiting)?)
    }

    /// Whole seconds left for the mover's first move.
    pub fn abort_in_s(&self) -> Option<u64> {
        self.seconds(self.game.presence?.abort_in_ms?)
    }

    fn seconds(&self, ms: u64) -> Option<u64> {
        self.game.position.turn.map(|_| self.counted_down(ms, self.presence_heard).div_ceil(1000))
    }

    fn counted_down(&self, ms: u64, since: Instant) -> u64 {
        ms.saturating_sub(time_since(since, self.paused_at).as_millis() as u64)
    }
}

fn ms_of(clock: Clock, role: Role) -> u64 {
    if role == Role::Gangster { clock.gangster_ms } else { clock.sheriff_ms }
}
