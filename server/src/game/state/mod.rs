//! A match's logic, as a state machine that knows neither sockets nor storage nor the time of day.
//!
//! [`GameState::decide`] and [`GameState::due`] give a [`Step`] and change nothing. [`GameState::after`] gives
//! the table that the step leads to, which replaces this one only once it has been stored.

mod actions;
#[cfg(test)]
mod tests;
mod timers;

use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{ByRole, Offers, Outcome, Role};
use catchme_rules::Position;
use tokio::time::Instant;

pub use self::actions::Action;
pub use self::timers::Standing;
use self::timers::TurnTimer;
use crate::base::config::Waits;
use crate::game::scoresheet::{Ply, Scoresheet};

#[derive(Clone, Debug)]
pub struct GameState {
    pub sheet: Scoresheet,
    pub offers: Offers,
    timer: TurnTimer,
    /// When each player's last socket left. `None` while they are present.
    away_since: ByRole<Option<Instant>>,
    /// What each player's next move will be forgiven.
    lag: ByRole<Duration>,
    waits: Arc<Waits>,
}

/// A change that the rules allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Move(Ply, Position),
    End(Outcome),
    /// Goes back to the position after this many moves.
    TakeBack(usize),
    Offer(Offers),
    /// Both want a rematch.
    Rematch,
}

impl GameState {
    /// A game that starts at `now`, with nobody at the table yet.
    pub fn new(sheet: Scoresheet, waits: Arc<Waits>, now: Instant) -> GameState {
        GameState {
            sheet,
            offers: Offers::default(),
            timer: TurnTimer::starting(now),
            away_since: ByRole::from_fn(|_| Some(now)),
            lag: ByRole::default(),
            waits,
        }
    }

    /// A stored game whose position has stood for `idle`, not counting outages.
    pub fn resume(sheet: Scoresheet, idle: Duration, waits: Arc<Waits>, now: Instant) -> GameState {
        let mut table = GameState::new(sheet, waits, now);
        if table.is_on_the_clock() {
            // Such a game leaves memory only when something breaks.
            table.hold(Duration::ZERO, now);
        } else {
            table.timer.spent = idle;
        }
        table
    }

    /// The table once `step` has been taken at `now`.
    pub fn after(&self, step: Step, now: Instant) -> GameState {
        let mut next = self.clone();
        match step {
            Step::Move(ply, position) => {
                next.sheet.plies.push(ply);
                next.change_position(position, now);
                if let Some(ending) = position.ending(&next.sheet.house.plan) {
                    next.end(ending.into(), next.sheet.clocks_ms());
                }
            }
            Step::End(outcome) => next.end(outcome, self.clocks_ms(now)),
            Step::TakeBack(plies) => {
                next.sheet.plies.truncate(plies);
                let earlier = Position::after(&next.sheet.house.plan, &next.sheet.walls());
                next.change_position(earlier.expect("the start of a legal game"), now);
            }
            Step::Offer(offers) => next.offers = offers,
            Step::Rematch => next.offers = Offers::default(),
        }
        next
    }

    fn change_position(&mut self, position: Position, now: Instant) {
        self.sheet.position = position;
        self.sheet.version += 1;
        self.offers = Offers::default();
        self.start_turn(now);
    }

    fn end(&mut self, outcome: Outcome, clocks_ms: Option<ByRole<u64>>) {
        self.sheet.result = Some(outcome);
        self.sheet.final_ms = clocks_ms;
        self.offers = Offers::default();
        if let (Some(duel), Some(winner)) = (&mut self.sheet.duel, outcome.winner) {
            duel.score[winner] += 1;
        }
    }

    /// The computer's level, if it is to move.
    pub fn computer_to_move(&self) -> Option<u8> {
        self.level(self.sheet.turn()?)
    }

    fn level(&self, role: Role) -> Option<u8> {
        self.sheet.players[role].level
    }
}
