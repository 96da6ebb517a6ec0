//! Notices when programs flood the server with moves. It then trades latency for CPU.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use tokio::time::Instant;

/// A commit costs far more CPU than a change in it. So each rushed move in a batch puts the next
/// batch off by this much: a flood gathers into large batches, and people alone wait for nothing.
const PAUSE_PER_RUSHED: Duration = Duration::from_micros(250);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);
/// This many rushed moves in one batch make a flood, which lasts this long.
const FLOOD_BATCH: usize = 16;
const FLOOD_LASTS: Duration = Duration::from_millis(100);

pub struct Gauge {
    origin: Instant,
    /// Milliseconds after `origin`.
    flooded_until: AtomicU64,
}

impl Gauge {
    pub fn new(now: Instant) -> Gauge {
        Gauge { origin: now, flooded_until: AtomicU64::new(0) }
    }

    /// Notes a batch with that many rushed moves, and returns when the next may be taken.
    pub fn note_batch(&self, rushed: usize, now: Instant) -> Instant {
        if rushed >= FLOOD_BATCH {
            self.flooded_until.store(self.ms(now + FLOOD_LASTS), Ordering::Relaxed);
        }
        now + (PAUSE_PER_RUSHED * rushed.saturating_sub(1) as u32).min(LONGEST_PAUSE)
    }

    pub fn is_flooded(&self, now: Instant) -> bool {
        self.ms(now) < self.flooded_until.load(Ordering::Relaxed)
    }

    fn ms(&self, at: Instant) -> u64 {
        (at - self.origin).as_millis() as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_fast_game_waits_for_nothing_and_a_flood_ends_by_itself() {
        let began = Instant::now();
        let (at, gauge) = (|ms| began + Duration::from_millis(ms), Gauge::new(began));
        assert_eq!(gauge.note_batch(1, at(0)), at(0));
        assert_eq!(gauge.note_batch(5, at(10)), at(11));
        assert!(!gauge.is_flooded(at(10)));
        assert_eq!(gauge.note_batch(200, at(20)), at(30));
        assert!(gauge.is_flooded(at(119)));
        assert!(!gauge.is_flooded(at(120)));
    }
}
