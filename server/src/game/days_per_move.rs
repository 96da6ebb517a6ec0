//! The time for each move of a *slow* game, which is a game without a clock.

use std::time::Duration;

use crate::base::config::Waits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DaysPerMove(pub u8);

impl DaysPerMove {
    pub const ONE: DaysPerMove = DaysPerMove(1);
    /// What a game gets if nobody chose. [`Waits::untimed_move`] says how long these days last.
    pub const MOST: DaysPerMove = DaysPerMove(14);

    pub fn or_most(days: Option<u8>) -> DaysPerMove {
        days.map_or(DaysPerMove::MOST, DaysPerMove)
    }

    /// How long each move may take.
    pub fn time_allowed(self, waits: &Waits) -> Duration {
        waits.untimed_move * self.0.into() / DaysPerMove::MOST.0.into()
    }

    /// How much time is left when the mover is warned: a quarter, but a day at most. So the warning
    /// comes with 18 hours left of 3 days, and with 24 hours left of 7 days.
    pub fn time_left_at_warning(self, waits: &Waits) -> Duration {
        let one_day = DaysPerMove::ONE.time_allowed(waits);
        (self.time_allowed(waits) / 4).min(one_day)
    }
}
