//! Finding other players, and the settings that limit who can find and challenge a player.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{GameId, Player};

/// A player, as the caller sees them. A player who has chosen to be hidden is shown as offline. So
/// is one who has blocked the caller, or whom the caller has blocked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Contact {
    /// The player.
    pub player: Player,
    /// Whether they have a socket open.
    pub online: bool,
    /// Whether they are at the board of an unfinished game.
    pub playing: bool,
    /// The game that they are playing, unless it is private.
    #[schema(required)]
    pub game_id: Option<GameId>,
    /// Whether the caller follows them.
    pub followed: bool,
    /// Whether they take challenges from the caller.
    pub challengeable: bool,
}

/// Whose challenges a player takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Challengers {
    /// Anybody who is not blocked.
    #[default]
    Anybody,
    /// Only those whom the player follows.
    Followed,
}

/// A player's choices about being reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Settings {
    /// Whose challenges they take.
    pub challenges: Challengers,
    /// Leaves them out of search, and shows them as offline.
    pub hidden: bool,
}

/// A request to change some of one's [`Settings`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct SettingsChange {
    /// Stays as it is if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub challenges: Option<Challengers>,
    /// Stays as it is if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hidden: Option<bool>,
}
