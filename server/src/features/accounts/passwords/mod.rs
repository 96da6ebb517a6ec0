//! Passwords: hashing, checking, and slowing down guesses at one name.

mod guesses;

use std::sync::Arc;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use serde_json::json;
use unicode_normalization::UnicodeNormalization;

use self::guesses::Guesses;
use super::sql;
use super::sql::Account;
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::base::pools::{Pool, Room, cores};
use crate::base::rates::Rates;
use crate::db::Db;

/// Each hash takes 19 MiB.
const MOST_THREADS: usize = 4;
/// A whole school signs in from one address, and has no tokens yet.
const ROOM: Room = Room { per_client: 256, per_network: 1024 };

pub struct Passwords {
    db: Arc<Db>,
    rates: Arc<Rates>,
    pool: Pool,
    throttled: bool,
    guesses: Arc<Guesses>,
}

impl Passwords {
    pub fn new(db: Arc<Db>, rates: Arc<Rates>, throttled: bool) -> Passwords {
        let pool = Pool::new(cores().min(MOST_THREADS), ROOM);
        Passwords { db, rates, pool, throttled, guesses: Arc::new(Guesses::new()) }
    }

    pub async fn hash(&self, client: &Client, password: String) -> Result<String> {
        let hash = self.pool.run(client, move || hash_now(&password)).await??;
        self.guesses.note_familiar(client.network, &hash);
        Ok(hash)
    }

    /// Accounts' names are public, so an unknown one need not take as long as a wrong password.
    pub async fn verify(&self, client: &Client, name: &str, password: String) -> Result<Account> {
        let account = sql::account(&self.db, name).await?.ok_or(Code::WrongPassword)?;
        let (password, network) = (normal(&password), client.network);
        let (guesses, digest) = (self.guesses.clone(), self.guesses.digest(&account, &password));
        if self.throttled {
            guesses.admit(client, &account, digest)?;
        }
        let turn = self.pool.turn(client).await?;
        if self.throttled {
            // Copies of one password that were sent together have all been admitted.
            guesses.refuse_if_wrong(&account, digest)?;
        }
        // The result is noted before the worker is free for the next copy.
        let check = move || {
            let hash = PasswordHash::new(&account.password_hash).map_err(Error::internal)?;
            if Argon2::default().verify_password(password.as_bytes(), &hash).is_err() {
                guesses.note_wrong(digest);
                return Err(Error::from(Code::WrongPassword));
            }
            guesses.note_right(network, &account, digest);
            Ok(account)
        };
        let account = turn.run(check).await??;
        // A right password usually leads to a new token.
        let owner = Client { network, player: Some(account.id.clone()) };
        self.rates.disk.charge(&owner, limits::ROW_BYTES);
        if account.banned { Err(Code::Banned.into()) } else { Ok(account) }
    }

    /// For a reset or a recovery, which should let its owner in at once.
    pub fn forgive(&self, account_id: &str) {
        self.guesses.forgive(account_id);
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
