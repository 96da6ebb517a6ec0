//! The table: points, tie-breaks and ranks.

use std::cmp::Reverse;

use catchme_protocol::PairingSystem;

use super::{EntrantNumber, Pairing, PairingNumber, StoredTournament};

#[derive(Debug)]
pub struct Table {
    /// By entrant, also for the entrants who are not in `order`.
    pub rows: Vec<Row>,
    /// The entrants, the best first. Whoever went before they were ever paired is left out.
    pub order: Vec<EntrantNumber>,
}

/// One entrant's totals. Only pairings with a result count in them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// From 1, and shared by entrants who are level. It is 0 for an entrant who is not in the
    /// table.
    pub rank: u32,
    pub points: u32,
    /// The sum of their opponents' points.
    pub buchholz: u32,
    /// The same sum, with each opponent's points multiplied by the points won against them.
    pub sonneborn_berger: u32,
    pub duels: u32,
    pub byes: u32,
    /// With or without a result.
    pub latest_pairing: Option<PairingNumber>,
}

/// What one entrant got from one pairing.
struct OwnResult {
    entrant: EntrantNumber,
    /// `None` for a bye.
    opponent: Option<EntrantNumber>,
    points: u32,
}

impl Table {
    pub fn of(StoredTournament { header, entrants, pairings, .. }: &StoredTournament) -> Table {
        let system = header.terms.system;
        let mut rows = vec![Row::default(); entrants.len()];
        add_totals(&mut rows, pairings);
        add_tie_breaks(&mut rows, pairings, system);

        let is_listed = |&number: &EntrantNumber| {
            !entrants[number].has_gone() || rows[number].latest_pairing.is_some()
        };
        let mut order: Vec<_> = (0..entrants.len()).filter(is_listed).collect();
        order.sort_by_key(|&entrant| Reverse(rows[entrant].merit(system)));
        let mut rank = 0;
        let mut merit_above = None;
        for (place, &entrant) in (1..).zip(&order) {
            let merit = Some(rows[entrant].merit(system));
            if merit != merit_above {
                rank = place;
                merit_above = merit;
            }
            rows[entrant].rank = rank;
        }
        Table { rows, order }
    }
}

impl Row {
    /// What entrants are ranked by: their points, and then the system's tie-breaks.
    fn merit(&self, system: PairingSystem) -> [u32; 3] {
        match system {
            PairingSystem::Swiss => [self.points, self.buchholz, self.sonneborn_berger],
            PairingSystem::RoundRobin => [self.points, self.sonneborn_berger, 0],
            _ => [self.points, 0, 0],
        }
    }
}

fn add_totals(rows: &mut [Row], pairings: &[Pairing]) {
    for pairing in pairings {
        for &entrant in &pairing.entrants {
            rows[entrant].latest_pairing = Some(pairing.number);
        }
    }
    for OwnResult { entrant, opponent, points } in pairings.iter().flat_map(results_of) {
        let row = &mut rows[entrant];
        row.points += points;
        match opponent {
            Some(_) => row.duels += 1,
            None => row.byes += 1,
        }
    }
}

/// Everybody's points must have been added up already.
fn add_tie_breaks(rows: &mut [Row], pairings: &[Pairing], system: PairingSystem) {
    for OwnResult { entrant, opponent, points } in pairings.iter().flat_map(results_of) {
        let opponents_points = match opponent {
            Some(opponent) => rows[opponent].points,
            // In a Swiss, a bye counts as an opponent with the entrant's own points.
            None if system == PairingSystem::Swiss => rows[entrant].points,
            None => 0,
        };
        rows[entrant].buchholz += opponents_points;
        rows[entrant].sonneborn_berger += opponents_points * points;
    }
}

/// Empty while the pairing has no result.
fn results_of(pairing: &Pairing) -> impl Iterator<Item = OwnResult> {
    let points = pairing.points.as_deref().unwrap_or_default();
    pairing.entrants.iter().zip(points).map(|(&entrant, &points)| OwnResult {
        entrant,
        opponent: pairing.opponent_of(entrant),
        points,
    })
}
