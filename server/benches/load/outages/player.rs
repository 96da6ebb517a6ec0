//! A player: when they move, and which of their moves may land.

use std::time::Duration;

use catchme_protocol::{ClientMessage, Clock, GameId, Role, Session, TimeControl, WallId};
use tokio::time::Instant;

use super::view::View;
use crate::trio::safe_wall;

/// Players think until their clock is down to [`RESERVE_MS`], which comes to a move a second. So a
/// clock never has more than 7.5 s, and would run out if the server charged it for the 10 s cut.
/// Short of that, only a stall of 5.5 s could lose a game on time.
pub const CLOCK: TimeControl = TimeControl { initial_s: 7, increment_s: 1 };
const RESERVE_MS: std::ops::Range<u64> = 5500..6500;
/// Refused moves are tried again, even during a pause, and offers are repeated.
const RETRY: Duration = Duration::from_secs(1);

pub struct Player {
    pub session: Session,
    /// When to move, or to offer a rematch.
    pub due: Option<Instant>,
    /// How many turns lasted longer than the clock had left. Each would have lost on time if the
    /// outage had been charged.
    pub spared: usize,
    turn: Option<Turn>,
    last_ref: u64,
}

struct Turn {
    /// The game, and the number of moves before this one.
    place: (GameId, usize),
    role: Role,
    /// When a running clock would run out.
    flag_falls: Option<Instant>,
    /// The moves that were sent and not refused. Only these may land.
    sent: Vec<WallId>,
    /// The `ref` of the last move sent, until it is answered. No other move is sent meanwhile.
    unanswered: Option<u64>,
}

impl Player {
    pub fn new(session: Session) -> Player {
        Player { session, due: None, spared: 0, turn: None, last_ref: 1 }
    }

    /// Takes in a new position of the game being played.
    pub fn see(&mut self, view: &View, clock: Option<Clock>) {
        let now = Instant::now();
        let is_past = |turn: &mut Turn| turn.place.0 != view.id || turn.place.1 < view.moves.len();
        if let Some(Turn { place: (id, ply), sent, flag_falls, .. }) = self.turn.take_if(is_past) {
            let has_landed = id == view.id && sent.contains(&view.moves[ply]);
            assert!(has_landed, "move {ply} of {id} is none of {sent:?}, in {view:?}");
            self.spared += usize::from(flag_falls.is_some_and(|at| at < now));
        }
        let role = view.role_of(&self.session.player.id).expect("a seat");
        self.due = view.is_over().then_some(now);
        if view.position.turn != Some(role) {
            return;
        }
        let Clock { gangster_ms, sheriff_ms, running } = clock.expect("a clock");
        let left = if role == Role::Gangster { gangster_ms } else { sheriff_ms };
        let after = |ms| now + Duration::from_millis(ms);
        let turn = self.turn.get_or_insert_with(|| Turn {
            place: (view.id.clone(), view.moves.len()),
            role,
            flag_falls: running.map(|_| after(left)),
            sent: Vec::new(),
            unanswered: None,
        });
        let thinking = left.saturating_sub(rand::random_range(RESERVE_MS));
        self.due = turn.unanswered.is_none().then_some(after(thinking));
    }

    /// The move or the offer of a rematch that is now due, with its `ref`.
    pub fn act(&mut self, view: &View) -> (u64, ClientMessage) {
        let game_id = view.id.clone();
        self.last_ref += 1;
        self.due = view.is_over().then(|| Instant::now() + RETRY);
        let Some(turn) = &mut self.turn else {
            return (self.last_ref, ClientMessage::Rematch { game_id });
        };
        let wall = safe_wall(&view.position.legal, &view.position.surrenders);
        turn.sent.push(wall);
        turn.unanswered = Some(self.last_ref);
        (self.last_ref, ClientMessage::Move { game_id, version: view.version, wall })
    }

    pub fn refused(&mut self, reference: Option<u64>, code: &str) {
        let is_its = |turn: &&mut Turn| reference.is_some() && turn.unanswered == reference;
        let Some(turn) = self.turn.as_mut().filter(is_its) else {
            // `stale_move` can answer a move that was overtaken by one from before a gateway died.
            let expected = ["server_paused", "interrupted", "already_continued", "stale_move"];
            return assert!(expected.contains(&code), "a player got {code}");
        };
        // A rematch that starts while one player is cut off waits for them.
        let is_waiting = code == "opponent_away" && turn.role == Role::Sheriff;
        let is_overtaken = code == "stale_move" && turn.sent.len() > 1;
        assert!(code == "server_paused" || is_waiting || is_overtaken, "a move got {code}");
        turn.sent.pop();
        turn.unanswered = None;
        self.due = Some(Instant::now() + RETRY);
    }

    /// The socket has died, so no answer will come. The last move may have landed all the same.
    pub fn lose_socket(&mut self) {
        self.turn.iter_mut().for_each(|turn| turn.unanswered = None);
        self.due = None;
    }
}
