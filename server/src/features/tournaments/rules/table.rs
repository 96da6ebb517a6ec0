//! The table: points, tie-breaks and ranks.

use std::cmp::Reverse;

use catchme_protocol::PairingSystem;

use super::StoredTournament;

#[derive(Debug)]
pub struct Table {
    /// By entrant, also for those who are not in `order`.
    pub rows: Vec<Row>,
    /// The entrants, the best first, without those who went before they were ever paired.
    pub order: Vec<usize>,
}

/// Only pairings with a result count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// From 1, or 0 for somebody who is not in the table.
    pub rank: u32,
    pub points: u32,
    pub buchholz: u32,
    pub sonneborn_berger: u32,
    pub duels: u32,
    pub byes: u32,
    /// The number of their latest pairing, with or without a result.
    pub latest: Option<usize>,
}

impl Table {
    pub fn of(StoredTournament { header, entrants, pairings, .. }: &StoredTournament) -> Table {
        let system = header.terms.system;
        let mut rows = vec![Row::default(); entrants.len()];
        for pairing in pairings {
            pairing.entrants.iter().for_each(|&it| rows[it].latest = Some(pairing.number));
        }
        // Each is an entrant, their opponent unless it was a bye, and the points that they won.
        let results = || {
            pairings.iter().flat_map(|pairing| {
                let sides = pairing.entrants.iter().zip(pairing.points.iter().flatten());
                sides.map(|(&entrant, &points)| (entrant, pairing.opponent_of(entrant), points))
            })
        };
        for (entrant, opponent, points) in results() {
            rows[entrant].points += points;
            rows[entrant].duels += u32::from(opponent.is_some());
            rows[entrant].byes += u32::from(opponent.is_none());
        }
        for (entrant, opponent, points) in results() {
            let as_own_opponent = (system == PairingSystem::Swiss).then_some(entrant);
            let strength = opponent.or(as_own_opponent).map_or(0, |it| rows[it].points);
            rows[entrant].buchholz += strength;
            rows[entrant].sonneborn_berger += strength * points;
        }

        let merit = |row: Row| match system {
            PairingSystem::Swiss => [row.points, row.buchholz, row.sonneborn_berger],
            PairingSystem::RoundRobin => [row.points, row.sonneborn_berger, 0],
            _ => [row.points, 0, 0],
        };
        let is_listed = |&it: &usize| !entrants[it].has_gone() || rows[it].latest.is_some();
        let mut order: Vec<usize> = (0..entrants.len()).filter(is_listed).collect();
        order.sort_by_key(|&entrant| Reverse(merit(rows[entrant])));
        for (place, &entrant) in order.iter().enumerate() {
            let above = place.checked_sub(1).map(|above| rows[order[above]]);
            let level = above.filter(|&above| merit(above) == merit(rows[entrant]));
            rows[entrant].rank = level.map_or(place as u32 + 1, |above| above.rank);
        }
        Table { rows, order }
    }
}
