//! A game that is being watched: its last snapshot, kept up to date by the messages since.

use catchme_protocol::{
    Action, Clock, Deadline, Game, Moved, Offers, PlayerId, Role, ServerMessage, TournamentId,
};
use tokio::time::Instant;

use crate::connection::running_time_since;

const MAX_CHAT_LINES: usize = 100;
const DAY_MS: u64 = 24 * 60 * 60 * 1000;

/// The server gives times as what is left, and they are counted down from when they were received.
/// So this machine's date and time do not matter.
pub struct LiveGame {
    pub game: Game,
    pub my_id: PlayerId,
    /// The tournament that the game belongs to.
    pub tournament_id: Option<TournamentId>,
    /// When the server paused, which stops every countdown.
    pub paused_at: Option<Instant>,
    /// What the server last said that the user may do.
    allowed_actions: Vec<Action>,
    /// In a slow game: the mover's time, and when it was received.
    deadline: Option<(Deadline, Instant)>,
    clock_received_at: Instant,
    presence_received_at: Instant,
}

/// A move has been missed, so the game must be asked for again.
pub struct MissedMove;

/// How long the mover has left in a slow game.
pub struct TimeToMove {
    pub left_ms: u64,
    /// Whether so little is left that the mover should be warned.
    pub is_short: bool,
}

impl LiveGame {
    pub fn new(game: Game, my_id: PlayerId) -> LiveGame {
        let now = Instant::now();
        LiveGame {
            game,
            my_id,
            tournament_id: None,
            paused_at: None,
            allowed_actions: Vec::new(),
            deadline: None,
            clock_received_at: now,
            presence_received_at: now,
        }
    }

    /// Takes a snapshot of this game, or of the one that follows it. The tournament is kept either
    /// way: its games have no rematches, so the next game is the same duel's second.
    pub fn apply_snapshot(&mut self, game: Game) {
        if game.id != self.game.id {
            self.allowed_actions.clear();
            self.deadline = None;
        }
        self.game = game;
        self.clock_received_at = Instant::now();
        self.presence_received_at = Instant::now();
    }

    /// Takes any message but a snapshot. One about another game is passed over.
    pub fn apply(&mut self, message: ServerMessage) -> Result<(), MissedMove> {
        let game = &mut self.game;
        match message {
            ServerMessage::Moved(moved) if moved.game_id == game.id => {
                return self.apply_move(moved);
            }
            ServerMessage::Ended { game_id, result, clock, duel } if game_id == game.id => {
                game.position.result = Some(result);
                game.position.turn = None;
                game.position.legal.clear();
                game.offers = None;
                if duel.is_some() {
                    game.duel = duel;
                }
                self.set_clock(clock);
            }
            ServerMessage::Actions { game_id, actions } if game_id == game.id => {
                self.allowed_actions = actions;
            }
            ServerMessage::Deadline(deadline)
                if deadline.game_id == game.id && !game.has_computer() =>
            {
                self.deadline = Some((deadline, Instant::now()));
            }
            ServerMessage::InTournament { game_id, tournament_id } if game_id == game.id => {
                self.tournament_id = Some(tournament_id);
            }
            ServerMessage::Clock { game_id, clock } if game_id == game.id => {
                self.set_clock(Some(clock))
            }
            ServerMessage::Presence { game_id, presence } if game_id == game.id => {
                game.presence = Some(presence);
                self.presence_received_at = Instant::now();
            }
            ServerMessage::Watchers { game_id, count } if game_id == game.id => {
                game.watchers = count
            }
            ServerMessage::Offers { game_id, offers } if game_id == game.id => {
                game.offers = Some(offers)
            }
            ServerMessage::Chat { game_id, line } if game_id == game.id => {
                game.chat.push(line);
                let excess = game.chat.len().saturating_sub(MAX_CHAT_LINES);
                game.chat.drain(..excess);
            }
            ServerMessage::ChatHidden { line_id, .. } => {
                game.chat.retain(|line| line.id != line_id)
            }
            _ => {}
        }
        Ok(())
    }

    fn apply_move(&mut self, moved: Moved) -> Result<(), MissedMove> {
        let game = &mut self.game;
        if moved.version <= game.version {
            // The snapshot already had this move.
            return Ok(());
        }
        if moved.version > game.version + 1 {
            return Err(MissedMove);
        }
        game.version = moved.version;
        game.moves.push(moved.wall);
        game.move_times_ms.push(moved.took_ms);
        if let Some(clock) = moved.clock {
            game.clocks_ms.push(ms_on_clock(clock, moved.role));
        }
        game.position.at[moved.role] = moved.to;
        game.position.turn = moved.turn;
        game.position.legal = moved.legal;
        game.position.surrenders = moved.surrenders;
        game.offers = None;
        // The server sends no new deadline after a move. The next mover has the full time.
        if let Some((deadline, received_at)) = &mut self.deadline {
            deadline.left_ms = u64::from(deadline.days_per_move) * DAY_MS;
            *received_at = Instant::now();
        }
        self.set_clock(moved.clock);
        Ok(())
    }

    fn set_clock(&mut self, clock: Option<Clock>) {
        self.game.clock = clock;
        self.clock_received_at = Instant::now();
    }

    pub fn is_over(&self) -> bool {
        self.game.position.result.is_some()
    }

    /// Whether the user plays `role`. Two people at one keyboard count as the user playing both.
    pub fn is_mine(&self, role: Role) -> bool {
        self.game.players[role].id == self.my_id
    }

    /// The user's role, or the first of them if they play both. `None` for a spectator.
    pub fn my_role(&self) -> Option<Role> {
        Role::BOTH.into_iter().find(|&role| self.is_mine(role))
    }

    pub fn is_spectator(&self) -> bool {
        self.my_role().is_none()
    }

    /// Whether the user is one of the players, and the game is not over.
    pub fn is_playing(&self) -> bool {
        !self.is_spectator() && !self.is_over()
    }

    pub fn is_my_turn(&self) -> bool {
        self.game.position.turn.is_some_and(|mover| self.is_mine(mover))
    }

    pub fn is_allowed(&self, action: Action) -> bool {
        self.allowed_actions.contains(&action)
    }

    pub fn offers(&self) -> Offers {
        self.game.offers.unwrap_or_default()
    }

    /// Whether the opponent has asked for a rematch or a takeback.
    pub fn opponent_has_offer(&self) -> bool {
        let offered_by = self.offers().rematch.or(self.offers().takeback);
        offered_by.is_some_and(|role| !self.is_mine(role))
    }

    pub fn is_away(&self, role: Role) -> bool {
        self.game.presence.is_some_and(|presence| !presence.present[role])
    }

    /// Whether a tournament's organiser has paused the game.
    pub fn is_paused_by_organiser(&self) -> bool {
        !self.is_over() && self.game.presence.is_some_and(|presence| presence.paused)
    }

    /// Whom a tournament's game waits for with its clocks stopped, apart from the user.
    pub fn awaited_others(&self) -> Vec<Role> {
        let awaited = self.game.presence.and_then(|presence| presence.awaited).unwrap_or_default();
        let is_awaited = |&role: &Role| awaited[role] && !self.is_mine(role) && !self.is_over();
        Role::BOTH.into_iter().filter(is_awaited).collect()
    }

    pub fn may_move(&self) -> bool {
        self.is_my_turn() && !self.is_paused_by_organiser()
    }

    /// How many moves the players have made themselves, after any opening.
    pub fn plies_after_opening(&self) -> usize {
        self.game.moves.len().saturating_sub(self.game.opening.len())
    }

    /// Whether this is a timed game whose clocks will not start until both players are at the board.
    pub fn waits_for_absent_player(&self) -> bool {
        let game = &self.game;
        // A takeback can bring a game back to its first moves, but its clocks have then started. Only
        // a takeback raises the version above the number of moves.
        let has_had_takeback = game.version as usize > game.moves.len();
        let has_started = self.plies_after_opening() >= 2
            || has_had_takeback
            || self.seconds_for_first_move().is_some();
        let somebody_is_away = Role::BOTH.iter().any(|&role| self.is_away(role));
        game.time_control.is_some()
            && game.position.turn.is_some()
            && self.tournament_id.is_none()
            && !has_started
            && somebody_is_away
    }

    /// What a player's clock shows now. `None` in a game without clocks.
    pub fn ms_left(&self, role: Role) -> Option<u64> {
        let clock = self.game.clock?;
        let ms = ms_on_clock(clock, role);
        let is_running = clock.running == Some(role);
        Some(if is_running { self.count_down(ms, self.clock_received_at) } else { ms })
    }

    /// `None` unless this is an unfinished slow game.
    pub fn time_to_move(&self) -> Option<TimeToMove> {
        let (deadline, received_at) = self.deadline.as_ref()?;
        self.game.position.turn?;
        let left_ms = self.count_down(deadline.left_ms, *received_at);
        Some(TimeToMove { left_ms, is_short: left_ms <= deadline.warning_ms })
    }

    /// The seconds until the user may claim the win, while their opponent is to move and is away.
    pub fn seconds_until_claim(&self) -> Option<u64> {
        if self.is_spectator() || self.is_my_turn() {
            return None;
        }
        self.presence_countdown(self.game.presence?.claim_in_ms?)
    }

    /// The seconds that the mover has left for their first move, before the game is called off.
    pub fn seconds_for_first_move(&self) -> Option<u64> {
        self.presence_countdown(self.game.presence?.abort_in_ms?)
    }

    /// What is left of `ms` in whole seconds, rounded up. `None` once nobody is to move.
    fn presence_countdown(&self, ms: u64) -> Option<u64> {
        self.game.position.turn?;
        Some(self.count_down(ms, self.presence_received_at).div_ceil(1000))
    }

    fn count_down(&self, ms: u64, received_at: Instant) -> u64 {
        ms.saturating_sub(running_time_since(received_at, self.paused_at).as_millis() as u64)
    }
}

fn ms_on_clock(clock: Clock, role: Role) -> u64 {
    match role {
        Role::Gangster => clock.gangster_ms,
        Role::Sheriff => clock.sheriff_ms,
    }
}
