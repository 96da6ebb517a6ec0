//! Clocks, presence and deadlines.

use std::time::Duration;

use catchme_protocol::{ByRole, Clock, Offers, Outcome, Presence, Reason, Role, WallId};
use tokio::time::Instant;

use super::{GameState, Step};
use crate::base::limits;
use crate::game::scoresheet::Ply;

/// In a tournament, a first move may take this many times as long once both players have come, since
/// a late one loses, and the house is often new to them.
const TIME_TO_STUDY: u32 = 3;

/// Measures the present turn. While `since` is in the future, the turn is on hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnTimer {
    since: Instant,
    /// What was spent before `since`.
    pub spent: Duration,
}

impl TurnTimer {
    pub fn starting(now: Instant) -> TurnTimer {
        TurnTimer { since: now, spent: Duration::ZERO }
    }

    fn elapsed(&self, now: Instant) -> Duration {
        self.spent + now.saturating_duration_since(self.since)
    }

    fn reaches(&self, limit: Duration) -> Instant {
        self.since + limit.saturating_sub(self.spent)
    }
}

/// The breaks within the server that have come between a player and their game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outage {
    /// When the latest began.
    since: Option<Instant>,
    /// Until the player is back.
    pub lasts: bool,
    /// Whether the server has stood still since the player last watched or moved. Their socket may
    /// then look open though they have given it up.
    pub is_unheard: bool,
}

/// Who is present, and the mover's deadlines. Unlike [`Presence`] it holds moments and not
/// countdowns, so two of them are equal while there is nothing to announce.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    present: ByRole<bool>,
    claim_at: Option<Instant>,
    abort_at: Option<Instant>,
}

impl Standing {
    pub fn at(&self, now: Instant) -> Presence {
        let until =
            |at: Instant| ms(at.saturating_duration_since(now) + Duration::from_micros(999));
        Presence {
            present: self.present,
            claim_in_ms: self.claim_at.map(until),
            abort_in_ms: self.abort_at.map(until),
        }
    }
}

fn ms(duration: Duration) -> u64 {
    duration.as_millis() as u64
}

impl GameState {
    /// Starts the mover's time afresh, as when they are first told that it is their turn.
    pub fn start_turn(&mut self, now: Instant) {
        self.timer = TurnTimer::starting(now);
        self.hold_if_cut_off(now);
    }

    /// The server has stood still for `lost`, which counts towards no clock and no wait.
    pub fn excuse(&mut self, lost: Duration, now: Instant) {
        let skip_gap =
            |since: &mut Instant| *since += lost.min(now.saturating_duration_since(*since));
        skip_gap(&mut self.timer.since);
        skip_gap(&mut self.offered_at);
        for role in Role::BOTH {
            self.away_since[role].iter_mut().for_each(skip_gap);
        }
    }

    /// The server has stood still for so long that the players may have to connect again. As after a
    /// restart, each one's next turn waits for them.
    pub fn await_both(&mut self, now: Instant) {
        self.offered_at = now;
        if self.is_on_the_clock() {
            for role in Role::BOTH {
                self.outages[role].is_unheard = self.level(role).is_none();
            }
            self.hold(self.spent(now), now);
        }
    }

    /// One of `role`'s sockets has been cut off `since` then, so they get back their time from then on.
    pub fn give_back(&mut self, role: Role, since: Instant, now: Instant) {
        if self.outages[role].since < Some(since) {
            self.outages[role].since = Some(since);
            if self.sheet.turn() == Some(role) && self.held_until(now).is_none() {
                self.timer = TurnTimer { since: now, spent: self.timer.elapsed(since) };
            }
        }
    }

    /// All of `role`'s sockets are cut off. Until they are back each of their turns is held, and held
    /// again for as long as this is repeated.
    pub fn lose_contact(&mut self, role: Role, now: Instant) {
        self.outages[role].lasts = true;
        if self.sheet.turn() == Some(role) {
            self.hold_if_cut_off(now);
        }
    }

    pub fn regain_contact(&mut self, role: Role, now: Instant) {
        if std::mem::take(&mut self.outages[role].lasts) {
            self.end_hold(role, now);
        }
    }

    pub fn is_cut_off(&self, role: Role) -> bool {
        self.outages[role].lasts
    }

    fn hold_if_cut_off(&mut self, now: Instant) {
        let is_missed = |mover| self.is_cut_off(mover) || self.outages[mover].is_unheard;
        if self.sheet.turn().is_some_and(is_missed) && self.held_until(now).is_none() {
            // A hold that has only just run out has cost nothing.
            self.hold(self.timer.spent, now);
        }
    }

    fn end_hold(&mut self, role: Role, now: Instant) {
        if self.sheet.turn() == Some(role) && !self.is_cut_off(role) {
            self.timer.since = self.timer.since.min(now);
        }
    }

    /// After an outage: stops the turn with `spent` charged, until the mover is back or a while
    /// has passed.
    pub fn hold(&mut self, spent: Duration, now: Instant) {
        self.timer = TurnTimer { since: now + self.waits.outage, spent };
    }

    pub fn spent(&self, now: Instant) -> Duration {
        self.timer.elapsed(now)
    }

    pub fn held_until(&self, now: Instant) -> Option<Instant> {
        Some(self.timer.since).filter(|&since| since > now && self.sheet.result.is_none())
    }

    /// One of `role`'s sockets has begun to follow the game.
    pub fn arrive(&mut self, role: Role, now: Instant) {
        self.away_since[role] = None;
        self.turn_up(role, now);
        self.end_hold(role, now);
    }

    /// `role` has come or has moved. A game that waited for them begins, or waits for the other.
    pub(super) fn turn_up(&mut self, role: Role, now: Instant) {
        self.has_come[role] = true;
        self.outages[role].is_unheard = false;
        self.sheet.absences.unseen.take_if(|unseen| *unseen == role);
        if self.awaited() == Some(role) {
            self.sheet.absences.awaited = Some(role.other()).filter(|&other| self.is_away(other));
            if self.awaited().is_none() {
                self.start_turn(now);
            }
        }
    }

    /// Whether `role`'s move would start the clocks of a game that is waiting, with the other away.
    pub(super) fn would_start_alone(&self, role: Role) -> bool {
        self.awaited().is_some() && self.sheet.own_plies() == 1 && self.is_away(role.other())
    }

    fn is_away(&self, role: Role) -> bool {
        self.away_since[role].is_some() && self.level(role).is_none()
    }

    /// The last of `role`'s sockets has gone.
    pub fn leave(&mut self, role: Role, now: Instant) {
        self.away_since[role].get_or_insert(now);
    }

    pub fn measure_lag(&mut self, role: Role, round_trip: Duration) {
        self.lag[role] = round_trip.min(limits::LAG);
    }

    /// Whether a short timer runs, so that the match must stay in memory.
    pub fn is_on_the_clock(&self) -> bool {
        let is_timed = self.sheet.time_control.is_some() || self.sheet.awaits_entrants();
        self.sheet.result.is_none() && is_timed && self.awaited().is_none()
    }

    /// When the mover loses, or the game is aborted, unless a move comes first.
    pub fn deadline(&self) -> Option<Instant> {
        let mover = self.sheet.turn()?;
        let allowed = match self.sheet.clocks_ms() {
            _ if self.sheet.awaits_entrants() => match Role::BOTH.map(|it| self.has_shown_up(it)) {
                [true, true] => self.waits.first_move * TIME_TO_STUDY,
                _ => self.waits.first_move,
            },
            None => self.sheet.pace.allowance(&self.waits),
            Some(_) if self.awaited().is_some() => self.waits.invitation,
            Some(_) if !self.is_under_way() => self.waits.first_move,
            Some(left) => Duration::from_millis(left[mover]) + self.lag[mover],
        };
        Some(self.timer.reaches(allowed))
    }

    /// When an offer of a timed rematch lapses, if its maker stays away.
    pub fn offer_lapses_at(&self) -> Option<Instant> {
        let offerer = self.offers.rematch.filter(|_| self.sheet.time_control.is_some())?;
        Some(self.away_since[offerer]?.max(self.offered_at) + self.waits.host)
    }

    /// The ending that the time alone has brought, or the lapse of an offer.
    pub fn due(&self, now: Instant) -> Option<Step> {
        if self.offer_lapses_at().is_some_and(|at| at <= now) {
            return Some(Step::Offer(Offers::default()));
        }
        let mover = self.sheet.turn().filter(|_| self.deadline().is_some_and(|at| at <= now))?;
        Some(Step::End(if self.is_under_way() {
            Outcome::lost_by(mover, Reason::Timeout)
        } else if self.sheet.tournament.is_none() {
            self.called_off_by(mover, Reason::Abandoned)
        } else {
            match [mover, mover.other()].map(|role| self.has_shown_up(role)) {
                [_, true] => Outcome::lost_by(mover, Reason::Abandoned),
                [true, false] => Outcome::lost_by(mover.other(), Reason::Abandoned),
                [false, false] => Outcome::ABORTED,
            }
        }))
    }

    fn has_shown_up(&self, role: Role) -> bool {
        self.has_come[role] || self.sheet.last_ply_of(role).is_some()
    }

    /// `role` has gone to another player, who gets the whole time to come.
    pub fn await_newcomer(&mut self, role: Role, now: Instant) {
        self.away_since[role] = Some(now);
        // The call is lost on a page that is being left, so the inbox must list the game. It does so
        // anyway for whoever is to move.
        if self.sheet.turn() != Some(role) {
            self.sheet.absences.unseen = Some(role);
        }
        if self.sheet.awaits_entrants() {
            self.start_turn(now);
        }
    }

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
        self.charged().filter(|_| self.held_until(now).is_none())
    }

    pub fn standing(&self) -> Standing {
        let first_moves = self.is_on_the_clock() && !self.is_under_way();
        Standing {
            present: ByRole::from_fn(|role| !self.is_away(role)),
            claim_at: self.claim_at(),
            abort_at: self.deadline().filter(|_| first_moves),
        }
    }

    /// When the waiting player may claim the win, if the mover stays away.
    pub fn claim_at(&self) -> Option<Instant> {
        let mover = self.charged().filter(|&mover| self.level(mover).is_none())?;
        Some(self.away_since[mover]?.max(self.timer.since) + self.waits.claim)
    }

    pub(super) fn clocks_ms(&self, now: Instant) -> Option<ByRole<u64>> {
        let mut left = self.sheet.clocks_ms()?;
        if let Some(mover) = self.charged() {
            left[mover] = left[mover].saturating_sub(ms(self.timer.elapsed(now)));
        }
        Some(left)
    }

    /// `role`'s move at `now`, with its lag forgiven and its increment added.
    pub(super) fn timed(&self, role: Role, wall: WallId, now: Instant) -> Ply {
        let took_ms = ms(self.timer.elapsed(now).saturating_sub(self.lag[role]));
        let left = |(left, control): (ByRole<u64>, catchme_protocol::TimeControl)| match self
            .charged()
        {
            Some(_) => left[role].saturating_sub(took_ms) + u64::from(control.increment_s) * 1000,
            None => left[role],
        };
        Ply {
            wall,
            took_ms,
            left_ms: self.sheet.clocks_ms().zip(self.sheet.time_control).map(left),
        }
    }

    /// Whether both players have shown that they are at the game, which ends the short limit on first
    /// moves. A takeback shows that too, even one that goes back to the start.
    fn is_under_way(&self) -> bool {
        let has_taken_back = self.sheet.version as usize > self.sheet.plies.len();
        self.sheet.both_have_moved() || has_taken_back && self.awaited().is_none()
    }

    /// Whose clock this turn comes off. Clocks start once the game is under way.
    fn charged(&self) -> Option<Role> {
        self.sheet.turn().filter(|_| self.sheet.time_control.is_some() && self.is_under_way())
    }

    fn awaited(&self) -> Option<Role> {
        self.sheet.absences.awaited.filter(|_| self.sheet.result.is_none())
    }
}
