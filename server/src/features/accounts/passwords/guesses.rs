//! Which passwords get checked: so few that guessing is slow, and never so few that a guesser keeps
//! the owner out.
//!
//! - Each address has its own allowance for an account, and so do the account's signed-in devices.
//! - Addresses that the account has not used also share one, which slows a guesser who has many.
//! - A password that is known to be wrong is no new guess, and uses up neither.
//! - A password that was refused unchecked and comes again has an allowance of its own. An owner
//!   sends the same password twice, while a guesser moves on to the next. This lets the owner in
//!   even from the guesser's address.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::PlayerId;
use quick_cache::sync::Cache;

use crate::base::allowance::Allowance;
use crate::base::client::{Client, Network};
use crate::base::error::{Code, Result};
use crate::base::lock::Lock;
use crate::base::rates::slow_down;
use crate::features::accounts::sql::Account;

const GUESSES: u32 = 5;
const PAUSE: Duration = Duration::from_secs(30);
/// These come back faster than one address can use them.
const STRANGERS_GUESSES: u32 = 15;
const STRANGERS_PAUSE: Duration = Duration::from_secs(20);
const REMEMBERED_ACCOUNTS: usize = 10_000;
const REMEMBERED_DIGESTS: usize = 100_000;

pub struct Guesses {
    /// Its key is random, and never leaves memory.
    digests: RandomState,
    accounts: Cache<PlayerId, Arc<Lock<Allowances>>>,
    passwords: Cache<Digest, Tried>,
    /// Each stands for a stored hash and an address at which its password was set or given.
    familiar: Cache<Digest, ()>,
}

pub type Digest = u64;

struct Allowances {
    lanes: Allowance<Lane>,
    strangers: Allowance<()>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Lane {
    SignedIn,
    Address(Network),
    SecondTry { is_familiar: bool },
    Repeat(Digest),
}

#[derive(Clone, Copy)]
enum Tried {
    Refused,
    Admitted(Lane),
    Wrong,
}

impl Guesses {
    pub fn new() -> Guesses {
        Guesses {
            digests: RandomState::new(),
            accounts: Cache::new(REMEMBERED_ACCOUNTS),
            passwords: Cache::new(REMEMBERED_DIGESTS),
            familiar: Cache::new(REMEMBERED_DIGESTS),
        }
    }

    /// What stands for `password` here, until the account's own is changed.
    pub fn digest(&self, account: &Account, password: &str) -> Digest {
        self.digests.hash_one((&account.password_hash, password))
    }

    /// Lets a password be checked, and counts it as wrong until it is found to be right.
    pub fn admit(&self, client: &Client, account: &Account, digest: Digest) -> Result<()> {
        self.refuse_if_wrong(account, digest)?;
        let allowances = self.allowances(account);
        let Allowances { lanes, strangers } = &mut *allowances.lock();
        lanes.forget_idle();
        let tried = self.passwords.get(&digest);
        if matches!(tried, Some(Tried::Admitted(_) | Tried::Wrong)) {
            return Ok(());
        }
        let is_signed_in = client.player.as_ref() == Some(&account.id);
        let address = self.digests.hash_one((&account.password_hash, client.network));
        let is_familiar = is_signed_in || self.familiar.get(&address).is_some();
        let mut lane = if is_signed_in { Lane::SignedIn } else { Lane::Address(client.network) };
        if lanes.check(&lane, 1).is_ok() && (is_familiar || strangers.check(&(), 1).is_ok()) {
            strangers.charge((), u32::from(!is_familiar));
        } else {
            lane = Lane::SecondTry { is_familiar };
            let wait = lanes.check(&lane, 1).err();
            if tried.is_none() || wait.is_some() {
                self.passwords.insert(digest, Tried::Refused);
                return Err(slow_down(wait.unwrap_or_default()));
            }
        }
        lanes.charge(lane, 1);
        self.passwords.insert(digest, Tried::Admitted(lane));
        Ok(())
    }

    /// Refuses a password that has been found wrong before. Only that password is slowed by it.
    pub fn refuse_if_wrong(&self, account: &Account, digest: Digest) -> Result<()> {
        if !matches!(self.passwords.get(&digest), Some(Tried::Wrong)) {
            return Ok(());
        }
        let allowances = self.allowances(account);
        let lanes = &mut allowances.lock().lanes;
        lanes.check(&Lane::Repeat(digest), 1).map_err(slow_down)?;
        lanes.charge(Lane::Repeat(digest), 1);
        Err(Code::WrongPassword.into())
    }

    pub fn note_wrong(&self, digest: Digest) {
        self.passwords.insert(digest, Tried::Wrong);
    }

    pub fn note_right(&self, network: Network, account: &Account, digest: Digest) {
        if let Some((_, Tried::Admitted(lane))) = self.passwords.remove(&digest) {
            self.allowances(account).lock().lanes.refund(lane, 1);
        }
        self.note_familiar(network, &account.password_hash);
    }

    pub fn note_familiar(&self, network: Network, password_hash: &str) {
        self.familiar.insert(self.digests.hash_one((password_hash, network)), ());
    }

    pub fn forgive(&self, account_id: &str) {
        self.accounts.remove(account_id);
    }

    fn allowances(&self, account: &Account) -> Arc<Lock<Allowances>> {
        let unspent = || {
            let lanes = Allowance::new(GUESSES, PAUSE);
            let strangers = Allowance::new(STRANGERS_GUESSES, STRANGERS_PAUSE);
            Ok::<_, std::convert::Infallible>(Arc::new(Lock::new(Allowances { lanes, strangers })))
        };
        let Ok(allowances) = self.accounts.get_or_insert_with(&account.id, unspent);
        allowances
    }
}
