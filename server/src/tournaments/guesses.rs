//! Limits on wrong codes. Right ones cost nothing, so a class behind one address can all come at once.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::{Duration, Instant};

use crate::base::error::Result;
use crate::base::rates::slow_down;

/// Allows `burst` wrong codes at once, and then one for every `pause`.
pub struct Guesses<K> {
    burst: u32,
    pause: Duration,
    /// When each guesser's wrong codes will all have been forgiven.
    clear_at: HashMap<K, Instant>,
}

impl<K: Hash + Eq> Guesses<K> {
    pub fn new(burst: u32, pause: Duration) -> Self {
        Guesses { burst, pause, clear_at: HashMap::new() }
    }

    pub fn check(&self, guesser: &K) -> Result<()> {
        let debt = self.clear_at.get(guesser).map(|&at| at - Instant::now()).unwrap_or_default();
        debt.checked_sub(self.pause * (self.burst - 1)).map_or(Ok(()), |wait| Err(slow_down(wait)))
    }

    pub fn note_wrong(&mut self, guesser: K) {
        let now = Instant::now();
        let at = self.clear_at.entry(guesser).or_insert(now);
        *at = now.max(*at) + self.pause;
    }

    pub fn forget_idle(&mut self) {
        self.clear_at.retain(|_, at| *at > Instant::now());
    }
}
