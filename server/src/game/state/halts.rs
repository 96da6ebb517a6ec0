//! A tournament's game can be *halted*: its organiser has paused it, or it waits for an absent player.
//! The turn's time then stands still, and nobody can claim the win.
//!
//! A pause lasts until it is lifted. A wait lasts until the player is back, but for no longer than
//! [`Waits::invitation`](crate::base::config::Waits::invitation).

use std::time::Duration;

use catchme_protocol::{ByRole, Role};
use tokio::time::Instant;

use super::GameState;
use super::clocks::TIME_TO_STUDY;
use super::turn_timer::TurnTimer;
use crate::game::scoresheet::HaltNote;

#[derive(Clone, Copy, Debug)]
pub struct Halt {
    /// Whom the game waits for. During a pause, that can be nobody.
    awaited: ByRole<bool>,
    /// How long the halt has lasted.
    pub(super) length: TurnTimer,
}

impl GameState {
    pub fn is_halted(&self) -> bool {
        self.halt.is_some()
    }

    /// Whom the game is halted for.
    pub fn halted_for(&self) -> ByRole<bool> {
        self.halt.map(|halt| halt.awaited).unwrap_or_default()
    }

    /// How long the game has been halted, which is no time if it is not.
    pub fn halt_length(&self, now: Instant) -> Duration {
        self.halt.map_or(Duration::ZERO, |halt| halt.length.elapsed(now))
    }

    /// What must be stored, so that the game can leave memory without its mover gaining time.
    pub fn halt_note(&self, now: Instant) -> HaltNote {
        HaltNote { version: self.sheet.version, awaited: self.halted_for(), spent: self.spent(now) }
    }

    /// Halts the game or lets it go on, whichever is right at `now`. Call it when time has passed,
    /// because a first move may have become late.
    pub fn update_halt(&mut self, now: Instant) {
        let awaited = ByRole::from_fn(|role| self.must_wait_for(role, now));
        let must_halt = self.sheet.is_paused() || awaited.gangster || awaited.sheriff;
        if must_halt == self.is_halted() {
            if let Some(halt) = &mut self.halt {
                halt.awaited = awaited;
            }
            return;
        }
        // A hold after an outage runs its course, whether or not the game is halted meanwhile.
        let runs_from = self.timer.runs_from.max(now);
        self.timer = TurnTimer { runs_from, spent_before: self.spent(now) };
        if must_halt {
            self.halt = Some(Halt { awaited, length: TurnTimer::starting(now) });
            return;
        }
        self.halt = None;
        // A late first move loses a whole duel, so the players get all the time for it again.
        if self.sheet.awaits_entrants() {
            self.timer.spent_before = Duration::ZERO;
        }
        self.hold_if_mover_is_cut_off(now);
    }

    pub(super) fn set_paused(&mut self, paused: bool, now: Instant) {
        if let Some(tournament) = &mut self.sheet.tournament {
            tournament.paused = paused;
        }
        // A pause does not count towards the longest wait for a player.
        if let Some(halt) = &mut self.halt {
            halt.length = TurnTimer::starting(now);
        }
    }

    /// Takes up a stored game that has been halted for `length`, if it was halted. Returns whether so.
    pub(super) fn restore_halt(&mut self, length: Duration, now: Instant) -> bool {
        let HaltNote { awaited, spent, .. } = self.sheet.present_halt_note();
        let was_halted = self.sheet.is_paused() || awaited.gangster || awaited.sheriff;
        if was_halted {
            self.timer = TurnTimer { runs_from: now, spent_before: spent };
            self.halt = Some(Halt { awaited, length: TurnTimer::having_run(length, now) });
        }
        was_halted
    }

    /// When a halted game stops waiting for its absent player. A paused game never does.
    pub(super) fn end_of_wait(&self) -> Option<Instant> {
        let halt = self.halt.filter(|_| !self.sheet.is_paused())?;
        Some(halt.length.reaches(self.waits.invitation))
    }

    /// Once both have moved, the game waits only for the mover. Before that it waits for either
    /// player, and also for a mover whose page is open but who does not move.
    fn must_wait_for(&self, role: Role, now: Instant) -> bool {
        if !self.sheet.waits_for_absent() {
            return false;
        }
        let is_mover = self.sheet.turn() == Some(role);
        if !self.sheet.awaits_entrants() {
            return is_mover && self.is_away(role);
        }
        let is_late = is_mover && self.spent(now) >= self.waits.first_move * TIME_TO_STUDY;
        is_late || self.is_away(role)
    }
}
