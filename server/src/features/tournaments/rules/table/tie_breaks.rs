//! Buchholz and Sonneborn-Berger. In a Swiss, the rounds that somebody did not play are treated as
//! in article 16 of FIDE's tie-break regulations (C.07) of March 2026, with every score doubled.

use std::collections::BTreeSet;

use catchme_protocol::{Decision, PairingSystem};

use super::Row;
use crate::features::tournaments::rules::Pairing;

/// Everybody's points must have been added up already.
pub fn add(rows: &mut [Row], pairings: &[&Pairing], system: PairingSystem) {
    if system == PairingSystem::Swiss {
        return add_for_swiss(rows, pairings);
    }
    for pairing in pairings {
        for (entrant, points) in pairing.counted_points() {
            if let Some(opponent) = pairing.opponent_of(entrant) {
                let opponents_points = rows[opponent].points;
                add_opponent(&mut rows[entrant], opponents_points, points);
            }
        }
    }
}

fn add_opponent(row: &mut Row, opponents_points: u32, points_won: u32) {
    row.buchholz += opponents_points;
    row.sonneborn_berger += opponents_points * points_won;
}

/// A round that an entrant did not play counts as a made-up opponent with the entrant's own points.
/// After a forfeit, that opponent has no more than the real one. Otherwise they have no more than
/// one point for each round: a bye in a Swiss of 4 rounds adds 4 at most.
fn add_for_swiss(rows: &mut [Row], pairings: &[&Pairing]) {
    let pairings: Vec<_> = pairings.iter().filter(|it| !it.void && !it.taken_back).collect();
    let rounds: BTreeSet<u32> = pairings.iter().map(|pairing| pairing.round).collect();
    let mut attendances = vec![Attendance::default(); rows.len()];
    for pairing in &pairings {
        for (place, &entrant) in pairing.entrants.iter().enumerate() {
            attendances[entrant].note(pairing, place);
        }
    }
    let mut as_opponents = Vec::new();
    for (row, attendance) in rows.iter().zip(&attendances) {
        as_opponents.push(row.points + attendance.rounds_after_leaving(&rounds));
    }

    let one_point_each_round = rounds.len() as u32;
    for pairing in &pairings {
        for (entrant, points) in pairing.counted_points() {
            let own_points = rows[entrant].points;
            let opponents_points = match pairing.opponent_of(entrant) {
                Some(opponent) if pairing.is_meeting() => as_opponents[opponent],
                Some(opponent) if pairing.decided == Some(Decision::Forfeit) => {
                    own_points.min(as_opponents[opponent])
                }
                _ => own_points.min(one_point_each_round),
            };
            add_opponent(&mut rows[entrant], opponents_points, points);
        }
    }
    for (row, attendance) in rows.iter_mut().zip(&attendances) {
        let unpaired_rounds = (rounds.len() - attendance.paired_in.len()) as u32;
        row.buchholz += unpaired_rounds * row.points.min(one_point_each_round);
    }
}

/// The rounds that one entrant was there for.
#[derive(Clone, Default)]
struct Attendance {
    paired_in: BTreeSet<u32>,
    /// The last round that they were paired in and did not lose by forfeit, or 0.
    last_came_in: u32,
}

impl Attendance {
    fn note(&mut self, pairing: &Pairing, place: usize) {
        self.paired_in.insert(pairing.round);
        let has_no_points = pairing.points.as_ref().is_some_and(|points| points[place] == 0);
        let stayed_away = pairing.decided == Some(Decision::Forfeit) && has_no_points;
        if !stayed_away {
            self.last_came_in = self.last_came_in.max(pairing.round);
        }
    }

    /// In their opponents' sums, each of these rounds counts as a drawn duel. So nobody drops down
    /// the table because an opponent went home.
    fn rounds_after_leaving(&self, rounds: &BTreeSet<u32>) -> u32 {
        let later = rounds.range(self.last_came_in + 1..);
        later.filter(|round| !self.paired_in.contains(round)).count() as u32
    }
}
