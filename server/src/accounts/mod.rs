//! Guests and accounts.

pub mod passwords;
