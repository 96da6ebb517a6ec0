//! Tournaments on the socket.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Pairing, Standing, Tournament, TournamentSummary};

/// What a client sends about a tournament. A socket watches one at a time, so naming another ends
/// all that it watched of the last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum TournamentRequest {
    /// Answered by `tournament`, now and at most once a second. It replaces the page asked for before.
    WatchTournament {
        /// The tournament.
        tournament_id: String,
        /// How many rows of the table to skip.
        #[serde(default)]
        offset: u32,
        /// From 1 to 100 rows; 30 if left out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        limit: Option<u32>,
    },
    /// Answered by `entrant`, now and at most once a second. A socket can watch its own player, and one
    /// other.
    WatchEntrant {
        /// The tournament.
        tournament_id: String,
        /// If left out, the socket's own player, who need not have entered.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        player_id: Option<String>,
    },
    /// Stops `tournament` and `entrant`.
    UnwatchTournament,
    /// Any other message.
    #[serde(other)]
    Unknown,
}

/// A frame that [`ServerMessage`](crate::ServerMessage) reads as `Unknown`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum TournamentMessage {
    /// A page of the table, which replaces the last.
    Tournament(WatchedTournament),
    /// Where one player stands.
    Entrant(WatchedEntrant),
    /// Follows each snapshot of a tournament's game.
    InTournament(InTournament),
    /// Any other message.
    #[serde(other)]
    Unknown,
}

/// The answer to `watch_tournament`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct WatchedTournament {
    /// With the page that was asked for.
    pub tournament: Box<Tournament>,
}

impl From<Tournament> for TournamentMessage {
    fn from(tournament: Tournament) -> Self {
        TournamentMessage::Tournament(WatchedTournament { tournament: Box::new(tournament) })
    }
}

/// The answer to `watch_entrant`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct WatchedEntrant {
    /// The player that was asked for.
    pub entrant: Box<Entrant>,
}

impl From<Entrant> for TournamentMessage {
    fn from(entrant: Entrant) -> Self {
        TournamentMessage::Entrant(WatchedEntrant { entrant: Box::new(entrant) })
    }
}

/// One player's part in a tournament.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Entrant {
    /// The tournament.
    pub tournament: TournamentSummary,
    /// Null for a socket without a token that asked for its own.
    #[schema(required)]
    pub player_id: Option<String>,
    /// Whether this player may run it.
    pub organiser: bool,
    /// Null if they have never entered. Somebody who left before playing has one, with rank 0.
    #[schema(required)]
    pub standing: Option<Standing>,
    /// Their latest.
    #[schema(required)]
    pub pairing: Option<Pairing>,
}

/// The tournament that a game is part of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct InTournament {
    /// The game.
    pub game_id: String,
    /// The tournament.
    pub tournament_id: String,
}

impl InTournament {
    /// That game, in that tournament.
    pub fn new(game_id: &str, tournament_id: &str) -> InTournament {
        InTournament { game_id: game_id.to_owned(), tournament_id: tournament_id.to_owned() }
    }
}
