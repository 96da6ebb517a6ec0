//! Who is at the board, whom the game waits for, and when a win can be claimed against an absentee.

use std::time::Duration;

use catchme_protocol::{ByRole, Presence, Role};
use tokio::time::Instant;

use super::GameState;

/// What a [`Presence`] says, with moments in place of its countdowns. So two of these are equal for
/// as long as there is nothing new to announce.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PresenceTimes {
    present: ByRole<bool>,
    claim_at: Option<Instant>,
    abort_at: Option<Instant>,
    paused: bool,
    awaited: ByRole<bool>,
}

impl PresenceTimes {
    pub fn to_wire(self, now: Instant) -> Presence {
        // Rounded up, so that a client which waits this long is not too early.
        let ms_until = |moment: Instant| {
            let wait = moment.saturating_duration_since(now) + Duration::from_micros(999);
            wait.as_millis() as u64
        };
        Presence {
            present: self.present,
            claim_in_ms: self.claim_at.map(ms_until),
            abort_in_ms: self.abort_at.map(ms_until),
            paused: self.paused,
            awaited: (self.awaited.gangster || self.awaited.sheriff).then_some(self.awaited),
        }
    }
}

impl GameState {
    pub fn presence(&self) -> PresenceTimes {
        let awaits_first_move =
            self.is_on_the_clock() && !self.is_under_way() && !self.sheet.waits_for_absent();
        PresenceTimes {
            present: ByRole::from_fn(|role| !self.is_away(role)),
            claim_at: self.claim_at(),
            abort_at: if awaits_first_move { self.deadline() } else { None },
            paused: self.sheet.is_paused(),
            awaited: self.halted_for(),
        }
    }

    /// One of `role`'s sockets has begun to follow the game.
    pub fn arrive(&mut self, role: Role, now: Instant) {
        self.away_since[role] = None;
        self.turn_up(role, now);
        self.end_hold(role, now);
        self.update_halt(now);
    }

    /// The last of `role`'s sockets has gone.
    pub fn leave(&mut self, role: Role, now: Instant) {
        self.away_since[role].get_or_insert(now);
        self.update_halt(now);
    }

    /// `role` has gone to another player, who is not at the board yet.
    pub fn await_newcomer(&mut self, role: Role, now: Instant) {
        self.away_since[role] = Some(now);
        // The newcomer may be between two pages and miss the message, so their inbox must list the
        // game. An inbox does that anyway for whoever is to move.
        if self.sheet.turn() != Some(role) {
            self.sheet.absences.unseen = Some(role);
        }
        // They get the whole time to show up.
        if self.sheet.awaits_entrants() {
            self.start_turn(now);
        }
        self.update_halt(now);
    }

    /// When the waiting player may claim the win, if the mover stays away.
    pub fn claim_at(&self) -> Option<Instant> {
        let mover = self.charged_player()?;
        if self.sheet.is_computer(mover) || self.is_halted() {
            return None;
        }
        Some(self.away_since[mover]?.max(self.timer.runs_from) + self.waits.claim)
    }

    /// `role` has come, or has moved. A game that was waiting for them begins now, unless their
    /// opponent has left meanwhile. Then it waits for the opponent instead.
    pub(super) fn turn_up(&mut self, role: Role, now: Instant) {
        self.has_come[role] = true;
        self.outages[role].is_unheard = false;
        if self.sheet.absences.unseen == Some(role) {
            self.sheet.absences.unseen = None;
        }
        if self.awaited() != Some(role) {
            return;
        }
        if self.is_away(role.other()) {
            self.sheet.absences.awaited = Some(role.other());
        } else {
            self.sheet.absences.awaited = None;
            self.start_turn(now);
        }
    }

    /// Whether `mover`'s move would start the clocks of a waiting game while their opponent is away.
    pub(super) fn would_start_alone(&self, mover: Role) -> bool {
        self.awaited().is_some() && self.sheet.own_plies() == 1 && self.is_away(mover.other())
    }

    pub(super) fn has_shown_up(&self, role: Role) -> bool {
        self.has_come[role] || self.sheet.last_ply_of(role).is_some()
    }

    /// Whom the game waits for, unless it is over.
    pub(super) fn awaited(&self) -> Option<Role> {
        if self.sheet.result.is_some() { None } else { self.sheet.absences.awaited }
    }

    pub fn is_away(&self, role: Role) -> bool {
        self.away_since[role].is_some() && !self.sheet.is_computer(role)
    }
}
