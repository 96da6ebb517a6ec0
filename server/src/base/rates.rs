//! Rate limits, and allowances of disk. Those by address leave room for a classroom behind one.

use std::hash::Hash;
use std::num::NonZeroU32;
use std::time::Duration;

use governor::clock::{Clock, MonotonicClock};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use serde_json::json;

use super::client::{Client, Network};
use super::error::{Code, Error, Result};
use super::ids::{PlayerId, SocketId};

const MIB: u32 = 1 << 20;
const DAY: Duration = Duration::from_hours(24);

pub struct Rates {
    pub requests: Rate<Network>,
    /// New guests and accounts.
    pub sign_ups: Rate<Network>,
    /// Reports, reviews, analyses, moves in puzzles and homework, and new tasks.
    pub engine: Rate<Network>,
    /// Pictures for link previews that have to be drawn.
    pub pictures: Rate<Network>,
    /// For players by name.
    pub searches: Rate<Network>,
    /// Reports of abuse.
    pub complaints: Rate<Network>,
    /// From one address to one person who does not follow their sender.
    pub challenges: Rate<(Network, PlayerId)>,
    /// Pushes of one player's challenges and rematch offers to another.
    pub invitations: Rate<(PlayerId, PlayerId)>,
    pub messages: Rate<SocketId>,
    pub chat: Rate<PlayerId>,
    /// Lobbies, searches for an opponent, games against the computer, rematches, and homework that
    /// is made, renamed or started.
    pub games: Rate<PlayerId>,
    /// Bytes of houses, chat and reviews that are stored.
    players_bytes: Rate<PlayerId>,
    networks_bytes: Rate<Network>,
}

impl Rates {
    pub fn new(enabled: bool) -> Rates {
        Rates {
            requests: Rate::new(enabled, 3000, Duration::from_millis(5)),
            sign_ups: Rate::new(enabled, 150, Duration::from_secs(2)),
            engine: Rate::new(enabled, 200, Duration::from_millis(200)),
            pictures: Rate::new(enabled, 100, Duration::from_millis(500)),
            searches: Rate::new(enabled, 300, Duration::from_millis(200)),
            complaints: Rate::new(enabled, 60, Duration::from_mins(1)),
            challenges: Rate::new(enabled, 40, Duration::from_mins(2)),
            invitations: Rate::new(enabled, 5, Duration::from_hours(1)),
            messages: Rate::new(enabled, 200, Duration::from_millis(20)),
            chat: Rate::new(enabled, 10, Duration::from_secs(2)),
            games: Rate::new(enabled, 60, Duration::from_secs(1)),
            players_bytes: Rate::new(enabled, 3 * MIB, DAY / (3 * MIB)),
            networks_bytes: Rate::new(enabled, 8 * MIB, DAY / (24 * MIB)),
        }
    }

    /// Counts `bytes` that are about to be stored against the client's allowances.
    pub fn spend_disk(&self, client: &Client, bytes: usize) -> Result<()> {
        let own = client.player.iter().try_for_each(|id| self.players_bytes.take(id, bytes));
        let spent = own.and_then(|()| self.networks_bytes.take(&client.network, bytes));
        spent.map_err(|wait| retry_after(Code::AllowanceSpent, wait))
    }

    pub fn forget_idle(&self) {
        [&self.requests, &self.sign_ups, &self.engine, &self.pictures, &self.searches]
            .into_iter()
            .for_each(Rate::forget_idle);
        self.networks_bytes.forget_idle();
        [&self.chat, &self.games, &self.players_bytes].into_iter().for_each(Rate::forget_idle);
        self.messages.forget_idle();
        self.complaints.forget_idle();
        self.challenges.forget_idle();
        self.invitations.forget_idle();
    }
}

pub struct Rate<K: Hash + Eq + Clone>(Option<DefaultKeyedRateLimiter<K>>);

impl<K: Hash + Eq + Clone> Rate<K> {
    /// Allows `burst` at once, and then one for every `pause`.
    pub fn new(enabled: bool, burst: u32, pause: Duration) -> Self {
        let quota = Quota::with_period(pause).zip(NonZeroU32::new(burst)).filter(|_| enabled);
        Rate(quota.map(|(quota, burst)| RateLimiter::keyed(quota.allow_burst(burst))))
    }

    pub fn check(&self, key: &K) -> Result<()> {
        self.take(key, 1).map_err(slow_down)
    }

    /// Takes all of `amount` or none of it. A refusal says how long to wait.
    fn take(&self, key: &K, amount: usize) -> Result<(), Duration> {
        let amount = NonZeroU32::new(amount.try_into().unwrap_or(u32::MAX));
        let Some((limiter, amount)) = self.0.as_ref().zip(amount) else { return Ok(()) };
        let taken = limiter.check_key_n(key, amount).map_err(|_| DAY)?;
        taken.map_err(|refusal| refusal.wait_time_from(MonotonicClock.now()))
    }

    pub fn forget_idle(&self) {
        if let Some(limiter) = &self.0 {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

pub fn slow_down(wait: Duration) -> Error {
    retry_after(Code::RateLimited, wait)
}

fn retry_after(code: Code, wait: Duration) -> Error {
    code.with(json!({"retry_after_s": wait.as_secs() + 1}))
}
