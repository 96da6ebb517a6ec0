//! What a match tells its players, beside the messages in [`ServerMessage`](crate::ServerMessage).

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::FullGame;

/// A frame that [`ServerMessage`](crate::ServerMessage) reads as `Unknown`, or without its later
/// fields.
///
/// ```
/// use catchme_protocol::{Action, MatchMessage};
///
/// let frame = r#"{"type": "actions", "game_id": "g", "actions": ["resign"]}"#;
/// let MatchMessage::Actions(allowed) = serde_json::from_str(frame)? else { panic!() };
/// assert_eq!(allowed.actions, [Action::Resign]);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum MatchMessage {
    /// A whole game, which the socket now follows. It replaces all that was known of it.
    Snapshot(Snapshot),
    /// Sent to a player after each snapshot, and whenever the list changes.
    Actions(Actions),
    /// Follows each snapshot of an unfinished game without a clock.
    Deadline(Deadline),
    /// A game of the reader's has begun, or its opponent has come to wait for them. Sent to sockets
    /// that were opened with `follow=asked`, and so do not follow it.
    GameReady(Summons),
    /// Any other message.
    #[serde(other)]
    Unknown,
}

/// A game as it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Snapshot {
    /// The game.
    #[schema(value_type = crate::Game)]
    pub game: Box<FullGame>,
    /// The game that the socket followed into this one, and no longer follows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub previous_game_id: Option<String>,
}

impl Snapshot {
    /// That game, reached from that one.
    pub fn new(game: FullGame, previous_game_id: Option<String>) -> Snapshot {
        Snapshot { game: Box::new(game), previous_game_id }
    }
}

/// How long the mover of a slow game has. Each move gives the next mover all of `days_per_move`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Deadline {
    /// The game.
    pub game_id: String,
    /// What each move may take.
    pub days_per_move: u8,
    /// The mover's time left when this was sent.
    pub left_ms: u64,
    /// With this much left, or less, the mover should be warned.
    pub warning_ms: u64,
}

impl Deadline {
    /// That much time in that game.
    pub fn new(game_id: impl Into<String>, days: u8, left_ms: u64, warning_ms: u64) -> Deadline {
        Deadline { game_id: game_id.into(), days_per_move: days, left_ms, warning_ms }
    }
}

/// A call to the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Summons {
    /// The game to `watch`.
    pub game_id: String,
    /// Whether it has a clock or is a tournament's, so that the opponent is waiting there now.
    pub timed: bool,
}

impl Summons {
    /// A call to that game.
    pub fn new(game_id: impl Into<String>, timed: bool) -> Summons {
        Summons { game_id: game_id.into(), timed }
    }
}

/// What the reader may do in a game now, apart from moving.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Actions {
    /// The game.
    pub game_id: String,
    /// Each is the `type` of the message to send.
    pub actions: Vec<Action>,
}

impl Actions {
    /// The `actions` that are open to a player of that game.
    pub fn new(game_id: impl Into<String>, actions: Vec<Action>) -> Actions {
        Actions { game_id: game_id.into(), actions }
    }
}

/// Something that a player can do about a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Call the game off, at no cost.
    Abort,
    /// Give up.
    Resign,
    /// Take the win against a mover who has stayed away.
    Claim,
    /// Ask for one's last move back.
    OfferTakeback,
    /// Give the opponent's last move back.
    AcceptTakeback,
    /// Offer a rematch, or accept the opponent's offer.
    Rematch,
    /// Decline the open offer, or withdraw one's own.
    Decline,
    /// Added by a later version.
    #[serde(other)]
    Unknown,
}
