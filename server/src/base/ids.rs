//! The server's own ids, the making of new ids, and tokens. The ids on the wire are in `protocol`.

use std::borrow::Borrow;
use std::ops::Deref;
use std::sync::Arc;

use catchme_protocol::GameId;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use uuid::Uuid;

/// What sockets follow. A game's topic has the game's id. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Topic(Arc<str>);

impl Topic {
    /// The game whose topic this is.
    pub fn game_id(&self) -> GameId {
        GameId::from(&*self.0)
    }
}

impl From<&str> for Topic {
    fn from(id: &str) -> Self {
        Topic(id.into())
    }
}

impl Deref for Topic {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Topic {
    fn borrow(&self) -> &str {
        &self.0
    }
}

/// An open socket. No id is used twice while the server runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SocketId(pub u64);

/// A new unguessable id of 22 letters and digits. Having no punctuation, it is selected whole by a
/// double click, and a chat app does not cut it from a link.
///
/// The first four characters count seconds, so that ids made together share pages of an index. The
/// other 18 hold over 100 random bits.
pub fn new_id() -> String {
    let mut clock: Vec<char> = digits(jiff::Timestamp::now().as_second() as u128).take(4).collect();
    clock.reverse();
    clock.into_iter().chain(random().take(18)).collect()
}

/// 22 letters and digits with 122 random bits.
pub fn secret() -> String {
    random().take(22).collect()
}

fn random() -> impl Iterator<Item = char> {
    digits(Uuid::new_v4().as_u128())
}

/// The digits of `number` in base 62, the lowest first, and then zeros without end.
fn digits(number: u128) -> impl Iterator<Item = char> {
    const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    let rests = std::iter::successors(Some(number), |rest| Some(rest / 62));
    rests.map(|rest| char::from(DIGITS[(rest % 62) as usize]))
}

/// What is stored of a token. Tokens are random, so a fast hash without salt is enough.
pub type TokenHash = [u8; 32];

pub fn new_token() -> String {
    format!("catchme_{}{}", secret(), secret())
}

pub fn hash_token(token: &str) -> TokenHash {
    Sha256::digest(token).into()
}
