//! What a match can be told.

use std::sync::Arc;

use catchme_protocol::{ChatLineId, Game, GameId, HouseId, PlayerId, Role, WallId};
use tokio::sync::oneshot;

use super::starting::Beginning;
use crate::base::error::Result;
use crate::base::gaps::Gaps;
use crate::delivery::Caller;
use crate::game::state::{Action, GameState};

pub enum Command {
    /// A message from a socket. The match answers it or refuses it.
    Request(Caller, Request),
    /// Take over a game that has just been stored.
    Begin(Box<Beginning>),
    /// Take over a timed game after a restart. The gaps are those from before its times were read.
    Resume(Box<GameState>, Gaps),
    /// Asks for the game as a spectator would see it.
    Look(oneshot::Sender<Result<Game>>),
    /// Asks whether a second game or a rematch has followed this game.
    HasSuccessor(oneshot::Sender<bool>),
    /// Something outside the match has changed: a follower has left, say, or a player blocks another.
    Recheck,
    /// The game's stored time for waking has come.
    Wake,
    /// This game is the first of a duel whose second has ended.
    DuelOver,
    HideLine(ChatLineId),
    /// The stored chat has changed, and must be read again.
    ChatChanged,
    /// These houses have been renamed, hidden, shown again or deleted.
    HousesChanged(Arc<[HouseId]>),
    /// The player's name or kind has changed.
    PlayerChanged(PlayerId),
    /// The player has been banned or deleted or has left the tournament, and loses the game.
    Forfeit(PlayerId),
    /// A tournament's organiser ends the game, with this winner or with none.
    EndByRuling(Option<Role>),
    /// A tournament's organiser pauses the game, or lets it go on. A finished game ignores this.
    SetPaused(bool),
    /// The role goes to another player, as when a guest signs in to an account.
    ReplacePlayer(Role, PlayerId),
    /// The server is shutting down.
    Stop,
    #[cfg(test)]
    Panic,
}

/// What a socket asks of a match.
pub enum Request {
    Watch {
        /// The game before this one, if the socket has missed being taken along from there.
        previous_game_id: Option<GameId>,
    },
    /// Asks whether a move was made whose answer was lost between the core and a gateway.
    ConfirmMove {
        version: u32,
        wall: WallId,
    },
    Act(Action),
    Chat(String),
}
