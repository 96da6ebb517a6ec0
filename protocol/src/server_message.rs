//! What the server sends on the socket.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    ChatLine, Clock, Closure, Duel, Game, Lobby, Offers, Outcome, Presence, Problem, Role,
    TimeControl, WallId,
};

/// A JSON text frame from the server. A direct answer also carries its request's `ref`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum ServerMessage {
    /// Sent to a player on connecting: their unfinished games, newest first.
    YourGames { game_ids: Vec<String> },
    /// A lobby is open.
    LobbyCreated {
        lobby_id: String,
        /// Whether the very same challenge was open already, so that nothing new was sent.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        already_open: bool,
    },
    /// One of the reader's lobbies has gone without a game.
    LobbyClosed { lobby_id: String, reason: Closure },
    /// The newest public lobbies and some live games, at most once a second.
    Lobbies { lobbies: Vec<Lobby>, live: Vec<Game> },
    /// The reader is waiting for an opponent.
    Seeking {
        #[schema(required)]
        clock: Option<TimeControl>,
        rated: bool,
    },
    /// Nobody has come yet, and the computer at this level would play now. The search goes on.
    ComputerOffered { level: u8 },
    /// The reader is no longer waiting for an opponent.
    SeekClosed { reason: Closure },
    /// A whole game, which the socket now follows. It replaces all that was known of it.
    Snapshot {
        game: Box<Game>,
        /// The game that the socket followed into this one, and no longer follows.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        previous_game_id: Option<String>,
    },
    /// A move has been made and stored.
    Moved(Moved),
    /// A game is over. Comes after its last `moved`.
    Ended {
        game_id: String,
        result: Outcome,
        #[schema(required)]
        clock: Option<Clock>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        duel: Option<Duel>,
    },
    /// The clocks have stopped or started without a move, around an outage.
    Clock { game_id: String, clock: Clock },
    /// A player has come or gone, or a wait has begun or ended.
    Presence { game_id: String, presence: Presence },
    /// The number of spectators has changed. At most once a second.
    Watchers { game_id: String, count: u32 },
    /// The open offers have changed. To the players alone.
    Offers { game_id: String, offers: Offers },
    /// Somebody has spoken.
    Chat { game_id: String, line: ChatLine },
    /// The operator has hidden a line.
    ChatHidden { game_id: String, line_id: String },
    /// Answers `ping`.
    Pong,
    /// A request was refused.
    Error {
        #[serde(flatten)]
        problem: Problem,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        game_id: Option<String>,
    },
    /// Added by a later version.
    #[serde(other)]
    Unknown,
}

/// A move, and the position after it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Moved {
    /// The game.
    pub game_id: String,
    /// Its new version.
    pub version: u32,
    /// Who moved.
    pub role: Role,
    /// The wall they crossed.
    pub wall: WallId,
    /// The space they are now in.
    pub to: String,
    /// Who is to move. Null if this move ended the game.
    #[schema(required)]
    pub turn: Option<Role>,
    /// The walls they may cross.
    pub legal: Vec<WallId>,
    /// Those legal walls that walk the Gangster into the Sheriff while another would not.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub surrenders: Vec<WallId>,
    /// Null in an untimed game.
    #[schema(required)]
    pub clock: Option<Clock>,
    /// How long the move took.
    pub took_ms: u64,
}
