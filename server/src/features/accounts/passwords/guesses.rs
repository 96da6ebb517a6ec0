//! Decides which attempts at an account's password get checked. Guessing must be slow, but a guesser must
//! never keep the account's owner out.
//!
//! - Each address has its own allowance of guesses at an account. The account's signed-in devices share
//!   another.
//! - Addresses that are strange to the account also share an allowance, which slows down a guesser who has
//!   many addresses.
//! - A password that is known to be wrong is not a new guess, and uses up none of those allowances.
//! - A password that was refused unchecked, and is sent again, has an allowance of its own. An owner sends
//!   the same password twice, while a guesser moves on to the next. This lets the owner in even from the
//!   guesser's address.

use std::convert::Infallible;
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

/// Each [`Source`] may guess 5 times at once, and then once in 30 seconds.
const GUESSES: u32 = 5;
const PAUSE: Duration = Duration::from_secs(30);
/// The allowance that strange addresses share. It refills faster than one address may guess, so a single
/// guesser cannot use it up.
const STRANGERS_GUESSES: u32 = 15;
const STRANGERS_PAUSE: Duration = Duration::from_secs(20);
const REMEMBERED_ACCOUNTS: usize = 10_000;
const REMEMBERED_DIGESTS: usize = 100_000;

pub struct Guesses {
    /// Makes the digests. Its key is random, and never leaves memory.
    hasher: RandomState,
    allowances: Cache<PlayerId, Arc<Lock<Allowances>>>,
    /// What became of each password that has been tried lately.
    attempts: Cache<Digest, Attempt>,
    /// The addresses at which an account's present password has been set, or given correctly.
    familiar_addresses: Cache<Digest, ()>,
}

/// Stands for a password or an address, together with an account's stored hash. So no password is kept in
/// memory, and all that is known here lapses when the account's password changes.
pub type Digest = u64;

/// What is left of the guesses at one account.
struct Allowances {
    by_source: Allowance<Source>,
    strangers: Allowance<()>,
}

/// Whose allowance a guess uses up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    /// The devices that are signed in to the account.
    SignedIn,
    Address(Network),
    /// The passwords that are sent again after being refused unchecked.
    SecondTry {
        is_familiar: bool,
    },
    /// One password that is known to be wrong.
    KnownWrong(Digest),
}

#[derive(Clone, Copy)]
enum Attempt {
    /// The password was not checked, because an allowance was used up.
    Refused,
    /// The password is being checked, and this source has paid for it.
    Admitted(Source),
    Wrong,
}

impl Guesses {
    pub fn new() -> Guesses {
        Guesses {
            hasher: RandomState::new(),
            allowances: Cache::new(REMEMBERED_ACCOUNTS),
            attempts: Cache::new(REMEMBERED_DIGESTS),
            familiar_addresses: Cache::new(REMEMBERED_DIGESTS),
        }
    }

    pub fn digest(&self, account: &Account, password: &str) -> Digest {
        self.hasher.hash_one((&account.password_hash, password))
    }

    fn address_digest(&self, password_hash: &str, network: Network) -> Digest {
        self.hasher.hash_one((password_hash, network))
    }

    /// Lets a password be checked, or refuses it. It counts as a guess until it is found to be right.
    pub fn admit(&self, client: &Client, account: &Account, digest: Digest) -> Result<()> {
        self.refuse_if_known_wrong(account, digest)?;
        let allowances = self.allowances_of(account);
        let Allowances { by_source, strangers } = &mut *allowances.lock();
        by_source.forget_idle();
        let was_refused_before = match self.attempts.get(&digest) {
            // A copy of this password has been paid for already.
            Some(Attempt::Admitted(_) | Attempt::Wrong) => return Ok(()),
            Some(Attempt::Refused) => true,
            None => false,
        };

        let is_signed_in = client.player.as_ref() == Some(&account.id);
        let address = self.address_digest(&account.password_hash, client.network);
        let is_familiar = is_signed_in || self.familiar_addresses.get(&address).is_some();
        let mut source =
            if is_signed_in { Source::SignedIn } else { Source::Address(client.network) };
        let has_guess_left =
            by_source.check(&source, 1).is_ok() && (is_familiar || strangers.check(&(), 1).is_ok());

        if !has_guess_left {
            source = Source::SecondTry { is_familiar };
            let wait = by_source.check(&source, 1).err();
            if !was_refused_before || wait.is_some() {
                self.attempts.insert(digest, Attempt::Refused);
                return Err(slow_down(wait.unwrap_or_default()));
            }
        } else if !is_familiar {
            strangers.charge((), 1);
        }
        by_source.charge(source, 1);
        self.attempts.insert(digest, Attempt::Admitted(source));
        Ok(())
    }

    /// Refuses a password that has been found wrong before. Repeating it slows down only that password.
    pub fn refuse_if_known_wrong(&self, account: &Account, digest: Digest) -> Result<()> {
        if !matches!(self.attempts.get(&digest), Some(Attempt::Wrong)) {
            return Ok(());
        }
        let allowances = self.allowances_of(account);
        let by_source = &mut allowances.lock().by_source;
        by_source.check(&Source::KnownWrong(digest), 1).map_err(slow_down)?;
        by_source.charge(Source::KnownWrong(digest), 1);
        Err(Code::WrongPassword.into())
    }

    pub fn note_wrong(&self, digest: Digest) {
        self.attempts.insert(digest, Attempt::Wrong);
    }

    /// A right password was no guess, so its source gets back what it paid.
    pub fn note_right(&self, network: Network, account: &Account, digest: Digest) {
        if let Some((_, Attempt::Admitted(source))) = self.attempts.remove(&digest) {
            self.allowances_of(account).lock().by_source.refund(source, 1);
        }
        self.note_familiar(network, &account.password_hash);
    }

    /// Notes that somebody at this address knows the password that has this hash.
    pub fn note_familiar(&self, network: Network, password_hash: &str) {
        self.familiar_addresses.insert(self.address_digest(password_hash, network), ());
    }

    /// Gives everybody their full allowance for the account again.
    pub fn restore_allowances(&self, account: &PlayerId) {
        self.allowances.remove(account);
    }

    fn allowances_of(&self, account: &Account) -> Arc<Lock<Allowances>> {
        let unspent = || {
            let by_source = Allowance::new(GUESSES, PAUSE);
            let strangers = Allowance::new(STRANGERS_GUESSES, STRANGERS_PAUSE);
            Ok::<_, Infallible>(Arc::new(Lock::new(Allowances { by_source, strangers })))
        };
        let Ok(allowances) = self.allowances.get_or_insert_with(&account.id, unspent);
        allowances
    }
}
