//! Nobody is charged for the server's own failures: a restart, a freeze, or a lost gateway.
//!
//! The time that was lost is given back. The turn is then put *on hold* until the mover is back, but
//! for no longer than [`Waits::outage`](crate::base::config::Waits::outage).

use std::time::Duration;

use catchme_protocol::Role;
use tokio::time::Instant;

use super::GameState;
use super::turn_timer::TurnTimer;

/// The failures of the server that have come between one player and their game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outage {
    /// When one of the player's sockets was last cut off with its gateway.
    latest_began: Option<Instant>,
    /// Whether none of the player's sockets can be reached, through the server's fault.
    pub is_cut_off: bool,
    /// Whether the server has stood still since the player last watched or moved. Their socket may
    /// then look open though they have given it up.
    pub is_unheard: bool,
}

impl GameState {
    /// The server has stood still for `lost`, which counts towards no clock and no wait.
    pub fn skip_gap(&mut self, lost: Duration, now: Instant) {
        let put_off =
            |start: &mut Instant| *start += lost.min(now.saturating_duration_since(*start));
        put_off(&mut self.timer.runs_from);
        put_off(&mut self.offered_at);
        if let Some(halt) = &mut self.halt {
            put_off(&mut halt.length.runs_from);
        }
        for role in Role::BOTH {
            if let Some(away_since) = &mut self.away_since[role] {
                put_off(away_since);
            }
        }
    }

    /// The server has stood still for so long that the players may have to connect again. So each
    /// player's next turn waits for them.
    pub fn await_both_after_gap(&mut self, now: Instant) {
        self.offered_at = now;
        if self.has_short_limit() {
            for role in Role::BOTH {
                self.outages[role].is_unheard = !self.sheet.is_computer(role);
            }
            self.hold(self.spent(now), now);
        }
    }

    /// A game that is on the clock is loaded only after a restart or a panic. The mover gets their
    /// whole turn again. Their opponent may take longer to get back, so the next turn waits too.
    pub(super) fn await_both_after_loading(&mut self, now: Instant) {
        self.hold(Duration::ZERO, now);
        let next_mover = Role::to_move_after(self.sheet.plies.len() + 1);
        self.outages[next_mover].is_cut_off = !self.sheet.is_computer(next_mover);
    }

    /// One of `role`'s sockets was cut off at `since`, so they get back their time from then on.
    /// Repeating the call for the same outage gives nothing more.
    pub fn give_back(&mut self, role: Role, since: Instant, now: Instant) {
        if self.outages[role].latest_began >= Some(since) {
            return;
        }
        self.outages[role].latest_began = Some(since);
        if self.sheet.turn() == Some(role) && self.held_until(now).is_none() && !self.is_halted() {
            self.timer = TurnTimer { runs_from: now, spent_before: self.timer.elapsed(since) };
        }
    }

    /// All of `role`'s sockets are cut off. Until they are back, each of their turns starts on hold.
    /// Repeating the call renews a hold that has run out.
    pub fn lose_contact(&mut self, role: Role, now: Instant) {
        self.outages[role].is_cut_off = true;
        if self.sheet.turn() == Some(role) {
            self.hold_if_mover_is_cut_off(now);
        }
    }

    pub fn regain_contact(&mut self, role: Role, now: Instant) {
        if self.is_cut_off(role) {
            self.outages[role].is_cut_off = false;
            self.end_hold(role, now);
        }
    }

    pub fn is_cut_off(&self, role: Role) -> bool {
        self.outages[role].is_cut_off
    }

    /// Puts the turn on hold, with `spent` charged so far.
    pub fn hold(&mut self, spent: Duration, now: Instant) {
        self.timer = TurnTimer { runs_from: now + self.waits.outage, spent_before: spent };
    }

    /// When the turn's hold runs out, if it is on hold.
    pub fn held_until(&self, now: Instant) -> Option<Instant> {
        let is_held = self.timer.runs_from > now && self.sheet.result.is_none();
        is_held.then_some(self.timer.runs_from)
    }

    pub(super) fn hold_if_mover_is_cut_off(&mut self, now: Instant) {
        let Some(mover) = self.sheet.turn() else { return };
        let is_out_of_reach = self.is_cut_off(mover) || self.outages[mover].is_unheard;
        if is_out_of_reach && self.held_until(now).is_none() {
            // The moment since an earlier hold ran out is not charged.
            self.hold(self.timer.spent_before, now);
        }
    }

    /// `role` is back. If the turn was on hold for them, it runs again.
    pub(super) fn end_hold(&mut self, role: Role, now: Instant) {
        if self.sheet.turn() == Some(role) && !self.is_cut_off(role) {
            self.timer.runs_from = self.timer.runs_from.min(now);
        }
    }
}
