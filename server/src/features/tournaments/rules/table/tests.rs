//! Swiss tables whose figures have been worked out by hand.

use catchme_protocol::{Decision, PairingSystem, Player, PlayerKind};

use super::Table;
use crate::features::tournaments::rules::{Entrant, Pairing, is_void_round};

/// A round's pairings. In `"AB20 CD20f E1"`, A beats B 2–0, C beats D by forfeit, and E has a bye.
/// A `c` marks a duel that was called off, and a duel without points is still in play.
fn round(number: u32, boards: &str) -> Vec<Pairing> {
    let pairing = |board: &str| {
        let letters = board.bytes().filter(u8::is_ascii_uppercase);
        let entrants = letters.map(|letter| usize::from(letter - b'A')).collect();
        let pairing = Pairing { round: number, entrants, ..Pairing::default() };
        let points: Vec<_> = board.chars().filter_map(|digit| digit.to_digit(10)).collect();
        match board.chars().last() {
            _ if points.is_empty() => pairing,
            _ if pairing.is_bye() => pairing.scored(&points, Decision::Bye),
            Some('f') => pairing.scored(&points, Decision::Forfeit),
            Some('c') => pairing.scored(&points, Decision::CalledOff),
            _ => pairing.scored(&points, Decision::Played),
        }
    };
    let pairings: Vec<_> = boards.split(' ').map(pairing).collect();
    let void = is_void_round(&pairings);
    pairings.into_iter().map(|pairing| Pairing { void, ..pairing }).collect()
}

/// Each entrant's points, Buchholz and Sonneborn-Berger.
fn figures(players: usize, rounds: &[&str]) -> Vec<[u32; 3]> {
    let (id, name) = Default::default();
    let player = Player { id, name, kind: PlayerKind::Guest, level: None, rating: None };
    let entrants: Vec<_> = (0..players).map(|it| Entrant::new(it, player.clone())).collect();
    let pairings: Vec<_> = (1..).zip(rounds).flat_map(|(it, boards)| round(it, boards)).collect();
    let table = Table::work_out(PairingSystem::Swiss, &entrants, &Vec::from_iter(&pairings));
    table.rows.iter().map(|row| [row.points, row.buchholz, row.sonneborn_berger]).collect()
}

#[test]
fn an_opponent_who_went_home_counts_as_having_drawn_the_later_rounds() {
    // D leaves with 0 points, and so counts as 2. A's bye counts as 3, although A has 5 points.
    assert_eq!(
        figures(4, &["AB20 CD20", "AC20 B1", "BC11 A1"]),
        [[5, 8, 13], [2, 10, 5], [3, 9, 6], [0, 3, 0]]
    );
}

#[test]
fn a_forfeit_counts_as_ones_own_points_but_no_more_than_the_absent_opponents() {
    // B counts as 1 + 1: the forfeited round adds nothing, and the one after it does.
    assert_eq!(
        figures(4, &["AD20 BC11", "AB20f CD20", "AC11 D1"]),
        [[5, 7, 10], [1, 6, 4], [4, 8, 9], [1, 10, 1]]
    );
}

#[test]
fn a_round_before_a_late_entry_adds_to_ones_own_sum_and_to_no_opponents() {
    assert_eq!(figures(3, &["AB20", "AC02 B1"]), [[2, 3, 2], [1, 3, 1], [2, 4, 4]]);
}

#[test]
fn a_duel_that_is_called_off_is_worth_as_much_as_the_bye() {
    let figures = figures(5, &["AB20 CD11c E1"]);
    assert_eq!(figures[2..], [[1, 1, 1]; 3]);
}

#[test]
fn a_round_in_play_makes_nobody_a_leaver() {
    assert_eq!(figures(4, &["AB20 CD11", "AC BD"]), figures(4, &["AB20 CD11"]));
}

#[test]
fn a_round_in_which_no_duel_was_finished_changes_no_figure() {
    let before = figures(5, &["AB20 CD11 E1"]);
    for last in ["AE11c BC11c D1", "AE20f BC11c D1", "AE00f BC00f D1"] {
        assert_eq!(figures(5, &["AB20 CD11 E1", last]), before, "{last}");
    }
    assert_eq!(figures(2, &["AB20f"]), [[2, 0, 0], [0, 0, 0]]);
}
