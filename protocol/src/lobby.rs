//! Lobbies, and the terms of a game that has not started.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{HouseSize, Player, TimeControl, WallId};

/// What a game without a clock can allow for each move.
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
    /// Keeps the lobby out of lists, and its game unless `private_game` says otherwise. The link is
    /// then the key.
    #[serde(default)]
    pub private: bool,
    /// Two games, with the roles swapped.
    #[serde(default)]
    pub duel: bool,
    /// A duel that counts for ratings, in a house drawn when it starts. For accounts only.
    #[serde(default)]
    pub rated: bool,
}

/// Terms, with who may play and watch the game, and how slow it may be.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Proposal {
    /// What the game will be like.
    #[serde(flatten)]
    pub terms: Terms,
    /// Whether only those with its link can watch the game. If left out, it is as `private`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub private_game: Option<bool>,
    /// Makes it a challenge: a private lobby that only this player can take or decline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opponent_id: Option<String>,
    /// Without a clock, the days for each move: one of [`DAYS_PER_MOVE`], and 14 if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub days_per_move: Option<u8>,
    /// Starts the game some moves in, from an even position that the server deals.
    #[serde(default)]
    pub head_start: bool,
    /// Starts the game after these moves instead. It needs a `house_id`, and cannot be rated.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub opening: Vec<WallId>,
}

impl Proposal {
    /// Whether the game, and any that follows it, stays out of lists.
    ///
    /// ```
    /// use catchme_protocol::{Proposal, Terms};
    ///
    /// let mut invitation = Proposal::from(Terms { private: true, ..Terms::default() });
    /// assert!(invitation.is_game_private());
    /// invitation.private_game = Some(false);
    /// assert!(!invitation.is_game_private());
    /// ```
    pub fn is_game_private(&self) -> bool {
        self.private_game.unwrap_or(self.terms.private || self.opponent_id.is_some())
    }
}

impl From<Terms> for Proposal {
    fn from(terms: Terms) -> Proposal {
        Proposal { terms, ..Proposal::default() }
    }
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

/// A lobby, with the rest of its [`Proposal`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct OpenLobby {
    /// The seat and its terms.
    #[serde(flatten)]
    pub lobby: Lobby,
    /// Whether only those with its link will be able to watch the game.
    pub private_game: bool,
    /// In a challenge, the only player who can take it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opponent_id: Option<String>,
    /// That player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opponent: Option<Player>,
    /// Without a clock, the days for each move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub days_per_move: Option<u8>,
    /// Whether the server will deal a head start.
    #[serde(default)]
    pub head_start: bool,
    /// The moves that the game will start after, if its host has named them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub opening: Vec<WallId>,
    /// When a private lobby closes, unless it has been taken.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = DateTime)]
    pub expires_at: Option<Timestamp>,
}

impl OpenLobby {
    /// A lobby on the terms of `proposal`, with no `opponent` or `expires_at` yet.
    pub fn new(lobby: Lobby, proposal: Proposal) -> OpenLobby {
        OpenLobby {
            lobby,
            private_game: proposal.is_game_private(),
            opponent_id: proposal.opponent_id,
            opponent: None,
            days_per_move: proposal.days_per_move,
            head_start: proposal.head_start,
            opening: proposal.opening,
            expires_at: None,
        }
    }

    /// What would open the same lobby again.
    pub fn proposal(&self) -> Proposal {
        Proposal {
            terms: self.lobby.terms.clone(),
            private_game: Some(self.private_game),
            opponent_id: self.opponent_id.clone(),
            days_per_move: self.days_per_move,
            head_start: self.head_start,
            opening: self.opening.clone(),
        }
    }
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
