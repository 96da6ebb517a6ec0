//! What is settled before a game starts, apart from its players and its house.

use catchme_protocol::{ByRole, TimeControl, TournamentId, WallId};

use super::days_per_move::DaysPerMove;

/// How a game is played. A lobby's terms and a tournament's both come down to these.
#[derive(Clone, Debug)]
pub struct GameTerms {
    pub time_control: Option<TimeControl>,
    /// Counts only without a `time_control`.
    pub days_per_move: DaysPerMove,
    pub private: bool,
    pub format: Format,
    pub tournament: Option<TournamentLink>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    SingleGame,
    /// Two games, with the roles swapped for the second.
    Duel {
        rated: bool,
    },
}

/// The tournament that a game is part of.
#[derive(Clone, Debug)]
pub struct TournamentLink {
    pub id: TournamentId,
    /// Each player's number among the tournament's entrants.
    pub entrants: ByRole<u32>,
    /// Whether the game waits for an absent player, who would otherwise forfeit it.
    pub waits_for_absent: bool,
    /// Whether the organiser has paused the game. This can change while the game lasts.
    pub paused: bool,
}

/// The moves that a game begins after. The default has none.
#[derive(Clone, Debug, Default)]
pub struct Opening {
    pub walls: Vec<WallId>,
    /// Whether the engine chose these moves because they lead to an even position.
    pub is_head_start: bool,
}

impl Opening {
    /// Moves that a player has named.
    pub fn named(walls: Vec<WallId>) -> Opening {
        Opening { walls, is_head_start: false }
    }

    /// Moves that the engine has chosen. Without any moves there is no head start.
    pub fn head_start(walls: Vec<WallId>) -> Opening {
        Opening { is_head_start: !walls.is_empty(), walls }
    }
}
