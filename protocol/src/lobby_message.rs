//! What those who wait for a game are told, beside the messages in
//! [`ServerMessage`](crate::ServerMessage).

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A frame that [`ServerMessage`](crate::ServerMessage) reads as `Unknown`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum LobbyMessage {
    /// The reader's game starts once a fresh house has been generated for it.
    WaitingForHouse(HouseQueue),
    /// Any other message.
    #[serde(other)]
    Unknown,
}

/// The queue for fresh houses, as somebody found it on joining.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct HouseQueue {
    /// How many others were already waiting for one.
    pub ahead: u32,
}

impl HouseQueue {
    /// A queue with that many waiting.
    pub fn new(ahead: u32) -> HouseQueue {
        HouseQueue { ahead }
    }
}
