//! Lobbies, and the terms of a game that has not started.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::openapi::{AllOf, Object, Ref, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::{Game, GameId, HouseId, HouseSize, Player, PlayerId, TimeControl, WallId};

/// The days for each move that a game without a clock can allow.
pub const DAYS_PER_MOVE: &[u8] = &[1, 3, 7, 14];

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
    pub house_id: Option<HouseId>,
    /// Asks for a newly generated house instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fresh_house: Option<HouseSize>,
    /// The host's role, in the first game if there are two.
    #[serde(default)]
    pub role: RoleChoice,
    /// Null for no clock.
    #[serde(default)]
    pub clock: Option<TimeControl>,
    /// Keeps the lobby out of lists, so that only somebody with its link can find it. The game is
    /// kept out of lists too, unless `private_game` is false.
    #[serde(default)]
    pub private: bool,
    /// Two games, with the roles swapped.
    #[serde(default)]
    pub duel: bool,
    /// A duel that counts for ratings, in a house drawn when it starts. For accounts only.
    #[serde(default)]
    pub rated: bool,
    /// Whether only those with its link can watch the game. If left out, it is the same as `private`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub private_game: Option<bool>,
    /// Makes the lobby a challenge: a private lobby that only this player can take or decline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opponent_id: Option<PlayerId>,
    /// Without a clock, the days for each move: 1, 3, 7 or 14. If left out, it is 14.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub days_per_move: Option<u8>,
    /// Starts the game some moves in, from an even position that the server deals.
    #[serde(default)]
    pub head_start: bool,
    /// Starts the game after these moves instead. It needs a `house_id`, and cannot be rated.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub opening: Vec<WallId>,
    /// For a public lobby: if somebody's open lobby offers this very game, takes that one instead.
    /// The answer is then a `snapshot`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub or_join: bool,
}

impl Terms {
    /// Whether the game, and any that follows it, stays out of lists.
    ///
    /// ```
    /// use catchme_protocol::Terms;
    ///
    /// let mut invitation = Terms { private: true, ..Terms::default() };
    /// assert!(invitation.is_game_private());
    /// invitation.private_game = Some(false);
    /// assert!(!invitation.is_game_private());
    /// ```
    pub fn is_game_private(&self) -> bool {
        self.private_game.unwrap_or(self.private || self.opponent_id.is_some())
    }
}

/// An offer of a game, waiting for an opponent to take it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Lobby {
    /// The game will have the same id.
    pub id: GameId,
    /// Who is waiting.
    pub host: Player,
    /// What the host offers. The server has filled in what they left out, such as `private_game`.
    #[serde(flatten)]
    #[schema(schema_with = filled_in_terms)]
    pub terms: Terms,
    /// The name of the house, unless it is still to be generated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub house_name: Option<String>,
    /// In a challenge, the player whom `opponent_id` names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opponent: Option<Player>,
    /// When the lobby was opened.
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
    /// When a private lobby closes, unless it has been taken.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = DateTime)]
    pub expires_at: Option<Timestamp>,
}

/// The schema of a lobby's [`Terms`]. A request may leave `private_game` out, but a lobby has it.
fn filled_in_terms() -> Schema {
    let private_game =
        Object::builder().property("private_game", bool::schema()).required("private_game");
    AllOf::builder().item(Ref::from_schema_name(Terms::name())).item(private_game).into()
}

/// A request for a duel in a fresh house, against whoever asks for the same `clock` and `rated`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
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
    /// Takes any fair game with this clock: an unrated one if the opponent's is, and the game of
    /// an open lobby, which may be a single one in a built-in house.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub flexible: bool,
    /// The `number` of a listed [`Search`] to be paired with, whatever the ratings. If it has gone,
    /// or does not fit, this is a search like any other.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub search: Option<u32>,
    /// Continues a search that was made on an earlier socket. If that has led to a game which is
    /// still on, the request is refused with `already_paired`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub resume: bool,
}

/// Somebody who is waiting in quick pairing, as others see them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Search {
    /// Stays the same while this player looks for this game.
    pub number: u32,
    /// Null if the player is hidden, and on a site for children except within a class.
    #[schema(required)]
    pub player: Option<Player>,
    /// Whether it is the reader's own.
    pub own: bool,
    /// Null for no clock.
    #[schema(required)]
    pub clock: Option<TimeControl>,
    /// Whether the player wants a rated duel.
    pub rated: bool,
    /// Whether the player allows a head start.
    pub head_start: bool,
    /// Whether the player would also play unrated.
    pub flexible: bool,
}

/// Why a lobby, or a search for an opponent, ended without a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum LobbyEnd {
    /// The player who made it called it off.
    Cancelled,
    /// The player who made it started another timed game, one of its players blocked the other, or
    /// one of its players or its house was removed.
    Withdrawn,
    /// Nobody came in time.
    Expired,
    /// The player who was challenged said no.
    Declined,
    /// Added by a later version.
    #[serde(other)]
    Unknown,
}

/// What a socket that watches the lobbies is sent first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Overview {
    /// The newest public lobbies.
    pub lobbies: Vec<Lobby>,
    /// Who is waiting in quick pairing, the longest first.
    #[serde(default)]
    pub searches: Vec<Search>,
    /// Public games: those being played, people's first, and then abandoned ones.
    pub live: Vec<Game>,
    /// How many people are online.
    pub people: u32,
}
