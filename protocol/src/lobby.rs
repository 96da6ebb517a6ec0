//! Lobbies, and the terms of a game that has not started.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{HouseSize, Player, TimeControl};

/// The role that a host asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum RoleChoice {
    /// The host moves first.
    Gangster,
    /// The host moves second.
    Sheriff,
    /// Drawn when the game starts.
    #[default]
    Random,
}

/// What a game will be like.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Terms {
    /// The house. Give this or `fresh_house`; a rated duel needs neither.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub house_id: Option<String>,
    /// Asks for a newly generated house instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fresh_house: Option<HouseSize>,
    /// The host's role, in the first game if there are two.
    #[serde(default)]
    pub role: RoleChoice,
    /// Null for no clock.
    #[serde(default)]
    pub clock: Option<TimeControl>,
    /// Keeps the lobby and its game out of lists. The link is then the key.
    #[serde(default)]
    pub private: bool,
    /// Two games, with the roles swapped.
    #[serde(default)]
    pub duel: bool,
    /// A duel that counts for ratings, in a house drawn when it starts. For accounts only.
    #[serde(default)]
    pub rated: bool,
}

/// A seat waiting to be taken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Lobby {
    /// The game will have the same id.
    pub id: String,
    /// Who is waiting.
    pub host: Player,
    /// What they offer.
    #[serde(flatten)]
    pub terms: Terms,
    /// The name of the house, unless it is still to be generated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub house_name: Option<String>,
    /// When it was opened.
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
}

/// Why a lobby or a search for an opponent ended without a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Closure {
    /// Its owner called it off.
    Cancelled,
    /// Its owner started another timed game, or the operator removed it.
    Withdrawn,
    /// Nobody came in time.
    Expired,
    /// Added by a later version.
    #[serde(other)]
    Unknown,
}
