//! Unguessable ids, and tokens.

use sha2::{Digest, Sha256};
use uuid::Uuid;

/// A random UUID as 22 letters and digits, so that a link survives a double click and a chat app.
pub fn fresh() -> String {
    const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    let rests = std::iter::successors(Some(Uuid::new_v4().as_u128()), |rest| Some(rest / 62));
    rests.take(22).map(|rest| char::from(DIGITS[(rest % 62) as usize])).collect()
}

/// What is stored of a token. Tokens are random, so a fast hash without salt is enough.
pub type TokenHash = [u8; 32];

pub fn fresh_token() -> String {
    format!("catchme_{}{}", fresh(), fresh())
}

pub fn hash_token(token: &str) -> TokenHash {
    Sha256::digest(token).into()
}
