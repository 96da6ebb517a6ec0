//! One pairing, and the results that it can be given.

use catchme_protocol::{Decision, GameId, HouseId, PairingSystem, Role, WallId};

use super::{EntrantNumber, Header, PairingNumber};
use crate::base::ids;

/// A duel, or a bye.
#[derive(Clone, Debug, Default, PartialEq)]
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
    /// Whether the duel has been told to stop. If so, nobody counts as absent from its last game.
    pub called_off: bool,
    /// The games that have begun so far.
    pub game_ids: Vec<GameId>,
    /// The entrants for whom its game in play is waiting. This is stored only with that game.
    pub missing: Vec<EntrantNumber>,
    /// By place. `None` until the pairing has a result.
    pub points: Option<Vec<u32>>,
    /// How it got its points.
    pub decided: Option<Decision>,
    /// Whether its [round counts for nothing](super::is_void_round). It keeps its points, because a
    /// correction can make the round count after all.
    pub void: bool,
    /// Whether an organiser has struck it out. It then only keeps its number from being used again.
    pub taken_back: bool,
}

impl Pairing {
    /// A pairing without a result, in the round and the house of `header`.
    pub fn new(number: PairingNumber, header: &Header, entrants: Vec<EntrantNumber>) -> Pairing {
        Pairing {
            number,
            round: header.round,
            entrants,
            house_id: header.house_id.clone().unwrap_or_default(),
            opening: header.opening.clone(),
            duel_id: ids::new_id().into(),
            ..Pairing::default()
        }
    }

    pub fn wire_number(&self) -> u32 {
        self.number as u32 + 1
    }

    pub fn is_bye(&self) -> bool {
        self.entrants.len() == 1
    }

    /// `None` for a bye.
    pub fn opponent_of(&self, entrant: EntrantNumber) -> Option<EntrantNumber> {
        self.entrants.iter().copied().find(|&other| other != entrant)
    }

    /// The role of the entrant in that place. The roles are swapped in the second game.
    pub fn role_in_latest_game(&self, place: usize) -> Role {
        let in_first_game = Role::BOTH[place];
        if self.game_ids.len() > 1 { in_first_game.other() } else { in_first_game }
    }

    /// Whether it has a result that goes into the table.
    pub fn counts(&self) -> bool {
        self.points.is_some() && !self.void && !self.taken_back
    }

    /// Each entrant with their points. Empty unless the pairing [counts](Pairing::counts).
    pub fn counted_points(&self) -> impl Iterator<Item = (EntrantNumber, u32)> {
        let points = self.points.as_deref().filter(|_| self.counts()).unwrap_or_default();
        self.entrants.iter().copied().zip(points.iter().copied())
    }

    /// Whether its entrants count as having met. After a forfeit or a call-off, a Swiss may pair
    /// them again.
    pub fn is_meeting(&self) -> bool {
        self.counts()
            && matches!(self.decided, Some(Decision::Played | Decision::OnPaper | Decision::Ruling))
    }

    /// A copy with that result.
    pub fn scored(&self, points: &[u32], decided: Decision) -> Pairing {
        let points = Some(points.to_vec());
        Pairing { points, decided: Some(decided), missing: Vec::new(), ..self.clone() }
    }

    /// A copy with the result of a duel that is not played. Whoever is not to blame gets both
    /// points.
    pub fn forfeited(&self, is_to_blame: impl Fn(EntrantNumber) -> bool) -> Pairing {
        let points = self.entrants.iter().map(|&entrant| if is_to_blame(entrant) { 0 } else { 2 });
        self.scored(&Vec::from_iter(points), Decision::Forfeit)
    }

    /// A copy that is told to stop. It gets its result once its game in play has ended.
    pub fn calling_off(&self) -> Pairing {
        Pairing { called_off: true, ..self.clone() }
    }

    /// A copy with the result of a duel that was called off. Each entrant gets the games that they
    /// had `won`, but no less than a bye would have given them.
    pub fn scored_as_called_off(&self, won: [u32; 2], system: PairingSystem) -> Pairing {
        self.scored(&won.map(|won| won.max(points_for_bye(system))), Decision::CalledOff)
    }

    /// A copy without a result, whose games are yet to begin.
    pub fn restarted(&self) -> Pairing {
        Pairing {
            duel_id: ids::new_id().into(),
            called_off: false,
            game_ids: Vec::new(),
            points: None,
            decided: None,
            ..self.clone()
        }
    }

    /// A copy that is taken back.
    pub fn struck_out(&self) -> Pairing {
        Pairing { taken_back: true, ..self.scored(&[], Decision::CalledOff) }
    }
}

/// In a round robin everybody has the same byes, so they need no points.
pub fn points_for_bye(system: PairingSystem) -> u32 {
    u32::from(system == PairingSystem::Swiss)
}
