//! Finding other players, and how far one lets oneself be found.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{GameId, Player};

/// A player, as the caller sees them. One who is hidden, or blocked either way, is never online.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Contact {
    /// Who.
    pub player: Player,
    /// Whether they have a socket open.
    pub online: bool,
    /// Whether they are at the board of an unfinished game.
    pub playing: bool,
    /// That game, if anybody may watch it.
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
