//! A match's logic, as a state machine that knows neither sockets nor storage nor the time of day.
//!
//! [`GameState::decide`] and [`GameState::due`] give a [`Step`] and change nothing. [`GameState::after`] gives
//! the state that the step leads to, which replaces this one only once it has been stored.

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
use self::timers::{Outage, TurnTimer};
use crate::base::config::Waits;
use crate::game::scoresheet::{Ply, Scoresheet};

#[derive(Clone, Debug)]
pub struct GameState {
    pub sheet: Scoresheet,
    pub offers: Offers,
    /// Whether either player has blocked the other.
    pub blocked: bool,
    /// Each player's offers of a takeback that were not taken up, or after the end, of a rematch.
    unaccepted_offers: ByRole<u8>,
    /// When the open offer was made, or loaded.
    offered_at: Instant,
    timer: TurnTimer,
    /// When each player's last socket left. `None` while they are present.
    away_since: ByRole<Option<Instant>>,
    /// Who has been at the board since the game was loaded.
    has_come: ByRole<bool>,
    outages: ByRole<Outage>,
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
    /// A game that starts at `now`, with nobody present yet.
    pub fn new(sheet: Scoresheet, waits: Arc<Waits>, now: Instant) -> GameState {
        GameState {
            sheet,
            offers: Offers::default(),
            blocked: false,
            unaccepted_offers: ByRole::default(),
            offered_at: now,
            timer: TurnTimer::starting(now),
            away_since: ByRole::from_fn(|_| Some(now)),
            has_come: ByRole::default(),
            outages: ByRole::default(),
            lag: ByRole::default(),
            waits,
        }
    }

    /// A stored game whose position has stood for `idle`, not counting outages.
    pub fn resume(sheet: Scoresheet, idle: Duration, waits: Arc<Waits>, now: Instant) -> GameState {
        let mut table = GameState::new(sheet, waits, now);
        if table.is_on_the_clock() {
            // A game with a running clock is loaded only after a restart or a panic, and neither is
            // the mover's fault. Nor is it the other's, who may take longer to get back.
            table.hold(Duration::ZERO, now);
            let other = Role::to_move_after(table.sheet.plies.len() + 1);
            table.outages[other].lasts = table.level(other).is_none();
        } else {
            table.timer.spent = idle;
        }
        table
    }

    /// Takes up a finished game's stored offers of a rematch: the open one, and how many were made.
    pub fn restore_offers(&mut self, (open, made): (Option<Role>, ByRole<u8>)) {
        (self.offers.rematch, self.unaccepted_offers) = (open, made);
    }

    /// The state once `step` has been taken at `now`.
    pub fn after(&self, step: Step, now: Instant) -> GameState {
        let mut next = self.clone();
        match step {
            Step::Move(ply, position) => {
                let mover = Role::to_move_after(self.sheet.plies.len());
                next.turn_up(mover, now);
                next.outages[mover].lasts = false;
                next.sheet.plies.push(ply);
                next.change_position(position, now);
                if let Some(ending) = position.ending(&next.sheet.house.plan) {
                    next.end(ending.into(), next.sheet.clocks_ms());
                }
            }
            Step::End(outcome) => next.end(outcome, self.clocks_ms(now)),
            Step::TakeBack(plies) => {
                if let Some(role) = self.offers.takeback {
                    next.unaccepted_offers[role] -= 1;
                }
                next.sheet.plies.truncate(plies);
                let earlier = Position::after(&next.sheet.house.plan, &next.sheet.walls());
                next.change_position(earlier.expect("the start of a legal game"), now);
            }
            Step::Offer(offers) => {
                if let Some(role) =
                    offers.rematch.or(offers.takeback).filter(|_| offers != self.offers)
                {
                    next.unaccepted_offers[role] += 1;
                    next.offered_at = now;
                }
                next.offers = offers;
            }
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
        self.unaccepted_offers = ByRole::default();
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
