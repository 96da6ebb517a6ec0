//! The rules of a live game, as a state machine. It knows neither sockets nor storage, and the time
//! is always an argument.
//!
//! [`GameState::decide`] and [`GameState::due`] give a [`Step`], and change nothing.
//! The caller stores the step, and only then has the state [take](GameState::take) it. If storing
//! needs the outcome, [`GameState::after`] gives that as a copy.

mod actions;
mod clocks;
mod halts;
mod outages;
mod presence;
#[cfg(test)]
mod tests;
mod turn_timer;

use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{ByRole, Offers, Outcome, Role};
use catchme_rules::Position;
use tokio::time::Instant;

pub use self::actions::Action;
use self::halts::Halt;
use self::outages::Outage;
pub use self::presence::PresenceTimes;
use self::turn_timer::TurnTimer;
use crate::base::config::Waits;
use crate::game::scoresheet::{Ply, Scoresheet};

#[derive(Clone, Debug)]
pub struct GameState {
    pub sheet: Scoresheet,
    pub offers: Offers,
    /// Whether either player has blocked the other.
    pub blocked: bool,
    /// How many of each player's offers were not taken up. These are offers of a takeback while the
    /// game lasts, and offers of a rematch after it.
    unaccepted_offers: ByRole<u8>,
    /// When the open offer was made, or loaded.
    offered_at: Instant,
    /// While there is a `halt`, the turn has taken this timer's `spent_before`, and no more.
    timer: TurnTimer,
    halt: Option<Halt>,
    /// When each player's last socket left. `None` while they are present.
    away_since: ByRole<Option<Instant>>,
    /// Who has been at the board since the game was loaded.
    has_come: ByRole<bool>,
    outages: ByRole<Outage>,
    /// The network delay that each player's next move will not be charged for.
    lag: ByRole<Duration>,
    waits: Arc<Waits>,
}

/// A change that the rules allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A move, and the position that it leads to.
    Move(Ply, Position),
    End(Outcome),
    /// Goes back to the position after this many moves.
    TakeBack(usize),
    /// Makes these the open offers.
    Offer(Offers),
    /// Both players want a rematch.
    Rematch,
    /// A tournament's organiser pauses the game, or lets it go on.
    SetPaused(bool),
}

/// What is stored of the offers of a rematch after one game.
#[derive(Clone, Copy, Debug, Default)]
pub struct RematchOffers {
    /// Whose offer is open.
    pub open: Option<Role>,
    /// How many offers each player has made.
    pub made: ByRole<u8>,
}

impl GameState {
    /// A game that starts at `now`, with nobody present yet.
    pub fn new(sheet: Scoresheet, waits: Arc<Waits>, now: Instant) -> GameState {
        let mut state = GameState {
            sheet,
            offers: Offers::default(),
            blocked: false,
            unaccepted_offers: ByRole::default(),
            offered_at: now,
            timer: TurnTimer::starting(now),
            halt: None,
            away_since: ByRole::from_fn(|_| Some(now)),
            has_come: ByRole::default(),
            outages: ByRole::default(),
            lag: ByRole::default(),
            waits,
        };
        state.update_halt(now);
        state
    }

    /// A stored game in which nothing has happened for `idle`, not counting outages: no move, and
    /// neither the start nor the end of a halt.
    pub fn resume(sheet: Scoresheet, idle: Duration, waits: Arc<Waits>, now: Instant) -> GameState {
        let mut state = GameState::new(sheet, waits, now);
        if !state.restore_halt(idle, now) {
            state.halt = None;
            if state.has_short_limit() {
                state.await_both_after_loading(now);
            } else {
                let spent = state.sheet.present_halt_note().spent + idle;
                state.timer = TurnTimer::having_run(spent, now);
            }
        }
        state
    }

    pub fn restore_offers(&mut self, stored: RematchOffers) {
        self.offers.rematch = stored.open;
        self.unaccepted_offers = stored.made;
    }

    /// The state once `step` has been taken at `now`.
    pub fn after(&self, step: Step, now: Instant) -> GameState {
        let mut next = self.clone();
        next.take(step, now);
        next
    }

    pub fn take(&mut self, step: Step, now: Instant) {
        match step {
            Step::Move(ply, position) => self.make_move(ply, position, now),
            Step::End(outcome) => self.end(outcome, self.clocks_ms(now)),
            Step::TakeBack(kept_plies) => self.take_back(kept_plies, now),
            Step::Offer(offers) => self.set_offers(offers, now),
            Step::Rematch => self.offers = Offers::default(),
            Step::SetPaused(paused) => self.set_paused(paused, now),
        }
        self.update_halt(now);
    }

    /// The computer's level, if the computer is to move.
    pub fn computer_to_move(&self) -> Option<u8> {
        self.sheet.players[self.sheet.turn()?].level
    }

    fn make_move(&mut self, ply: Ply, position: Position, now: Instant) {
        let mover = Role::to_move_after(self.sheet.plies.len());
        self.turn_up(mover, now);
        self.outages[mover].is_cut_off = false;
        self.sheet.plies.push(ply);
        self.change_position(position, now);
        if let Some(ending) = position.ending(&self.sheet.house.plan) {
            self.end(ending.into(), self.sheet.clocks_ms());
        }
    }

    fn take_back(&mut self, kept_plies: usize, now: Instant) {
        if let Some(offerer) = self.offers.takeback {
            self.unaccepted_offers[offerer] -= 1;
        }
        self.sheet.plies.truncate(kept_plies);
        let earlier = Position::after(&self.sheet.house.plan, &self.sheet.walls());
        self.change_position(earlier.expect("the start of a legal game"), now);
    }

    fn set_offers(&mut self, offers: Offers, now: Instant) {
        if offers != self.offers
            && let Some(offerer) = offers.rematch.or(offers.takeback)
        {
            self.unaccepted_offers[offerer] += 1;
            self.offered_at = now;
        }
        self.offers = offers;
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
}
