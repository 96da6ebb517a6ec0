//! A pause in service during which the socket stays open.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A frame that [`ServerMessage`](crate::ServerMessage) reads as `Unknown`. Only a site with several
/// machines sends these, and a client that ignores them still plays correctly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum PauseMessage {
    /// The server cannot be reached for now. The player's clock is not charged meanwhile.
    Paused,
    /// The server is back, and all that the socket watches has been sent afresh. After a very short
    /// break, this comes without `paused`.
    Resumed,
    /// Any other message.
    #[serde(other)]
    Unknown,
}
