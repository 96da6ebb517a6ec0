//! An amount that each spender may use up, and that comes back with time.
//!
//! Unlike a [rate](super::rates::Rate), it is checked and charged in two steps. So a charge can depend
//! on how a request turns out, and can go beyond what is left.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::{Duration, Instant};

/// Allows each spender `burst` units at once, and gives one back after every `pause`. With a burst
/// of 10 and a pause of a second, somebody who has spent all 10 can spend 3 more after 3 s.
pub struct Allowance<K> {
    burst: u32,
    pause: Duration,
    /// For each spender, the moment by which all that they have spent will have come back.
    clear_at: HashMap<K, Instant>,
}

impl<K: Hash + Eq> Allowance<K> {
    pub fn new(burst: u32, pause: Duration) -> Self {
        Allowance { burst, pause, clear_at: HashMap::new() }
    }

    /// Whether that many units are left. A refusal says how long to wait.
    pub fn check(&self, spender: &K, units: u32) -> Result<(), Duration> {
        let wanted = self.debt(spender) + self.pause * units;
        let wait = wanted.saturating_sub(self.pause * self.burst);
        if wait.is_zero() { Ok(()) } else { Err(wait) }
    }

    /// Whether the spender has been charged more than twice the burst.
    pub fn is_overdrawn(&self, spender: &K) -> bool {
        self.debt(spender) > self.pause * self.burst * 2
    }

    pub fn charge(&mut self, spender: K, units: u32) {
        let now = Instant::now();
        let at = self.clear_at.entry(spender).or_insert(now);
        *at = now.max(*at) + self.pause * units;
    }

    pub fn refund(&mut self, spender: K, units: u32) {
        let debt = self.debt(&spender).saturating_sub(self.pause * units);
        self.clear_at.insert(spender, Instant::now() + debt);
    }

    /// Frees the memory of the spenders who have their whole allowance again.
    pub fn forget_idle(&mut self) {
        let now = Instant::now();
        self.clear_at.retain(|_, at| *at > now);
    }

    /// How long it will take for all that the spender has spent to come back.
    fn debt(&self, spender: &K) -> Duration {
        self.clear_at.get(spender).map(|&at| at - Instant::now()).unwrap_or_default()
    }
}
