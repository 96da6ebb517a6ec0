//! Requests for a game, with more than [`ClientMessage`](crate::ClientMessage) can hold.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Proposal, TimeControl};

/// A frame that [`ClientMessage`](crate::ClientMessage) reads too, but without its later fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum LobbyRequest {
    /// Answered by `lobby_created`.
    CreateLobby(Proposal),
    /// Answered by a `snapshot`.
    PlayComputer(ComputerGame),
    /// Answered by a `snapshot` once paired. While nobody fits, `seeking` comes first.
    QuickPair(QuickPair),
    /// Any other message.
    #[serde(other)]
    Unknown,
}

/// A game against the computer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct ComputerGame {
    /// How well it plays, from 1 to 6.
    pub level: u8,
    /// What the game will be like.
    #[serde(flatten)]
    pub proposal: Proposal,
}

impl ComputerGame {
    /// That game at that level.
    pub fn new(level: u8, proposal: Proposal) -> ComputerGame {
        ComputerGame { level, proposal }
    }
}

/// A wish for a duel in a fresh house, with whoever asks for the same `clock` and `rated`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct QuickPair {
    /// Null for no clock.
    #[serde(default)]
    pub clock: Option<TimeControl>,
    /// Whether it counts for ratings.
    #[serde(default)]
    pub rated: bool,
    /// Allows a head start. The duel has one if both players do.
    #[serde(default)]
    pub head_start: bool,
}
