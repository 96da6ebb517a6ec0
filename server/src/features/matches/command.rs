//! What a match can be told.

use std::sync::Arc;

use catchme_protocol::{ChatLineId, Game, GameId, HouseId, PlayerId, Role, WallId};
use tokio::sync::oneshot;

use super::handover::Handover;
use crate::base::error::Result;
use crate::base::gaps;
use crate::base::gaps::Gaps;
use crate::delivery::{Caller, Recipient};
use crate::game::state::{Action, GameState};

pub enum Command {
    /// A message from a socket. The match answers it or refuses it.
    Request(Caller, Request),
    /// Take over a game that has just been stored.
    Begin(Box<Opening>),
    /// Asks for the game as a spectator would see it.
    Look(oneshot::Sender<Result<Game>>),
    /// A follower has left, or a player has changed whom they block.
    Recheck,
    /// The deadline in the database has come.
    Wake,
    /// This game is the first of a duel whose second has ended.
    DuelOver,
    HideLine(ChatLineId),
    ChatChanged,
    HousesChanged(Arc<[HouseId]>),
    PlayerChanged(PlayerId),
    /// The player has been banned or deleted or has left the tournament, and loses the game.
    Forfeit(PlayerId),
    /// An organiser ends the game, with this winner or with none.
    Rule(Option<Role>),
    /// In a tournament, the role goes to the player of another device.
    Reseat(Role, PlayerId),
    Stop,
    #[cfg(test)]
    Panic,
}

pub enum Request {
    /// With the game that this one follows from, if the socket has missed being handed over.
    Watch {
        previous_game_id: Option<GameId>,
    },
    /// A move whose answer was lost, and which may or may not have been made.
    Recall {
        version: u32,
        wall: WallId,
    },
    Act(Action),
    Chat(String),
}

/// What a match's task needs in order to take over a stored game.
pub struct Opening {
    pub state: GameState,
    /// The gaps in the server's running from before the game's time began.
    pub gaps: Gaps,
    /// Who follows it from the start, and is sent its first snapshot.
    pub followers: Vec<Recipient>,
    /// Who gets that snapshot as the answer to their message.
    pub callers: Vec<Caller>,
    pub previous_game_id: Option<GameId>,
    pub handover: Option<Handover>,
    /// Whether the game is from before a restart, and so may have a chat.
    pub resumed: bool,
}

impl Opening {
    pub fn resumed(state: GameState) -> Box<Opening> {
        let (followers, callers, previous_game_id, handover) = Default::default();
        let gaps = gaps::so_far();
        Box::new(Opening {
            state,
            gaps,
            followers,
            callers,
            previous_game_id,
            handover,
            resumed: true,
        })
    }
}
