//! The bodies of a tournament's requests, and their short answers.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::EntrantState;
use crate::{GameId, PlayerId};

/// A request to enter a tournament.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Entry {
    /// What to be called in this tournament alone. If left out, and for an account in a public
    /// tournament, it is the player's own name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

/// A teacher's request to enter pupils in their class's tournament.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct GroupEntry {
    /// Those who are in already stay in, and are resumed if they were paused.
    pub player_ids: Vec<PlayerId>,
}

/// A change to one entrant. What is left out stays.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct EntrantChange {
    /// Only an organiser can rename.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// `active` or `paused`. Somebody else whom an organiser pauses becomes `held`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<EntrantState>,
}

/// An organiser's change to a tournament. What is left out stays.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct TournamentChange {
    /// Whether entry is closed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub locked: Option<bool>,
    /// Whether its games have a chat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chat: Option<bool>,
    /// Whether all its clocks are stopped. Only a running tournament can be paused.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub paused: Option<bool>,
    /// The number of rounds of a Swiss.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rounds: Option<u32>,
}

/// Starts a round.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct NextRound {
    /// The round that is meant. If that has begun already, nothing happens, so resending is safe.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<u32>,
}

/// An organiser's end to a game that is dragging, or to a duel that has yet to start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Ruling {
    /// The pairing's `number`.
    pub pairing: u32,
    /// The pairing's latest game, if it has one. The ruling names it so that, if it is sent twice,
    /// it cannot end the duel's second game as well.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game_id: Option<GameId>,
    /// Who wins. If left out, nobody wins, and the duel ends without another game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub winner_id: Option<PlayerId>,
}

/// An organiser's result for a pairing of an unrated tournament, played or not. A game in play is
/// called off.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Correction {
    /// The pairing's `number`.
    pub pairing: u32,
    /// Each player's points, in the pairing's order. They add up to 2 at most.
    pub points: Vec<u32>,
    /// Whether whoever gets no points did not come. The points must then be 2–0, 0–2 or 0–0.
    #[serde(default)]
    pub forfeit: bool,
}

/// An organiser's order to play a duel again from its start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Replay {
    /// The pairing's `number`.
    pub pairing: u32,
    /// One of the pairing's games, if it has any. Nothing happens if the pairing no longer has that
    /// game, so resending is safe. Without it, only a duel that has a result is played again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game_id: Option<GameId>,
}

/// A duel that two entrants have played on paper without being paired.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PaperDuel {
    /// The two players.
    pub player_ids: Vec<PlayerId>,
    /// Each player's points. They add up to 2 at most.
    pub points: Vec<u32>,
    /// The highest pairing's `number` that the sender has seen. Nothing happens if a later pairing
    /// has the same players and points, so resending is safe.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<u32>,
}

/// An organiser's request for a [`Pass`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PassRequest {
    /// Whose seat the pass gives. If left out, it makes its bearer an organiser.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player_id: Option<PlayerId>,
}

/// A code that works once. Whoever types it on another device takes over an entrant's place, or
/// becomes an organiser.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Pass {
    /// Eight digits, for `/join`.
    pub code: String,
    /// How long it lasts.
    pub lasts_s: u32,
}

/// What somebody has typed at `/join`.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct JoinCode {
    /// A tournament's six digits, or a pass's eight. Spaces and dashes are overlooked.
    pub code: String,
}

/// Where others can open a tournament.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct TournamentAddress {
    /// The page that takes a code.
    pub join: String,
    /// The tournament's own page, as in its QR code.
    pub link: String,
    /// True if no other machine can open either, since the server listens only to its own.
    pub local_only: bool,
}
