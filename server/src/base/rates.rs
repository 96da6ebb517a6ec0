//! Rate limits. Those by address leave room for a classroom behind one.

use std::hash::Hash;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::time::Duration;

use governor::clock::{Clock, MonotonicClock};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use serde_json::json;

use crate::base::error::{Code, Error, Result};

pub struct Rates {
    pub requests: Rate<Network>,
    /// New guests and accounts.
    pub sign_ups: Rate<Network>,
    /// Reports, reviews, analyses and puzzle attempts.
    pub engine: Rate<Network>,
    /// By socket.
    pub messages: Rate<u64>,
    /// By player.
    pub chat: Rate<String>,
    /// Lobbies, searches for an opponent and games against the computer, by player.
    pub games: Rate<String>,
}

impl Rates {
    pub fn new(enabled: bool) -> Rates {
        Rates {
            requests: Rate::new(enabled, 3000, Duration::from_millis(5)),
            sign_ups: Rate::new(enabled, 150, Duration::from_secs(2)),
            engine: Rate::new(enabled, 200, Duration::from_millis(200)),
            messages: Rate::new(enabled, 200, Duration::from_millis(20)),
            chat: Rate::new(enabled, 10, Duration::from_secs(2)),
            games: Rate::new(enabled, 60, Duration::from_secs(1)),
        }
    }

    pub fn forget_idle(&self) {
        [&self.requests, &self.sign_ups, &self.engine].into_iter().for_each(Rate::forget_idle);
        [&self.chat, &self.games].into_iter().for_each(Rate::forget_idle);
        self.messages.forget_idle();
    }
}

/// An IPv4 address or an IPv6 /64, which is what one subscriber gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Network(IpAddr);

impl From<IpAddr> for Network {
    fn from(address: IpAddr) -> Self {
        Network(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

pub struct Rate<K: Hash + Eq + Clone>(Option<DefaultKeyedRateLimiter<K>>);

impl<K: Hash + Eq + Clone> Rate<K> {
    /// Allows `burst` at once, and then one for every `pause`.
    fn new(enabled: bool, burst: u32, pause: Duration) -> Self {
        let quota = Quota::with_period(pause).zip(NonZeroU32::new(burst)).filter(|_| enabled);
        Rate(quota.map(|(quota, burst)| RateLimiter::keyed(quota.allow_burst(burst))))
    }

    pub fn check(&self, key: &K) -> Result<()> {
        let Some(limiter) = &self.0 else { return Ok(()) };
        limiter
            .check_key(key)
            .map_err(|refusal| slow_down(refusal.wait_time_from(MonotonicClock.now())))
    }

    fn forget_idle(&self) {
        if let Some(limiter) = &self.0 {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

pub fn slow_down(wait: Duration) -> Error {
    Code::RateLimited.with(json!({"retry_after_s": wait.as_secs() + 1}))
}
