//! Notices the gaps in this process's running, so that nobody is charged for them.
//!
//! A process that is stopped, or a virtual machine that is paused, finds that both of its clocks have
//! jumped. A laptop that has slept may find that only the time of day has, and that looks just like
//! a time of day that was set forward. All of these are gaps.

use std::ops::Range;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::lock::Lock;
use super::time::now_ms;

/// How often a thread reads the clocks while nothing else does.
const PULSE: Duration = Duration::from_millis(100);
/// A longer wait between two readings means that the process did not run.
const SHORTEST_GAP: Duration = Duration::from_millis(300);
/// A gap of this length is an *outage*: clients may have given their sockets up for dead.
const SHORTEST_OUTAGE: Duration = Duration::from_secs(2);

/// The totals of all gaps since the process began. Keep a copy, and compare it with a later one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gaps {
    /// How far the monotonic clock ran on during the gaps. Timers in memory go by that clock, so
    /// they must be extended by this much.
    pub lost: Duration,
    /// How many of the gaps were outages.
    pub outages: usize,
}

/// All the gaps until now, including one that has only just ended. To be sure of every gap before
/// some moment, read the time first and call this afterwards.
pub fn so_far() -> Gaps {
    let mut watch = WATCH.lock();
    watch.observe(Instant::now(), now_ms());
    Gaps { lost: watch.lost, outages: watch.outages.len() }
}

/// The outages after the first `known` ones. Each is a range of the time of day, in milliseconds.
pub fn outages_after(known: usize) -> Vec<Range<i64>> {
    let count = so_far().outages;
    WATCH.lock().outages[known..count].to_vec()
}

/// A gap affects the whole process, so there is one watch however many servers it runs.
static WATCH: LazyLock<Lock<Watch>> = LazyLock::new(|| {
    let pulse = || {
        loop {
            std::thread::sleep(PULSE);
            so_far();
        }
    };
    std::thread::Builder::new().name("pulse".to_owned()).spawn(pulse).expect("room for a thread");
    Lock::new(Watch::new(Instant::now(), now_ms()))
});

struct Watch {
    /// The last reading of the monotonic clock.
    seen: Instant,
    /// The time of day at that reading.
    seen_ms: i64,
    lost: Duration,
    outages: Vec<Range<i64>>,
}

impl Watch {
    fn new(seen: Instant, seen_ms: i64) -> Watch {
        Watch { seen, seen_ms, lost: Duration::ZERO, outages: Vec::new() }
    }

    fn observe(&mut self, now: Instant, now_ms: i64) {
        let waited = now - self.seen;
        if waited > SHORTEST_GAP {
            self.lost += waited;
        }
        let by_time_of_day = Duration::from_millis((now_ms - self.seen_ms).max(0).unsigned_abs());
        if waited.max(by_time_of_day) >= SHORTEST_OUTAGE {
            self.outages.push(self.seen_ms..now_ms);
        }
        self.seen = now;
        self.seen_ms = now_ms;
    }
}

/// Moves a deadline that was set at `set_at` later by each outage that came before it ran out.
/// `outages` are in order. For example, a deadline at 10 becomes 13 after an outage from 4 to 7.
pub fn put_off(set_at: i64, mut deadline: i64, outages: &[Range<i64>]) -> i64 {
    let mut counted_until = set_at;
    for outage in outages {
        let began = outage.start.max(counted_until);
        if began < deadline && began < outage.end {
            deadline += outage.end - began;
            counted_until = outage.end;
        }
    }
    deadline
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_a_sleep_and_a_step_forward_are_gaps_and_ordinary_running_is_none() {
        // Each case has how far each clock went, and the time lost and the outages that follow.
        for (monotonic, time_of_day, lost, outages) in [
            (100, 100, 0, 0),
            (900, 900, 900, 0),
            (10_000, 10_000, 10_000, 1),
            (100, 172_800_000, 0, 1),
            (100, -172_800_000, 0, 0),
        ] {
            let start = Instant::now();
            let mut watch = Watch::new(start, 0);
            watch.observe(start + Duration::from_millis(monotonic), time_of_day);
            assert_eq!((watch.lost.as_millis(), watch.outages.len()), (lost, outages));
        }
    }

    #[test]
    fn a_deadline_moves_by_the_outages_between_its_setting_and_its_end() {
        assert_eq!(put_off(0, 10, &[4..7, 12..20]), 21);
        assert_eq!(put_off(0, 10, &[4..7, 13..20]), 13);
        assert_eq!(put_off(5, 10, &[0..2, 4..7]), 12);
        assert_eq!(put_off(0, 10, &[4..7, 5..8, Range { start: 9, end: 2 }]), 14);
    }
}
