//! Mined puzzles.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use catchme_engine::{Limits, puzzles, solve};
use catchme_rules::{Position, Role};

use crate::support::*;

#[test]
fn each_has_one_winning_space_and_is_quick_to_solve() {
    for house in ["chapel", "manor", "castle"].map(built_in) {
        let found = puzzles(house, 1, 24, &Limits::default());
        assert_eq!(found.len(), 24, "{}", house.name());
        let mut seen = HashSet::new();
        for puzzle in &found {
            let position = Position::after(house, &puzzle.moves).unwrap();
            assert!(seen.insert(position));
            assert_eq!(position.turn(house), Some(puzzle.role));
            let solution = solve(house, &position, &nodes(100_000)).unwrap();
            assert_eq!((solution.winner, solution.plies), (puzzle.role, puzzle.depth));
            let winning = solution.moves.iter().filter(|m| m.winner == puzzle.role).map(|m| m.wall);
            assert_eq!(destinations(house, &position, winning).len(), 1);
            assert!(solution.moves.iter().any(|m| m.winner != puzzle.role && m.plies > 3));
        }
        assert!(Role::BOTH.iter().all(|&role| found.iter().any(|puzzle| puzzle.role == role)));
        assert!(found.iter().map(|puzzle| puzzle.depth).collect::<BTreeSet<_>>().len() >= 4);
    }
}

#[test]
fn a_seed_repeats_them() {
    let mine = |seed| puzzles(built_in("farm"), seed, 10, &Limits::default());
    assert_eq!(mine(1), mine(1));
    assert_ne!(mine(1), mine(2));
}

#[test]
fn there_may_be_none() {
    assert_eq!(puzzles(&read("AB\nCD"), 1, 10, &Limits::default()), []);
    assert_eq!(puzzles(built_in("farm"), 1, 10, &Limits::within(Duration::ZERO)), []);
}
