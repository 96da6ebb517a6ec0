//! The numbers and times by which each end of a link knows that it has missed nothing. No I/O.
//!
//! The two machines' clocks need not agree. Each batch echoes the time on the last one that its
//! sender took in, so each end measures the way there and back by its own clock. A single test of
//! that echo's age then covers silence, delay, and a loss in either direction.
//!
//! Each end sends a batch at every beat, even an empty one, so a lost last event shows as a gap.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::time::Instant;

/// What each batch carries, beside its contents.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Stamp {
    pub session: u64,
    /// Each end counts its batches from 1.
    number: u64,
    /// When the batch was sent, by the sender's clock.
    sent_us: u64,
    /// The `sent_us` of the last batch that the sender took in.
    echo_us: u64,
    /// How long ago the sender took that batch in.
    held_us: u64,
}

/// Why a session cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BreakCause {
    /// A batch is missing.
    Gap,
    /// The way there and back has taken longer than the timeout.
    Late,
    Unreadable,
    /// The other end has ended it, or has begun another.
    Ended,
}

/// One end of a run of batches between a gateway and the core, in which nothing was lost.
pub struct LinkSession {
    pub id: u64,
    /// Up to this time, nothing was lost in either direction.
    pub confirmed: Instant,
    began: Instant,
    batches_sent: u64,
    batches_received: u64,
    /// The other end's latest `sent_us`.
    heard_us: u64,
    /// When that came.
    heard_at: Instant,
}

impl LinkSession {
    /// `heard_us` is the time on the other end's hello, or 0 at the end that says hello.
    pub fn new(id: u64, heard_us: u64, now: Instant) -> LinkSession {
        LinkSession {
            id,
            confirmed: now,
            began: now,
            batches_sent: 0,
            batches_received: 0,
            heard_us,
            heard_at: now,
        }
    }

    /// This end's clock: the microseconds since its session began.
    pub fn clock_us(&self, now: Instant) -> u64 {
        (now - self.began).as_micros() as u64
    }

    /// Makes the stamp for the next batch to be sent.
    pub fn stamp(&mut self, now: Instant) -> Stamp {
        self.batches_sent += 1;
        Stamp {
            session: self.id,
            number: self.batches_sent,
            sent_us: self.clock_us(now),
            echo_us: self.heard_us,
            held_us: (now - self.heard_at).as_micros() as u64,
        }
    }

    /// Takes in a batch of this session, and returns when it was sent, with no time counted for the
    /// network in either direction. If this end sent a batch at 100 ms, and the other end answered
    /// 50 ms after getting it, the answer counts as sent at 150 ms.
    pub fn accept(
        &mut self,
        stamp: Stamp,
        timeout: Duration,
        now: Instant,
    ) -> Result<Instant, BreakCause> {
        if stamp.number != self.batches_received + 1 {
            return Err(BreakCause::Gap);
        }
        let echoed_at = self.instant_of(stamp.echo_us, now);
        if now - echoed_at > timeout {
            return Err(BreakCause::Late);
        }
        self.batches_received = stamp.number;
        self.heard_us = stamp.sent_us;
        self.heard_at = now;
        self.confirmed = echoed_at;
        Ok(self.instant_of(stamp.echo_us.saturating_add(stamp.held_us), now))
    }

    /// Whether nothing has been confirmed for longer than `timeout`.
    pub fn is_overdue(&self, timeout: Duration, now: Instant) -> bool {
        now - self.confirmed > timeout
    }

    /// The moment at which this end's clock showed `clock_us`, but never one after `now`.
    fn instant_of(&self, clock_us: u64, now: Instant) -> Instant {
        self.began + Duration::from_micros(clock_us.min(self.clock_us(now)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TIMEOUT: Duration = Duration::from_millis(1500);

    /// A gateway and a core whose clocks began 7 ms apart, and the time in milliseconds.
    fn pair() -> (LinkSession, LinkSession, impl Fn(u64) -> Instant) {
        let began = Instant::now();
        let at = move |ms| began + Duration::from_millis(ms);
        (LinkSession::new(1, 0, at(0)), LinkSession::new(1, 0, at(7)), at)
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
        assert_eq!(gateway.accept(core.stamp(at(300)), TIMEOUT, at(301)), Err(BreakCause::Gap));
    }

    #[test]
    fn a_late_batch_is_not_taken_in_and_confirms_nothing() {
        let (mut gateway, mut core, at) = pair();
        gateway.accept(core.stamp(at(100)), TIMEOUT, at(101)).unwrap();
        assert_eq!(core.accept(gateway.stamp(at(102)), TIMEOUT, at(1601)), Err(BreakCause::Late));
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
