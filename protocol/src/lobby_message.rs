//! What those who wait for a game are told, beside the messages in
//! [`ServerMessage`](crate::ServerMessage).

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{FullGame, OpenLobby};

/// A frame that [`ServerMessage`](crate::ServerMessage) reads as `Unknown`, or without its later
/// fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum LobbyMessage {
    /// The reader's game starts once a fresh house has been generated for it.
    WaitingForHouse(HouseQueue),
    /// The public lobbies and live games, at most once a second.
    Lobbies(LobbyLists),
    /// To those who watch the lobbies: after the first lists, and whenever it changes.
    Online(Online),
    /// One of the reader's lobbies, or a challenge to them, has gone without a game.
    LobbyClosed(ClosedLobby),
    /// Any other message.
    #[serde(other)]
    Unknown,
}

/// A lobby that has gone without a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct ClosedLobby {
    /// The lobby.
    pub lobby_id: String,
    /// Why.
    pub reason: LobbyEnd,
}

impl ClosedLobby {
    /// That lobby, closed for that reason.
    pub fn new(lobby_id: impl Into<String>, reason: LobbyEnd) -> ClosedLobby {
        ClosedLobby { lobby_id: lobby_id.into(), reason }
    }
}

/// Why a lobby ended without a game: a [`Closure`](crate::Closure), or a later reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LobbyEnd {
    /// Its host called it off.
    Cancelled,
    /// Its host started another timed game, or one of its players or its house was removed or blocked.
    Withdrawn,
    /// Nobody came in time.
    Expired,
    /// The player who was challenged said no.
    Declined,
    /// Added by a later version.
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

/// What can be joined, and what can be watched.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct LobbyLists {
    /// The newest public lobbies.
    pub lobbies: Vec<OpenLobby>,
    /// Public games: those being played, people's first, and then abandoned ones.
    #[schema(value_type = Vec<crate::Game>)]
    pub live: Vec<FullGame>,
}

impl LobbyLists {
    /// Those two lists.
    pub fn new(lobbies: Vec<OpenLobby>, live: Vec<FullGame>) -> LobbyLists {
        LobbyLists { lobbies, live }
    }
}

/// Who is connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Online {
    /// Players other than bots, and one for each address that has a socket without a token.
    pub people: u32,
}

impl Online {
    /// That many people.
    pub fn new(people: u32) -> Online {
        Online { people }
    }
}
