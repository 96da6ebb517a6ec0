//! Unguessable ids, and tokens.

use sha2::{Digest, Sha256};
use uuid::Uuid;

/// 22 letters and digits, so that a link survives a double click and a chat app.
///
/// The first four count seconds, so that ids made together share pages of an index. The other 18
/// hold over 100 random bits.
pub fn fresh() -> String {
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

/// In base 62, the lowest first.
fn digits(number: u128) -> impl Iterator<Item = char> {
    const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    let rests = std::iter::successors(Some(number), |rest| Some(rest / 62));
    rests.map(|rest| char::from(DIGITS[(rest % 62) as usize]))
}

/// What is stored of a token. Tokens are random, so a fast hash without salt is enough.
pub type TokenHash = [u8; 32];

pub fn fresh_token() -> String {
    format!("catchme_{}{}", secret(), secret())
}

pub fn hash_token(token: &str) -> TokenHash {
    Sha256::digest(token).into()
}
