//! All that is stored of a tournament, and what follows from it: results, the table and pairings.
//! Nothing here does I/O or reads a clock.

mod duel;
mod header;
pub mod pairing;
mod schedule;
mod scoring;
mod table;

use catchme_protocol::{EntrantState, PairingSystem, Player, PlayerId, TournamentStatus};
use jiff::Timestamp;

pub use self::duel::{Pairing, points_for_bye};
pub use self::header::{Header, entry_closed};
pub use self::schedule::Schedule;
pub use self::scoring::{DuelGame, Score, is_void_round};
pub use self::table::{Row, Table};
use crate::base::error::{Code, Result};

/// Entrants are numbered from 0, in the order of entry.
pub type EntrantNumber = usize;
/// Pairings are numbered from 0, in the order in which they were made. On the wire they count from
/// 1.
pub type PairingNumber = usize;

#[derive(Clone, Debug)]
pub struct StoredTournament {
    pub header: Header,
    /// The players who may run the tournament. In a class's tournament, that is its teachers, and
    /// this list is empty.
    pub organisers: Vec<PlayerId>,
    /// By their numbers. An entrant who leaves stays in this list.
    pub entrants: Vec<Entrant>,
    /// By their numbers.
    pub pairings: Vec<Pairing>,
    /// False if `pairings` has only those that are shown with a finished tournament's stored table.
    pub has_all_pairings: bool,
}

/// A place in a tournament. It can move to another `player`, as when a pupil changes tablets.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub number: EntrantNumber,
    pub player: Player,
    /// What they are called in this tournament. `None` if that is whatever the player is called.
    pub name: Option<String>,
    pub state: EntrantState,
    /// Whether the player is banned from the site. This is stored only with the player.
    pub is_banned: bool,
    /// Their row of a finished tournament's table. It is stored, so that the table stays as it is
    /// whatever becomes of the rules.
    pub final_row: Option<Row>,
}

/// A teacher or a pupil of a tournament's class. It is read from a JSON list, in this order.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
pub struct ClassMember {
    pub player_id: PlayerId,
    pub is_teacher: bool,
    /// What the class calls them. `None` if that is whatever the player is called.
    pub name: Option<String>,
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
    pub fn new(number: EntrantNumber, player: Player) -> Entrant {
        let state = EntrantState::Active;
        Entrant { number, player, name: None, state, is_banned: false, final_row: None }
    }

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
