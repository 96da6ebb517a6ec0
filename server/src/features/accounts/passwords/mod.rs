//! Passwords: hashing them, checking them, and slowing down guesses.

mod guesses;

use std::sync::Arc;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use catchme_protocol::PlayerId;
use serde_json::json;
use unicode_normalization::UnicodeNormalization;

use self::guesses::Guesses;
use super::sql::{self, Account};
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::base::pools::{Pool, QueueLimits, cores};
use crate::base::rates::Rates;
use crate::base::{ids, limits};
use crate::db::Db;

/// Each hash takes 19 MiB of memory while it is worked out, so few are worked out at once.
const MOST_THREADS: usize = 4;
/// The queue is long because a whole school signs in from one address. Having no tokens yet, its pupils
/// count as one client.
const QUEUE_LIMITS: QueueLimits = QueueLimits { per_client: 256, per_network: 1024 };

pub struct Passwords {
    db: Arc<Db>,
    rates: Arc<Rates>,
    pool: Pool,
    /// False if the operator has switched rate limits off.
    limits_guesses: bool,
    guesses: Arc<Guesses>,
}

impl Passwords {
    pub fn new(db: Arc<Db>, rates: Arc<Rates>, limits_guesses: bool) -> Passwords {
        let pool = Pool::new(cores().min(MOST_THREADS), QUEUE_LIMITS);
        Passwords { db, rates, pool, limits_guesses, guesses: Arc::new(Guesses::new()) }
    }

    /// Hashes a password that the client is setting. One that is too short or too long is refused.
    pub async fn hash(&self, client: &Client, password: String) -> Result<String> {
        let hash = self.pool.run(client, move || hash_blocking(&password)).await??;
        self.guesses.note_familiar(client.network, &hash);
        Ok(hash)
    }

    /// Returns the account called `name`, if this is its password and it is not banned.
    pub async fn verify(&self, client: &Client, name: &str, password: String) -> Result<Account> {
        // Accounts' names are public, so an unknown name need not take as long as a wrong password.
        let account = sql::find_account(&self.db, name).await?.ok_or(Code::WrongPassword)?;
        let password = normalise(&password);
        let digest = self.guesses.digest(&account, &password);
        if self.limits_guesses {
            self.guesses.admit(client, &account, digest)?;
        }
        let turn = self.pool.turn(client).await?;
        if self.limits_guesses {
            // Copies of one password that were sent together have all been admitted. If an earlier copy
            // has turned out to be wrong meanwhile, this one need not be hashed.
            self.guesses.refuse_if_known_wrong(&account, digest)?;
        }

        let guesses = self.guesses.clone();
        let network = client.network;
        // The job notes the result itself, so that it is known before the thread takes the next copy.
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

        // A right password usually leads to a new token, which takes room on the disk.
        let owner = Client { network, player: Some(account.id.clone()) };
        self.rates.disk.charge(&owner, limits::ROW_BYTES);
        if account.is_banned {
            return Err(Code::Banned.into());
        }
        Ok(account)
    }

    pub fn forget_wrong_guesses(&self, account: &PlayerId) {
        self.guesses.restore_allowances(account);
    }
}

/// A password that the server has made up, for a moderator or the operator to pass on.
pub struct RandomPassword {
    pub text: String,
    pub hash: String,
}

pub async fn random_password() -> Result<RandomPassword> {
    let hashing = tokio::task::spawn_blocking(|| {
        let text = ids::secret();
        let hash = hash_blocking(&text)?;
        Ok(RandomPassword { text, hash })
    });
    hashing.await.map_err(Error::internal)?
}

/// Keyboards differ in how they compose the same letter: "й" can be one character or two.
fn normalise(password: &str) -> String {
    password.nfc().collect()
}

/// Blocks the thread for tens of milliseconds.
fn hash_blocking(password: &str) -> Result<String> {
    let lengths = limits::PASSWORD_CHARS;
    if !lengths.contains(&password.chars().count()) {
        return Err(
            Code::BadPassword.with(json!({"least": lengths.start(), "most": lengths.end()}))
        );
    }
    let hash = Argon2::default().hash_password(normalise(password).as_bytes());
    Ok(hash.map_err(Error::internal)?.to_string())
}
