//! All that is stored of a tournament, and what follows from it: results, the table and pairings.
//! Nothing here does I/O or reads a clock.

mod header;
pub mod pairing;
mod schedule;
mod scoring;
mod table;

use catchme_protocol::{
    EntrantState, GameId, HouseId, PairingSystem, Player, PlayerId, Role, TournamentStatus, WallId,
};
use jiff::Timestamp;

pub use self::header::{Header, entry_closed};
pub use self::schedule::Schedule;
pub use self::scoring::{DuelGame, Score};
pub use self::table::Table;
use crate::base::error::{Code, Result};

/// Entrants are numbered from 0, in the order of entry.
pub type EntrantNumber = usize;
/// Pairings are numbered from 0, in the order in which they were made. On the wire they count from
/// 1.
pub type PairingNumber = usize;

#[derive(Clone, Debug)]
pub struct StoredTournament {
    pub header: Header,
    /// The players who may run the tournament.
    pub organisers: Vec<PlayerId>,
    /// By their numbers. An entrant who leaves stays in this list.
    pub entrants: Vec<Entrant>,
    /// By their numbers.
    pub pairings: Vec<Pairing>,
}

/// A place in a tournament. It can move to another `player`, as when a pupil changes tablets.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub number: EntrantNumber,
    pub player: Player,
    /// What they are called in this tournament. `None` if that is whatever the player is called.
    pub name: Option<String>,
    pub state: EntrantState,
    /// Set when the tournament finishes.
    pub final_rank: Option<u32>,
}

/// A duel, or a bye.
#[derive(Clone, Debug, PartialEq)]
pub struct Pairing {
    pub number: PairingNumber,
    pub round: u32,
    /// Two entrants, or one for a bye. The first game's Gangster has the first *place* in this
    /// list.
    pub entrants: Vec<EntrantNumber>,
    pub house_id: HouseId,
    /// The head start of both its games. It may be empty.
    pub opening: Vec<WallId>,
    /// The id that its first game has or will have.
    pub duel_id: GameId,
    /// Whether an organiser has ended the duel. If so, nobody counts as absent from its aborted
    /// game.
    pub called_off: bool,
    /// The games that have begun so far.
    pub game_ids: Vec<GameId>,
    /// By place. `None` until the pairing has a result.
    pub points: Option<Vec<u32>>,
}

impl StoredTournament {
    /// Whether a round can begin now. This refuses a running arena, whose later rounds only the
    /// clock begins.
    pub fn check_can_start_round(&self, now: Timestamp) -> Result<()> {
        let header = &self.header;
        header.check_unfinished()?;
        if header.playing > 0 || header.is_running_arena() {
            return Err(Code::RoundInPlay.into());
        }
        if header.has_paired_all(now) {
            return Err(Code::TournamentOver.into());
        }
        let has_enough_players = match header.terms.system {
            // A round robin's field is fixed, so a later round may consist of forfeits.
            PairingSystem::RoundRobin if header.status == TournamentStatus::Running => true,
            // An arena with a starting time begins on time, and players can come later.
            PairingSystem::Arena if header.terms.starts_at.is_some() => true,
            _ => self.entrants.iter().filter(|entrant| entrant.is_active()).count() >= 2,
        };
        if has_enough_players { Ok(()) } else { Err(Code::TooFewPlayers.into()) }
    }
}

impl Entrant {
    pub fn name(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.player.name)
    }

    /// The player, under their name in this tournament.
    pub fn shown(&self) -> Player {
        Player { name: self.name().to_owned(), ..self.player.clone() }
    }

    pub fn is_active(&self) -> bool {
        self.state == EntrantState::Active
    }

    pub fn has_gone(&self) -> bool {
        matches!(self.state, EntrantState::Withdrawn | EntrantState::Removed)
    }

    /// Whether an organiser has held or removed them, which they cannot undo themselves.
    pub fn is_barred(&self) -> bool {
        matches!(self.state, EntrantState::Held | EntrantState::Removed)
    }

    /// A copy of the entrant, in another state.
    pub fn in_state(&self, state: EntrantState) -> Entrant {
        Entrant { state, ..self.clone() }
    }
}

impl Pairing {
    /// `None` for a bye.
    pub fn opponent_of(&self, entrant: EntrantNumber) -> Option<EntrantNumber> {
        self.entrants.iter().copied().find(|&other| other != entrant)
    }

    /// The role of the entrant in that place. The roles are swapped in the second game.
    pub fn role_in_latest_game(&self, place: usize) -> Role {
        let in_first_game = Role::BOTH[place];
        if self.game_ids.len() > 1 { in_first_game.other() } else { in_first_game }
    }

    /// A copy with the result of a duel that is not played. Whoever is not to blame gets both
    /// points.
    pub fn forfeited(&self, is_to_blame: impl Fn(EntrantNumber) -> bool) -> Pairing {
        let points = self.entrants.iter().map(|&entrant| if is_to_blame(entrant) { 0 } else { 2 });
        Pairing { points: Some(points.collect()), ..self.clone() }
    }

    /// A copy with that result.
    pub fn scored(&self, points: &[u32]) -> Pairing {
        Pairing { points: Some(points.to_vec()), ..self.clone() }
    }

    /// A copy that is called off. It gets its result once its game in play has been aborted.
    pub fn calling_off(&self) -> Pairing {
        Pairing { called_off: true, ..self.clone() }
    }
}
