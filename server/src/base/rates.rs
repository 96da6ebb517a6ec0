//! Rate limits, and allowances of disk. The limits on an address leave room for a whole school
//! behind it.

use std::hash::Hash;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::PlayerId;
use governor::clock::{Clock, MonotonicClock};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use serde_json::json;

use super::client::{Client, Network};
use super::disk::{Budget, DiskAllowance};
use super::error::{Code, Error, Result};
use super::ids::SocketId;
use super::limits;

/// Every rate limit of the server. `docs/limits.md` states the figures.
pub struct Rates {
    /// All HTTP requests.
    pub requests: Rate<Network>,
    /// The HTTP requests of one device. A device is known by a digest of its token and cookies.
    pub senders: Rate<(Network, u64)>,
    pub sign_ups: SignUps,
    /// Reports, reviews, analyses, moves in puzzles and homework, and new tasks. This only counts
    /// the requests. The time that they take is shared out by the pools.
    pub engine: ClientRate,
    /// Pictures for link previews that have to be drawn.
    pub pictures: Rate<Network>,
    /// Searches for players by name.
    pub searches: ClientRate,
    /// New studies, and changes to them. A browser saves about once a second while its reader types.
    pub study_saves: ClientRate,
    /// Reports of abuse.
    pub abuse_reports: Rate<Network>,
    /// Challenges from one address to one player, unless that player follows the challenger.
    pub challenges: Rate<(Network, PlayerId)>,
    /// Pushes of one player's challenges and rematch offers to another.
    pub invitations: Rate<(PlayerId, PlayerId)>,
    /// All messages on a socket.
    pub messages: Rate<SocketId>,
    pub chat: Rate<PlayerId>,
    /// What a player does that stores something or calls on somebody else: lobbies, searches for an
    /// opponent, games against the computer, rematches, new names, tournaments, and homework that
    /// is made, renamed or started.
    pub actions: Rate<PlayerId>,
    /// The allowance for all that is stored, except houses, reviews and studies. Those are large,
    /// so they have allowances of their own. Otherwise one pupil's uploads could stop a school from
    /// playing.
    pub disk: Arc<DiskAllowance>,
    pub disk_for_houses: DiskAllowance,
    pub disk_for_reviews: DiskAllowance,
    pub disk_for_studies: DiskAllowance,
}

impl Rates {
    pub fn new(enabled: bool) -> Rates {
        let player = Budget { at_once: 4, daily: 12 };
        let network = Budget { at_once: 32, daily: 144 };
        let disk = Arc::new(DiskAllowance::new(enabled, player, network));
        let disk_for_files = || {
            DiskAllowance::new(
                enabled,
                Budget { at_once: 3, daily: 3 },
                Budget { at_once: 8, daily: 24 },
            )
        };
        Rates {
            requests: Rate::new(enabled, 6000, Duration::from_micros(2500)),
            senders: Rate::new(enabled, 3000, Duration::from_millis(5)),
            sign_ups: SignUps {
                rate: Rate::new(enabled, 500, Duration::from_secs(2)),
                disk: disk.clone(),
            },
            engine: ClientRate {
                players: Rate::new(enabled, 200, Duration::from_millis(200)),
                networks: Rate::new(enabled, 1500, Duration::from_millis(10)),
            },
            pictures: Rate::new(enabled, 100, Duration::from_millis(500)),
            searches: ClientRate {
                players: Rate::new(enabled, 300, Duration::from_millis(200)),
                networks: Rate::new(enabled, 1000, Duration::from_millis(40)),
            },
            study_saves: ClientRate {
                players: Rate::new(enabled, 300, Duration::from_millis(250)),
                networks: Rate::new(enabled, 3000, Duration::from_millis(8)),
            },
            abuse_reports: Rate::new(enabled, 200, Duration::from_mins(1)),
            challenges: Rate::new(enabled, 40, Duration::from_mins(2)),
            invitations: Rate::new(enabled, 5, Duration::from_hours(1)),
            messages: Rate::new(enabled, 200, Duration::from_millis(20)),
            chat: Rate::new(enabled, 10, Duration::from_secs(2)),
            actions: Rate::new(enabled, 60, Duration::from_secs(1)),
            disk,
            disk_for_houses: disk_for_files(),
            disk_for_reviews: disk_for_files(),
            // An address has room for two classes that each copy the largest study.
            disk_for_studies: DiskAllowance::new(
                enabled,
                Budget { at_once: 3, daily: 3 },
                Budget { at_once: 16, daily: 48 },
            ),
        }
    }

    pub fn forget_idle(&self) {
        for rate in [&self.requests, &self.sign_ups.rate, &self.pictures, &self.abuse_reports] {
            rate.forget_idle();
        }
        for rate in [&self.engine, &self.searches, &self.study_saves] {
            rate.players.forget_idle();
            rate.networks.forget_idle();
        }
        for disk in
            [&*self.disk, &self.disk_for_houses, &self.disk_for_reviews, &self.disk_for_studies]
        {
            disk.forget_idle();
        }
        self.senders.forget_idle();
        self.chat.forget_idle();
        self.actions.forget_idle();
        self.messages.forget_idle();
        self.challenges.forget_idle();
        self.invitations.forget_idle();
    }
}

/// New guests and accounts.
pub struct SignUps {
    rate: Rate<Network>,
    disk: Arc<DiskAllowance>,
}

impl SignUps {
    /// Counts a new player and the disk that they take, or refuses them.
    pub fn check(&self, network: &Network) -> Result<()> {
        self.rate.check(network)?;
        self.disk.spend(&Client { network: *network, player: None }, limits::PLAYER_BYTES)
    }
}

/// A rate for each player, within a wider one for their address. A request that the player's own
/// rate refuses is not counted against the address.
pub struct ClientRate {
    players: Rate<PlayerId>,
    /// An address's players, and those there who have no token, are counted apart.
    networks: Rate<(Network, bool)>,
}

impl ClientRate {
    pub fn check(&self, client: &Client) -> Result<()> {
        if let Some(player) = &client.player {
            self.players.check(player)?;
        }
        self.networks.check(&(client.network, client.player.is_some()))
    }
}

/// A rate limit for each key. It is `None` on a server without rate limits.
pub struct Rate<K: Hash + Eq + Clone>(Option<DefaultKeyedRateLimiter<K>>);

impl<K: Hash + Eq + Clone> Rate<K> {
    /// Allows `burst` at once, and then one for every `pause`.
    pub fn new(enabled: bool, burst: u32, pause: Duration) -> Self {
        let quota = Quota::with_period(pause).zip(NonZeroU32::new(burst)).filter(|_| enabled);
        Rate(quota.map(|(quota, burst)| RateLimiter::keyed(quota.allow_burst(burst))))
    }

    pub fn check(&self, key: &K) -> Result<()> {
        let Some(limiter) = &self.0 else { return Ok(()) };
        let checked = limiter.check_key(key);
        checked.map_err(|refusal| slow_down(refusal.wait_time_from(MonotonicClock.now())))
    }

    pub fn forget_idle(&self) {
        if let Some(limiter) = &self.0 {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

/// The refusal `rate_limited`, which tells the client to try again after `wait`.
pub fn slow_down(wait: Duration) -> Error {
    retry_after(Code::RateLimited, wait)
}

pub(super) fn retry_after(code: Code, wait: Duration) -> Error {
    code.with(json!({"retry_after_s": wait.as_secs() + 1}))
}
