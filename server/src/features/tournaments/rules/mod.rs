//! All that is stored of a tournament, and what follows from it: results, the table and pairings.

mod header;
pub mod pairing;
mod scoring;
mod table;

use catchme_protocol::{EntrantState, GameId, HouseId, Player, PlayerId};

pub use self::header::Header;
pub use self::scoring::{DuelGame, Score};
pub use self::table::Table;

#[derive(Clone, Debug)]
pub struct StoredTournament {
    pub header: Header,
    /// The ids of those who may run it.
    pub organisers: Vec<PlayerId>,
    /// By their numbers. None is ever dropped.
    pub entrants: Vec<Entrant>,
    /// By their numbers.
    pub pairings: Vec<Pairing>,
}

/// A seat in a tournament. It outlasts a change of device, and so of `player`.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    /// From 0, in the order of entry.
    pub number: usize,
    pub player: Player,
    /// What they are called here, unless it is whatever the player is called.
    pub name: Option<String>,
    pub state: EntrantState,
    pub final_rank: Option<u32>,
}

/// A duel, or a bye.
#[derive(Clone, Debug, PartialEq)]
pub struct Pairing {
    /// From 0. On the wire it is from 1.
    pub number: usize,
    pub round: u32,
    /// The first game's Gangster comes first.
    pub entrants: Vec<usize>,
    pub house_id: HouseId,
    /// Its head start.
    pub opening: Vec<catchme_protocol::WallId>,
    /// The id that its first game has or will have.
    pub duel_id: GameId,
    /// Whether an organiser has ended it, so that an aborted game is nobody's absence.
    pub called_off: bool,
    pub game_ids: Vec<GameId>,
    pub points: Option<Vec<u32>>,
}

impl Entrant {
    pub fn name(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.player.name)
    }

    /// The player, under their name here.
    pub fn shown(&self) -> Player {
        Player { name: self.name().to_owned(), ..self.player.clone() }
    }

    pub fn is_active(&self) -> bool {
        self.state == EntrantState::Active
    }

    pub fn has_gone(&self) -> bool {
        matches!(self.state, EntrantState::Withdrawn | EntrantState::Removed)
    }

    pub fn in_state(&self, state: EntrantState) -> Entrant {
        Entrant { state, ..self.clone() }
    }
}

impl Pairing {
    pub fn opponent_of(&self, entrant: usize) -> Option<usize> {
        self.entrants.iter().copied().find(|&other| other != entrant)
    }

    /// The result of a duel that is not played: whoever is not to blame gets both points.
    pub fn forfeited(&self, is_to_blame: impl Fn(usize) -> bool) -> Pairing {
        let points = self.entrants.iter().map(|&it| if is_to_blame(it) { 0 } else { 2 });
        Pairing { points: Some(points.collect()), ..self.clone() }
    }

    pub fn scored(&self, points: &[u32]) -> Pairing {
        Pairing { points: Some(points.to_vec()), ..self.clone() }
    }
}
