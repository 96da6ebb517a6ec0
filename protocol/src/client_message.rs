//! What a client sends on the socket.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Terms, TimeControl, WallId};

/// A JSON text frame from a client. Any may also carry a `ref`, which its direct answer echoes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum ClientMessage {
    /// Answered by `lobby_created`.
    CreateLobby(Terms),
    /// Answered by `lobby_closed`.
    CancelLobby { lobby_id: String },
    /// Answered by a `snapshot` to every socket of both players.
    JoinLobby { lobby_id: String },
    /// Answered by a `snapshot`.
    PlayComputer {
        level: u8,
        #[serde(flatten)]
        terms: Terms,
    },
    /// Answered by a `snapshot` once paired. While nobody fits, `seeking` comes first.
    QuickPair {
        #[serde(default)]
        clock: Option<TimeControl>,
        #[serde(default)]
        rated: bool,
    },
    /// Answered by `seek_closed`.
    CancelPairing,
    /// Answered by `lobbies`, now and whenever the lists change.
    WatchLobbies,
    /// Stops `lobbies`.
    UnwatchLobbies,
    /// Answered by a `snapshot`, then every later event. Players resume this way.
    Watch { game_id: String },
    /// Stops a game's events.
    Unwatch { game_id: String },
    /// Crosses `wall`, if the game is still at `version`. Answered by `moved`.
    Move { game_id: String, version: u32, wall: WallId },
    /// Answered by `ended`.
    Resign { game_id: String },
    /// Calls the game off before both have moved. Answered by `ended`.
    Abort { game_id: String },
    /// Takes the win against a mover who has stayed away. Answered by `ended`.
    Claim { game_id: String },
    /// Answered by `offers`, or by a `snapshot` of the new game once both have sent it.
    Rematch { game_id: String },
    /// Asks for one's last move back, at `version`. Answered by `offers`.
    OfferTakeback { game_id: String, version: u32 },
    /// Agrees to the takeback offered at `version`. Answered by a `snapshot`.
    AcceptTakeback { game_id: String, version: u32 },
    /// Declines or withdraws the open offer. Answered by `offers`.
    Decline { game_id: String },
    /// Answered by `chat`.
    Chat { game_id: String, text: String },
    /// Answered by `pong`. For clients that cannot see the socket's own pings.
    Ping,
}
