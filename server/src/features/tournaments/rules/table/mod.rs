//! The table: points, tie-breaks and ranks.

#[cfg(test)]
mod tests;
mod tie_breaks;

use std::cmp::Reverse;

use catchme_protocol::{Decision, PairingSystem};

use super::{Entrant, EntrantNumber, Pairing, PairingNumber, StoredTournament};

#[derive(Debug)]
pub struct Table {
    /// By entrant, also for the entrants who are not in `order`.
    pub rows: Vec<Row>,
    /// The entrants, the best first. Whoever went before they were ever paired is left out.
    pub order: Vec<EntrantNumber>,
}

/// One entrant's totals. Only pairings whose results [count](Pairing::counts) are in them.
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
    /// Their duels, without those that were forfeited.
    pub duels: u32,
    /// With or without a result. It is one that was taken back only if they have had no other.
    pub latest_pairing: Option<PairingNumber>,
}

impl Table {
    /// A finished tournament's stored table, or else the one that follows from the pairings.
    pub fn of(stored: &StoredTournament) -> Table {
        let StoredTournament { header, entrants, pairings, .. } = stored;
        if entrants.iter().all(|entrant| entrant.final_row.is_none()) {
            return Table::work_out(header.terms.system, entrants, &Vec::from_iter(pairings));
        }
        let rows = Vec::from_iter(entrants.iter().map(|it| it.final_row.unwrap_or_default()));
        let mut order: Vec<_> = (0..rows.len()).filter(|&number| rows[number].rank > 0).collect();
        order.sort_by_key(|&number| rows[number].rank);
        Table { rows, order }
    }

    /// `pairings` must be all of the tournament's, the oldest first.
    pub fn work_out(system: PairingSystem, entrants: &[Entrant], pairings: &[&Pairing]) -> Table {
        let mut rows = totals(entrants.len(), pairings);
        tie_breaks::add(&mut rows, pairings, system);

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

/// Each entrant's row, without its tie-breaks and its rank.
fn totals(entrants: usize, pairings: &[&Pairing]) -> Vec<Row> {
    let mut rows = vec![Row::default(); entrants];
    for pairing in pairings {
        for &entrant in &pairing.entrants {
            let latest = &mut rows[entrant].latest_pairing;
            if !pairing.taken_back || latest.is_none() {
                *latest = Some(pairing.number);
            }
        }
        let is_duel = !matches!(pairing.decided, Some(Decision::Bye | Decision::Forfeit));
        for (entrant, points) in pairing.counted_points() {
            rows[entrant].points += points;
            rows[entrant].duels += u32::from(is_duel);
        }
    }
    rows
}
