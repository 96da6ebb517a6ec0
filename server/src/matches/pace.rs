//! Fewer writes to the kernel, which are most of an event's cost.
//!
//! While the server is busy, a very fast game's events go at once only to those who must answer
//! them. The others' wait for the next write to their socket, and keep their order.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use crate::socket::Socket;

/// The longest that an event waits. One that comes later than this after the last never does.
const LONGEST_HOLD: Duration = Duration::from_millis(100);

pub struct Pace {
    /// When nothing was last waiting.
    written_at: Instant,
    holding: bool,
}

impl Pace {
    pub fn new(now: Instant) -> Pace {
        Pace { written_at: now, holding: false }
    }

    /// Whether an event that comes `now` may wait.
    pub fn may_hold(&mut self, server_is_busy: bool, now: Instant) -> bool {
        let may = server_is_busy && now < self.written_at + LONGEST_HOLD;
        self.holding |= may;
        if !self.holding {
            self.written_at = now;
        }
        may
    }

    pub fn release_at(&self) -> Option<Instant> {
        self.holding.then(|| self.written_at + LONGEST_HOLD)
    }

    /// Writes what is waiting, if its time has come.
    pub fn release<'a>(&mut self, sockets: impl Iterator<Item = &'a Arc<Socket>>, now: Instant) {
        if self.release_at().is_some_and(|at| at <= now) {
            *self = Pace::new(now);
            sockets.for_each(|socket| socket.flush());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_fast_game_on_a_busy_server_waits_and_never_for_long() {
        let began = Instant::now();
        let (at, mut pace) = (|ms| began + Duration::from_millis(ms), Pace::new(began));
        assert!(!pace.may_hold(true, at(1000)));
        assert!(!pace.may_hold(false, at(1010)));
        assert_eq!(pace.release_at(), None);
        assert!(pace.may_hold(true, at(1020)) && pace.may_hold(true, at(1100)));
        assert!(!pace.may_hold(false, at(1105)));
        assert_eq!(pace.release_at(), Some(at(1110)));
        pace.release([].iter(), at(1110));
        assert_eq!(pace.release_at(), None);
    }
}
