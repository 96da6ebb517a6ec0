//! How slow a game without a clock may be.

use std::time::Duration;

use crate::base::config::Waits;

/// The days that each move may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace(pub u8);

impl Pace {
    /// What [`Waits::untimed_move`] stands for, and what a game gets if nobody chose.
    pub const SLOWEST: Pace = Pace(14);

    pub fn of(days: Option<u8>) -> Pace {
        days.map_or(Pace::SLOWEST, Pace)
    }

    pub fn allowance(self, waits: &Waits) -> Duration {
        waits.untimed_move * self.0.into() / Pace::SLOWEST.0.into()
    }

    /// How much is left when the mover is warned: a quarter, and a day at most.
    pub fn warning(self, waits: &Waits) -> Duration {
        (self.allowance(waits) / 4).min(Pace(1).allowance(waits))
    }
}
