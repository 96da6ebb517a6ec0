//! Clocks and deadlines: what a move costs, and what happens when time runs out.

use std::time::Duration;

use catchme_protocol::{ByRole, Clock, Offers, Outcome, Reason, Role, WallId};
use tokio::time::Instant;

use super::turn_timer::TurnTimer;
use super::{GameState, Step};
use crate::base::limits;
use crate::game::scoresheet::Ply;

/// In a tournament, a first move may take this many times as long once both players have come. A late
/// first move loses the duel there, and the house is often new to the players.
pub(super) const TIME_TO_STUDY: u32 = 3;

impl GameState {
    /// Starts the mover's time afresh, as when they are first told that it is their turn.
    pub fn start_turn(&mut self, now: Instant) {
        self.timer = TurnTimer::starting(now);
        self.hold_if_mover_is_cut_off(now);
    }

    /// How long the present turn has taken.
    pub fn spent(&self, now: Instant) -> Duration {
        if self.is_halted() { self.timer.spent_before } else { self.timer.elapsed(now) }
    }

    /// Network delay is not charged: the last measured round trip, up to [`limits::LAG`], is taken
    /// off the time of `role`'s next move.
    pub fn measure_lag(&mut self, role: Role, round_trip: Duration) {
        self.lag[role] = round_trip.min(limits::LAG);
    }

    /// Whether a time limit of seconds or minutes runs, so that the game must stay in memory.
    pub fn is_on_the_clock(&self) -> bool {
        self.has_short_limit() && !self.is_halted()
    }

    /// Whether the turn has a time limit of seconds or minutes, even if a halt has stopped that.
    pub fn has_short_limit(&self) -> bool {
        let is_short = self.sheet.is_timed() || self.sheet.awaits_entrants();
        self.sheet.result.is_none() && is_short && self.awaited().is_none()
    }

    /// When the mover loses, or the game is aborted, unless a move comes first. In a game that waits
    /// for absent players, a first move's deadline only starts that wait.
    pub fn deadline(&self) -> Option<Instant> {
        let mover = self.sheet.turn()?;
        if self.is_halted() {
            return self.end_of_wait();
        }
        Some(self.timer.reaches(self.time_for_turn(mover)))
    }

    fn time_for_turn(&self, mover: Role) -> Duration {
        if self.sheet.awaits_entrants() {
            let both_have_come = self.has_shown_up(mover) && self.has_shown_up(mover.other());
            return self.waits.first_move * if both_have_come { TIME_TO_STUDY } else { 1 };
        }
        let Some(left_ms) = self.sheet.clocks_ms() else {
            return self.sheet.days_per_move.time_allowed(&self.waits);
        };
        if self.awaited().is_some() {
            self.waits.invitation
        } else if self.is_under_way() {
            Duration::from_millis(left_ms[mover]) + self.lag[mover]
        } else {
            self.waits.first_move
        }
    }

    /// When the offer of a timed rematch lapses, if the player who made it stays away.
    pub fn offer_lapses_at(&self) -> Option<Instant> {
        if !self.sheet.is_timed() {
            return None;
        }
        let away_since = self.away_since[self.offers.rematch?]?;
        Some(away_since.max(self.offered_at) + self.waits.host)
    }

    /// The step that time alone has brought about by `now`: an ending, or the lapse of an offer.
    pub fn due(&self, now: Instant) -> Option<Step> {
        if self.offer_lapses_at().is_some_and(|lapse| lapse <= now) {
            return Some(Step::Offer(Offers::default()));
        }
        let starts_wait =
            self.sheet.waits_for_absent() && self.sheet.awaits_entrants() && !self.is_halted();
        if now < self.deadline()? || starts_wait {
            return None;
        }
        Some(Step::End(self.outcome_at_deadline(self.sheet.turn()?)))
    }

    fn outcome_at_deadline(&self, mover: Role) -> Outcome {
        let awaited = self.halted_for();
        if let Some(absent) =
            Role::BOTH.into_iter().find(|&role| awaited[role] && !awaited[role.other()])
        {
            Outcome::lost_by(absent, Reason::Abandoned)
        } else if !self.sheet.is_timed() && self.sheet.computer_role().is_some() {
            // Nobody was kept waiting, and the player was shown no deadline.
            self.called_off_by(mover, Reason::Timeout)
        } else if self.is_under_way() {
            Outcome::lost_by(mover, Reason::Timeout)
        } else if self.sheet.tournament.is_none() {
            self.called_off_by(mover, Reason::Abandoned)
        } else if self.has_shown_up(mover.other()) {
            Outcome::lost_by(mover, Reason::Abandoned)
        } else if self.has_shown_up(mover) {
            // The mover was there, and may have been waiting for their opponent to come.
            Outcome::lost_by(mover.other(), Reason::Abandoned)
        } else {
            Outcome::ABORTED
        }
    }

    /// Both clocks at `now`, in a timed game.
    pub fn clock(&self, now: Instant) -> Option<Clock> {
        let left = self.clocks_ms(now)?;
        Some(Clock {
            gangster_ms: left.gangster,
            sheriff_ms: left.sheriff,
            running: self.running(now),
        })
    }

    /// Whose clock is running down.
    pub fn running(&self, now: Instant) -> Option<Role> {
        if self.is_halted() || self.held_until(now).is_some() {
            None
        } else {
            self.charged_player()
        }
    }

    pub(super) fn clocks_ms(&self, now: Instant) -> Option<ByRole<u64>> {
        let mut left = self.sheet.clocks_ms()?;
        if let Some(mover) = self.charged_player() {
            left[mover] = left[mover].saturating_sub(self.spent(now).as_millis() as u64);
        }
        Some(left)
    }

    /// `mover`'s move at `now`, with the time that it took and the clock that it leaves.
    pub(super) fn timed_ply(&self, mover: Role, wall: WallId, now: Instant) -> Ply {
        let took_ms = self.spent(now).saturating_sub(self.lag[mover]).as_millis() as u64;
        let mut left_ms = self.sheet.clocks_ms().map(|clocks| clocks[mover]);
        if self.charged_player().is_some()
            && let (Some(left), Some(time_control)) = (&mut left_ms, self.sheet.time_control)
        {
            *left = left.saturating_sub(took_ms) + u64::from(time_control.increment_s) * 1000;
        }
        Ply { wall, took_ms, left_ms }
    }

    /// Whether both players have shown that they are at the game, which ends the short limit on first
    /// moves. A takeback shows that too, even one that goes back to the start.
    pub(super) fn is_under_way(&self) -> bool {
        let has_taken_back = self.sheet.version as usize > self.sheet.plies.len();
        self.sheet.both_have_moved() || has_taken_back && self.awaited().is_none()
    }

    /// Whose clock this turn comes off. Clocks start once the game is under way.
    pub(super) fn charged_player(&self) -> Option<Role> {
        if self.sheet.is_timed() && self.is_under_way() { self.sheet.turn() } else { None }
    }
}
