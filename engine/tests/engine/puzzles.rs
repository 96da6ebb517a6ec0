//! Mined puzzles.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use catchme_engine::{Limits, Wanted, fair_puzzles, puzzles, shape, solve};
use catchme_rules::{Ending, Position, Role, WallId};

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

#[test]
fn a_mirror_image_has_the_same_shape_and_another_position_has_not() {
    let house = built_in("five-rooms");
    let after =
        |walls: [u16; 3]| shape(house, &Position::after(house, &walls.map(WallId)).unwrap());
    assert_eq!(after([1, 12, 5]), after([3, 14, 6]));
    assert_eq!(after([1, 12, 5]), after([4, 15, 5]));
    assert_ne!(after([1, 12, 5]), after([1, 14, 5]));
}

#[test]
fn fair_ones_are_mined_to_order_and_never_twice() {
    let (house, mut taken) = (built_in("cottage"), HashSet::new());
    let wanted = [(Role::Sheriff, 1), (Role::Gangster, 5)].map(|(role, depth)| Wanted {
        role,
        depth,
        count: 2,
    });
    let first = fair_puzzles(house, 1, &wanted, &mut taken);
    assert_eq!(first.iter().map(|puzzle| puzzle.depth).collect::<Vec<_>>(), [1, 1, 5, 5]);
    for puzzle in &first {
        let position = Position::after(house, &puzzle.moves).unwrap();
        let moves = solve(house, &position, &Limits::default()).unwrap().moves;
        let winning = moves.iter().filter(|m| m.winner == puzzle.role).count();
        assert!(winning > 0 && 3 * winning <= moves.len());
    }
    assert_eq!(fair_puzzles(house, 1, &wanted, &mut HashSet::new()), first);
    let second = fair_puzzles(house, 1, &wanted, &mut taken);
    assert!(second.len() == 4 && second.iter().all(|puzzle| !first.contains(puzzle)));
}

/// This is why the Gangster has no puzzle with a win in one.
#[test]
fn where_one_wall_lets_the_gangster_escape_every_wall_does() {
    let house = built_in("five-rooms");
    let (mut to_visit, mut seen, mut escapes) = (vec![Position::start()], HashSet::new(), 0);
    while let Some(position) = to_visit.pop() {
        let legal = position.legal(house);
        let next: Vec<_> = legal.iter().map(|&wall| position.play(house, wall).unwrap()).collect();
        let escaped = next.iter().filter(|it| it.ending(house) == Some(Ending::Escaped)).count();
        assert!(escaped == 0 || escaped == next.len());
        escapes += escaped;
        to_visit.extend(next.into_iter().filter(|&it| seen.insert(it)));
    }
    assert!(escapes > 0);
}
