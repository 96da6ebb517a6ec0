//! What the server sends on the socket.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Action, ChatLine, ChatLineId, Clock, Deadline, Duel, Entrant, Game, GameId, Inbox, Lobby,
    LobbyEnd, Offers, Outcome, Presence, Problem, Role, Search, TimeControl, Tournament,
    TournamentId, Update, WallId,
};

/// A JSON text frame from the server. A direct answer also carries its request's `ref`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum ServerMessage {
    /// Sent to a player on connecting: their unfinished games, newest first.
    YourGames { game_ids: Vec<GameId> },
    /// Answers `create_lobby`: the lobby is open.
    LobbyCreated {
        lobby_id: GameId,
        /// Whether the very same challenge was open already, so that nothing new was sent.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        already_open: bool,
    },
    /// One of the reader's lobbies, or a challenge to them, has gone without a game.
    LobbyClosed { lobby_id: GameId, reason: LobbyEnd },
    /// What can be joined and what can be watched, at most once a second.
    Lobbies {
        /// The newest public lobbies.
        lobbies: Vec<Lobby>,
        /// Who is waiting in quick pairing, the longest first.
        #[serde(default)]
        searches: Vec<Search>,
        /// Public games: those being played, people's first, and then abandoned ones.
        live: Vec<Game>,
    },
    /// To those who watch the lobbies: after the first lists, and whenever the number changes.
    Online {
        /// Connected players other than bots, plus one for each address that has a socket without a token.
        people: u32,
    },
    /// The reader's game starts once a fresh house has been generated for it.
    WaitingForHouse {
        /// How many others were already waiting for a house.
        ahead: u32,
    },
    /// The reader is waiting for an opponent.
    Seeking {
        #[schema(required)]
        clock: Option<TimeControl>,
        rated: bool,
    },
    /// Nobody has come for quick pairing yet, so the client may offer a game against the computer
    /// at this level. The search goes on meanwhile.
    ComputerOffered { level: u8 },
    /// The reader is no longer waiting for an opponent.
    SeekClosed { reason: LobbyEnd },
    /// The whole state of a game, which the socket now follows. It replaces all that the client
    /// knew of that game.
    Snapshot {
        game: Box<Game>,
        /// Set if this is the rematch, or the duel's second game, of a game that the socket
        /// followed. The socket no longer follows that earlier game.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        previous_game_id: Option<GameId>,
    },
    /// A game of the reader's has begun, or its opponent has come to wait for them. Sent to sockets
    /// that were opened with `follow=asked`, and so do not follow the game until they `watch` it.
    GameReady {
        game_id: GameId,
        /// Whether the game has a clock or is a tournament's, so that the opponent is waiting there now.
        timed: bool,
    },
    /// What the reader may do in a game now, apart from moving. Sent to a player after each snapshot,
    /// and whenever the list changes.
    Actions {
        game_id: GameId,
        /// Each is the `type` of the message to send.
        actions: Vec<Action>,
    },
    /// Follows each snapshot of an unfinished game without a clock.
    Deadline(Deadline),
    /// Follows each snapshot of a tournament's game.
    InTournament { game_id: GameId, tournament_id: TournamentId },
    /// A move has been made and stored.
    Moved(Moved),
    /// A game is over. Comes after its last `moved`.
    Ended {
        game_id: GameId,
        result: Outcome,
        #[schema(required)]
        clock: Option<Clock>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        duel: Option<Duel>,
    },
    /// The clocks have stopped or started without a move: around an outage, a pause, or a wait for an
    /// absent player.
    Clock { game_id: GameId, clock: Clock },
    /// A player has come to the game or left it, or one of the waits in `presence` has begun or
    /// ended. A tournament's pause is one of those.
    Presence { game_id: GameId, presence: Presence },
    /// The number of spectators has changed. At most once a second.
    Watchers { game_id: GameId, count: u32 },
    /// The open offers have changed. To the players alone.
    Offers { game_id: GameId, offers: Offers },
    /// Somebody has spoken.
    Chat { game_id: GameId, line: ChatLine },
    /// The operator has hidden a line.
    ChatHidden { game_id: GameId, line_id: ChatLineId },
    /// The whole inbox, which replaces the last.
    Inbox(Inbox),
    /// The page of a tournament's table that `watch_tournament` asked for. It replaces the last.
    Tournament { tournament: Box<Tournament> },
    /// Where the player whom `watch_entrant` asked for stands.
    Entrant { entrant: Box<Entrant> },
    /// The answer of a path that `watch_paths` named, or what has changed in it.
    Update(Update),
    /// The server cannot be reached for now, and the player's clock is not charged meanwhile. Only a
    /// site with several machines sends this, and a client that ignores it still plays correctly.
    Paused,
    /// The server is back, and all that the socket watches has been sent afresh. After a very short
    /// break, this comes without `paused`.
    Resumed,
    /// Answers `ping`.
    Pong,
    /// A request was refused.
    Error {
        #[serde(flatten)]
        problem: Problem,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        game_id: Option<GameId>,
    },
    /// Added by a later version.
    #[serde(other)]
    Unknown,
}

/// A move, and the position after it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Moved {
    /// The game.
    pub game_id: GameId,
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
    /// The legal walls that would walk the Gangster into the Sheriff, although he has a safe wall
    /// too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub surrenders: Vec<WallId>,
    /// Null in an untimed game.
    #[schema(required)]
    pub clock: Option<Clock>,
    /// How long the move took.
    pub took_ms: u64,
}
