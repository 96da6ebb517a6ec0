//! The numbers and times by which each end of a link knows that it has missed nothing. No I/O.
//!
//! The two machines' clocks need not agree. Each batch echoes the time on the last one that its sender
//! took in, so each end measures the way there and back by its own clock. A single test of that
//! echo's age then covers silence, delay, and a loss in either direction.
//!
//! Each end sends a batch at every beat, even an empty one, so a lost last event shows as a gap.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::time::Instant;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Stamp {
    pub session: u64,
    number: u64,
    /// By the sender's clock.
    sent_us: u64,
    /// The `sent_us` of the last batch that the sender took in, and how long ago it did.
    echo_us: u64,
    held_us: u64,
}

/// Why a session cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Break {
    Gap,
    Late,
    Unreadable,
    /// The other end has said so.
    Ended,
}

pub struct Session {
    pub id: u64,
    /// Up to this time, nothing was lost in either direction.
    pub confirmed: Instant,
    began: Instant,
    sent: u64,
    received: u64,
    /// The other end's latest `sent_us`, and when it came.
    heard: (u64, Instant),
}

impl Session {
    /// `heard_us` is the time on the other end's greeting, if there was one.
    pub fn new(id: u64, heard_us: u64, now: Instant) -> Session {
        Session { id, confirmed: now, began: now, sent: 0, received: 0, heard: (heard_us, now) }
    }

    pub fn clock_us(&self, now: Instant) -> u64 {
        (now - self.began).as_micros() as u64
    }

    /// For the next batch.
    pub fn stamp(&mut self, now: Instant) -> Stamp {
        self.sent += 1;
        let (echo_us, held_us) = (self.heard.0, (now - self.heard.1).as_micros() as u64);
        Stamp { session: self.id, number: self.sent, sent_us: self.clock_us(now), echo_us, held_us }
    }

    /// Takes in a batch of this session. Returns when it was sent, less the time that the batch which
    /// it echoes spent on its way: the present, as the other end could know it.
    pub fn accept(
        &mut self,
        stamp: Stamp,
        timeout: Duration,
        now: Instant,
    ) -> Result<Instant, Break> {
        let at = |us: u64| self.began + Duration::from_micros(us.min(self.clock_us(now)));
        let (echoed, sent) = (at(stamp.echo_us), at(stamp.echo_us.saturating_add(stamp.held_us)));
        if stamp.number != self.received + 1 {
            return Err(Break::Gap);
        } else if now - echoed > timeout {
            return Err(Break::Late);
        }
        (self.received, self.heard, self.confirmed) = (stamp.number, (stamp.sent_us, now), echoed);
        Ok(sent)
    }

    pub fn is_overdue(&self, timeout: Duration, now: Instant) -> bool {
        now - self.confirmed > timeout
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TIMEOUT: Duration = Duration::from_millis(1500);

    /// A gateway and a core whose clocks began 7 ms apart, and the time in milliseconds.
    fn pair() -> (Session, Session, impl Fn(u64) -> Instant) {
        let began = Instant::now();
        let at = move |ms| began + Duration::from_millis(ms);
        (Session::new(1, 0, at(0)), Session::new(1, 0, at(7)), at)
    }

    #[test]
    fn the_way_there_and_back_is_not_counted_in_a_batchs_time() {
        let (mut gateway, mut core, at) = pair();
        gateway.accept(core.stamp(at(100)), TIMEOUT, at(130)).unwrap();
        assert_eq!(core.accept(gateway.stamp(at(180)), TIMEOUT, at(220)), Ok(at(150)));
        assert_eq!(core.confirmed, at(100));
    }

    #[test]
    fn a_lost_batch_shows_at_the_next() {
        let (mut gateway, mut core, at) = pair();
        core.stamp(at(100));
        assert_eq!(gateway.accept(core.stamp(at(300)), TIMEOUT, at(301)), Err(Break::Gap));
    }

    #[test]
    fn a_late_batch_is_not_taken_in_and_confirms_nothing() {
        let (mut gateway, mut core, at) = pair();
        gateway.accept(core.stamp(at(100)), TIMEOUT, at(101)).unwrap();
        assert_eq!(core.accept(gateway.stamp(at(102)), TIMEOUT, at(1601)), Err(Break::Late));
        assert_eq!(core.confirmed, at(7));
    }

    #[test]
    fn an_end_that_hears_but_is_not_heard_finds_out() {
        let (mut gateway, mut core, at) = pair();
        for ms in (200..=1400).step_by(200) {
            core.accept(gateway.stamp(at(ms)), TIMEOUT, at(ms + 1)).unwrap();
        }
        assert!(!core.is_overdue(TIMEOUT, at(1507)) && core.is_overdue(TIMEOUT, at(1508)));
    }
}
