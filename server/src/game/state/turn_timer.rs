//! The stopwatch of the present turn.

use std::time::Duration;

use tokio::time::Instant;

/// How far into the past a loaded game's timer is dated. No command waits this long for its game to
/// load, and on some systems an `Instant` cannot lie before the machine was switched on.
const LONGEST_BACKDATING: Duration = Duration::from_mins(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnTimer {
    /// The timer runs from this moment. While that is in the future, the turn is *on hold*.
    pub runs_from: Instant,
    /// What the turn had taken before `runs_from`.
    pub spent_before: Duration,
}

impl TurnTimer {
    pub fn starting(now: Instant) -> TurnTimer {
        TurnTimer { runs_from: now, spent_before: Duration::ZERO }
    }

    /// The timer of a turn that has already taken `spent` at `now`.
    ///
    /// A limit that the turn has passed is reached before `now`. That matters because the command
    /// for which a game is loaded arrived before `now`, and must find the game overdue too.
    pub fn having_run(spent: Duration, now: Instant) -> TurnTimer {
        let backdating = spent.min(LONGEST_BACKDATING);
        match now.checked_sub(backdating) {
            Some(runs_from) => TurnTimer { runs_from, spent_before: spent - backdating },
            None => TurnTimer { runs_from: now, spent_before: spent },
        }
    }

    pub fn elapsed(&self, now: Instant) -> Duration {
        self.spent_before + now.saturating_duration_since(self.runs_from)
    }

    /// When the turn will have taken `limit`.
    pub fn reaches(&self, limit: Duration) -> Instant {
        self.runs_from + limit.saturating_sub(self.spent_before)
    }
}
