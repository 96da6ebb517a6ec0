//! Passwords: hashing, checking, and slowing down guesses at one name.

use std::sync::Arc;
use std::time::{Duration, Instant};

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use quick_cache::sync::Cache;
use serde_json::json;
use unicode_normalization::UnicodeNormalization;

use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::base::ids::PlayerId;
use crate::base::workers::{Pool, Room, cores};
use crate::base::{limits, rates};
use crate::storage::{Account, Store};

const FREE_GUESSES: u32 = 5;
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
const REMEMBERED_ACCOUNTS: usize = 10_000;
/// Each hash takes 19 MiB.
const MOST_THREADS: usize = 4;
/// A whole class signs in from one address, and has no tokens yet.
const ROOM: Room = Room { per_client: 256, per_network: 256 };

pub struct Passwords {
    store: Arc<Store>,
    pool: Pool,
    throttled: bool,
    /// Each account's wrong passwords in a row, and the time of the last.
    misses: Arc<Cache<PlayerId, (u32, Instant)>>,
}

impl Passwords {
    pub fn new(store: Arc<Store>, throttled: bool) -> Passwords {
        let pool = Pool::new(cores().min(MOST_THREADS), ROOM);
        Passwords { store, pool, throttled, misses: Arc::new(Cache::new(REMEMBERED_ACCOUNTS)) }
    }

    pub async fn hash(&self, client: &Client, password: String) -> Result<String> {
        self.pool.run(client, move || hash_now(&password)).await?
    }

    /// Accounts' names are public, so an unknown one need not take as long as a wrong password.
    pub async fn verify(&self, client: &Client, name: &str, password: String) -> Result<Account> {
        let account = self.store.account(name).await?.ok_or(Code::WrongPassword)?;
        self.check_pause(&account.id)?;
        let turn = self.pool.turn(client).await?;
        // Again, since guesses that were sent together have all passed the first check.
        self.check_pause(&account.id)?;
        let misses = self.misses.clone();
        let account = turn.run(move || guess(&misses, account, &password)).await??;
        if account.banned { Err(Code::Banned.into()) } else { Ok(account) }
    }

    fn check_pause(&self, account_id: &str) -> Result<()> {
        let Some((misses, at)) = self.misses.get(account_id).filter(|_| self.throttled) else {
            return Ok(());
        };
        let Some(beyond) = misses.checked_sub(FREE_GUESSES) else { return Ok(()) };
        let pause = Duration::from_secs(2 << beyond.min(8)).min(LONGEST_PAUSE);
        pause.checked_sub(at.elapsed()).map_or(Ok(()), |wait| Err(rates::slow_down(wait)))
    }

    /// For a reset or a recovery, which should let its owner in at once.
    pub fn forgive(&self, account_id: &str) {
        self.misses.remove(account_id);
    }
}

/// Counts a miss before its worker is free for the next guess.
fn guess(
    misses: &Cache<PlayerId, (u32, Instant)>,
    account: Account,
    password: &str,
) -> Result<Account> {
    let hash = PasswordHash::new(&account.password_hash).map_err(Error::internal)?;
    if Argon2::default().verify_password(normal(password).as_bytes(), &hash).is_ok() {
        misses.remove(&account.id);
        return Ok(account);
    }
    let before = misses.get(&account.id).map_or(0, |(count, _)| count);
    misses.insert(account.id, (before + 1, Instant::now()));
    Err(Code::WrongPassword.into())
}

/// Keyboards differ in how they compose the same letter.
fn normal(password: &str) -> String {
    password.nfc().collect()
}

/// Blocks for tens of milliseconds.
pub fn hash_now(password: &str) -> Result<String> {
    let (least, most) = (limits::PASSWORD_CHARS.start(), limits::PASSWORD_CHARS.end());
    if !limits::PASSWORD_CHARS.contains(&password.chars().count()) {
        return Err(Code::BadPassword.with(json!({"least": least, "most": most})));
    }
    let hash = Argon2::default().hash_password(normal(password).as_bytes());
    Ok(hash.map_err(Error::internal)?.to_string())
}
