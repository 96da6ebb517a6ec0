//! What a client sends on the socket.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{GameId, PlayerId, QuickPair, Terms, TournamentId, WallId};

/// A JSON text frame from a client. Any may also carry a `ref`, which its direct answer echoes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum ClientMessage {
    /// Offers a game on these terms. Answered by `lobby_created`, or with `or_join` perhaps by a
    /// `snapshot`.
    CreateLobby(Terms),
    /// Closes the sender's own lobby, or declines a challenge to them. Answered by `lobby_closed`.
    CancelLobby { lobby_id: GameId },
    /// Takes a lobby, which starts its game. Answered by a `snapshot`. The players' other sockets
    /// get one too, or `game_ready` if they were opened with `follow=asked`.
    JoinLobby { lobby_id: GameId },
    /// Starts a game against the computer. Answered by a `snapshot`.
    PlayComputer {
        /// How well the computer plays, from 1 to 6.
        level: u8,
        #[serde(flatten)]
        terms: Terms,
    },
    /// Looks for an opponent. Answered by `seeking` while nobody fits, and by a `snapshot` once
    /// paired.
    QuickPair(QuickPair),
    /// Stops looking for an opponent. Answered by `seek_closed`.
    CancelPairing,
    /// Answered by `lobbies`, now and whenever the lists change.
    WatchLobbies,
    /// Stops `lobbies`.
    UnwatchLobbies,
    /// Follows a game: answered by a `snapshot`, and then by every later event. A player who has
    /// reconnected returns to their game this way too.
    Watch { game_id: GameId },
    /// Stops a game's events.
    Unwatch { game_id: GameId },
    /// Crosses `wall`, if the game is still at `version`. Answered by `moved`.
    Move { game_id: GameId, version: u32, wall: WallId },
    /// Gives the game up. Answered by `ended`.
    Resign { game_id: GameId },
    /// Calls the game off before both have moved. Answered by `ended`.
    Abort { game_id: GameId },
    /// Takes the win against a mover who has stayed away. Answered by `ended`.
    Claim { game_id: GameId },
    /// Offers a rematch, or accepts the opponent's offer. Answered by `offers`, or by a `snapshot`
    /// of the new game once both players have sent it.
    Rematch { game_id: GameId },
    /// Asks for one's last move back, at `version`. Answered by `offers`.
    OfferTakeback { game_id: GameId, version: u32 },
    /// Agrees to the takeback offered at `version`. Answered by a `snapshot`.
    AcceptTakeback { game_id: GameId, version: u32 },
    /// Declines or withdraws the open offer. Answered by `offers`.
    Decline { game_id: GameId },
    /// Says a line in the game's chat. Answered by `chat`.
    Chat { game_id: GameId, text: String },
    /// Answered by `inbox`, now and on each change.
    WatchInbox,
    /// Stops `inbox`.
    UnwatchInbox,
    /// Says whether somebody is looking at this socket's page. A new socket counts as looked at.
    /// The server pushes no alert about what the player can already see. There is no answer.
    Attention {
        /// False while the page is hidden, or nobody has touched it for a while.
        looking: bool,
    },
    /// Answered by `tournament`, now and at most once a second. It replaces the page asked for before.
    /// A socket watches one tournament at a time, so naming another ends all that it watched of the last.
    WatchTournament {
        /// The tournament.
        tournament_id: TournamentId,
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
        tournament_id: TournamentId,
        /// If left out, the socket's own player, who need not have entered.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        player_id: Option<PlayerId>,
    },
    /// Stops `tournament` and `entrant`.
    UnwatchTournament,
    /// Answered by an `update` for each path, now and whenever `GET` of it would answer otherwise. It
    /// replaces the paths that were watched before, so an empty list stops all updates.
    WatchPaths {
        /// Up to 8 paths of the API, without `/api/v1`. The protocol's manual lists those that can be watched.
        paths: Vec<String>,
    },
    /// Answered by `pong`. For clients that cannot see the socket's own pings.
    Ping,
}
