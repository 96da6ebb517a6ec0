//! Stored chat, and stored offers of a rematch.

pub mod chat;
pub mod offers;
pub mod player_data;
