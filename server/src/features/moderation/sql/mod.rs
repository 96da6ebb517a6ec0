//! What moderators are told, what they look at, and what they do.
//!
//! Only the server and its own pages use the types here, so they are not in the protocol's crate. Most are
//! read from JSON that a query builds.

pub mod acts;
pub mod chat_lines;
pub mod dossiers;
pub mod log;
pub mod measures;
pub mod player_data;
pub mod reports;
pub mod status;
