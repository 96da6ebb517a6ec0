//! Passwords: hashing, checking, and slowing down guesses at one name.

use std::sync::Arc;
use std::time::{Duration, Instant};

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use quick_cache::sync::Cache;
use serde_json::json;
use unicode_normalization::UnicodeNormalization;

use crate::app::App;
use crate::base::error::{Code, Error, Result};
use crate::base::names::Name;
use crate::base::{limits, rates};

const FREE_GUESSES: u32 = 5;
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
const REMEMBERED_ACCOUNTS: usize = 10_000;

/// Each account's wrong passwords in a row, and the time of the last.
pub struct Passwords {
    throttled: bool,
    misses: Cache<String, (u32, Instant)>,
}

impl Passwords {
    pub fn new(throttled: bool) -> Passwords {
        Passwords { throttled, misses: Cache::new(REMEMBERED_ACCOUNTS) }
    }

    fn check_pause(&self, account_id: &str) -> Result<()> {
        let Some((misses, at)) = self.misses.get(account_id).filter(|_| self.throttled) else {
            return Ok(());
        };
        let Some(beyond) = misses.checked_sub(FREE_GUESSES) else { return Ok(()) };
        let pause = Duration::from_secs(2 << beyond.min(8)).min(LONGEST_PAUSE);
        pause.checked_sub(at.elapsed()).map_or(Ok(()), |wait| Err(rates::slow_down(wait)))
    }

    fn guess(&self, account_id: &str, password: &str, hash: &str) -> Result<()> {
        // Again, since guesses that were sent together have all passed the first check.
        self.check_pause(account_id)?;
        let hash = PasswordHash::new(hash).map_err(Error::internal)?;
        if Argon2::default().verify_password(normal(password).as_bytes(), &hash).is_ok() {
            self.misses.remove(account_id);
            return Ok(());
        }
        let misses = self.misses.get(account_id).map_or(0, |(misses, _)| misses);
        self.misses.insert(account_id.to_owned(), (misses + 1, Instant::now()));
        Err(Code::WrongPassword.into())
    }

    /// For an operator's reset, which should let its owner in at once.
    pub fn forgive(&self, account_id: &str) {
        self.misses.remove(account_id);
    }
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

pub async fn hash(app: &App, password: String) -> Result<String> {
    app.crews.passwords.run(move || hash_now(&password)).await?
}

/// An account whose password has just been given.
pub struct Verified {
    pub id: String,
    /// Lets storage refuse a sign-in that a change of password has overtaken.
    pub hash: String,
}

/// Accounts' names are public, so an unknown one need not take as long as a wrong password.
pub async fn verify(app: &Arc<App>, name: &str, password: String) -> Result<Verified> {
    let name = Name::new(name).map_err(|_| Code::WrongPassword)?;
    let (id, hash, banned) = app.store.account(&name).await?.ok_or(Code::WrongPassword)?;
    app.passwords.check_pause(&id)?;
    let shared = app.clone();
    let guess =
        move || shared.passwords.guess(&id, &password, &hash).map(|()| Verified { id, hash });
    let account = app.crews.passwords.run(guess).await??;
    if banned { Err(Code::Banned.into()) } else { Ok(account) }
}
