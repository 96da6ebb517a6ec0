//! How many bytes each player, and each address, may have stored.

use std::time::Duration;

use catchme_protocol::PlayerId;
use quick_cache::sync::Cache;

use super::allowance::Allowance;
use super::client::{Client, Network};
use super::error::{Code, Result};
use super::lock::Lock;
use super::rates::retry_after;

const MIB: u32 = 1 << 20;
const DAY: Duration = Duration::from_hours(24);
const REMEMBERED_PLAYERS: usize = 100_000;

/// How many MiB may be stored at once, and how many come back each day.
pub struct Budget {
    pub at_once: u32,
    pub daily: u32,
}

/// An allowance of disk for each player, within a wider one for each address.
pub struct DiskAllowance {
    enabled: bool,
    players: Lock<Allowance<PlayerId>>,
    networks: Lock<Allowance<Network>>,
    /// The address from which each player last asked to store something. It is charged for their
    /// games.
    addresses: Cache<PlayerId, Network>,
}

impl Budget {
    fn allowance<K: std::hash::Hash + Eq>(&self) -> Lock<Allowance<K>> {
        Lock::new(Allowance::new(self.at_once * MIB, DAY / (self.daily * MIB)))
    }
}

impl DiskAllowance {
    pub fn new(enabled: bool, player: Budget, network: Budget) -> DiskAllowance {
        DiskAllowance {
            enabled,
            players: player.allowance(),
            networks: network.allowance(),
            addresses: Cache::new(REMEMBERED_PLAYERS),
        }
    }

    /// Refuses with `allowance_spent` unless both the player and their address have `bytes` left.
    pub fn check(&self, client: &Client, bytes: usize) -> Result<()> {
        if !self.enabled {
            return Ok(());
        }
        let refusal = |wait| retry_after(Code::AllowanceSpent, wait);
        if let Some(player) = &client.player {
            self.addresses.insert(player.clone(), client.network);
            self.players.lock().check(player, units(bytes)).map_err(refusal)?;
        }
        self.networks.lock().check(&client.network, units(bytes)).map_err(refusal)
    }

    /// Counts `bytes` that are about to be stored, or refuses them.
    pub fn spend(&self, client: &Client, bytes: usize) -> Result<()> {
        self.check(client, bytes)?;
        self.charge(client, bytes);
        Ok(())
    }

    /// Counts `bytes` even if they are more than is left. The client's later requests are then
    /// refused until the debt has been paid off by time.
    pub fn charge(&self, client: &Client, bytes: usize) {
        self.charge_to(client.player.as_ref(), Some(client.network), bytes);
    }

    /// Like [`DiskAllowance::charge`], for work that has no request to tell the player's address.
    pub fn charge_player(&self, player: &PlayerId, bytes: usize) {
        self.charge_to(Some(player), self.addresses.get(player), bytes);
    }

    /// Whether the player, or their address, is in debt by a whole allowance.
    pub fn is_overdrawn(&self, player: &PlayerId) -> bool {
        let network = self.addresses.get(player);
        self.players.lock().is_overdrawn(player)
            || network.is_some_and(|network| self.networks.lock().is_overdrawn(&network))
    }

    pub fn forget_idle(&self) {
        self.players.lock().forget_idle();
        self.networks.lock().forget_idle();
    }

    /// Once a player is in debt, their address is no longer charged for them. Otherwise one pupil
    /// could use up the school's allowance.
    fn charge_to(&self, player: Option<&PlayerId>, mut network: Option<Network>, bytes: usize) {
        if !self.enabled {
            return;
        }
        if let Some(player) = player {
            let mut players = self.players.lock();
            let is_in_debt = players.check(player, 0).is_err();
            if is_in_debt {
                network = None;
            }
            players.charge(player.clone(), units(bytes));
        }
        if let Some(network) = network {
            self.networks.lock().charge(network, units(bytes));
        }
    }
}

fn units(bytes: usize) -> u32 {
    bytes.try_into().unwrap_or(u32::MAX)
}
