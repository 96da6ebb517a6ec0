//! The solver against a naive search.

use catchme_engine::{Limits, review, solve, winner};
use catchme_rules::{House, Position};

use crate::naive::Naive;
use crate::support::*;

fn setups() -> [Limits; 4] {
    [(1, 1 << 20), (2, 1 << 20), (1, 0), (2, 512)].map(|(threads, memory_bytes)| Limits {
        threads,
        memory_bytes,
        ..Limits::default()
    })
}

fn assert_agrees(house: &House, position: &Position, naive: &mut Naive) {
    let expected = naive.solve(position);
    for limits in setups() {
        let context = format!("{limits:?} at {position:?} in\n{}", house.source());
        assert_eq!(winner(house, position, &limits), Some(expected.winner), "{context}");
        assert_eq!(solve(house, position, &limits).as_ref(), Some(&expected), "{context}");
    }
}

#[test]
fn whole_games_in_small_houses() {
    for seed in 0..80 {
        let random = &mut random(seed);
        let house = random_house(3 + seed as usize % 2, 2 + seed as usize % 3 / 2, random);
        let mut naive = Naive::new(&house);
        for position in positions(&house, &random_game(&house, random)).iter().rev() {
            if house.walls().len() - position.plies() <= 16 {
                assert_agrees(&house, position, &mut naive);
            }
        }
    }
}

/// A proof is used again wherever the walls that it rests on are the same. Wrong grounds show only
/// when a table outlives many positions, as in a review, so these are checked by the thousand.
#[test]
fn proofs_that_are_used_again_in_other_positions_hold_there() {
    let mut checked = 0;
    for seed in 0..150 {
        let random = &mut random(seed);
        let house = random_house(3 + seed as usize % 3, 3, random);
        if house.walls().len() > 21 {
            continue;
        }
        let mut naive = Naive::new(&house);
        for memory_bytes in [1 << 20, 4096, 64] {
            let moves = random_game(&house, random);
            let found = review(&house, &moves, &Limits { memory_bytes, ..Limits::default() });
            for (at, analysis) in positions(&house, &moves).iter().zip(found.unwrap().positions) {
                let expected = naive.solve(at).moves.into_iter().map(|it| (it.winner, it.plies));
                let verdicts = analysis.moves.iter().map(|it| (it.winner, it.plies.unwrap()));
                assert!(expected.eq(verdicts), "{at:?} in\n{}", house.source());
                checked += analysis.moves.len();
            }
        }
    }
    assert!(checked > 5000, "{checked}");
}

/// These keys are hashes, and enough walls are left for a second thread to start.
#[test]
fn endgames_in_houses_of_over_64_and_over_128_walls() {
    for (side, least_walls) in [(8, 65), (11, 129)] {
        let mut checked = 0;
        for seed in 0..25 {
            let random = &mut random(seed);
            let house = random_house(side, side, random);
            if house.walls().len() < least_walls {
                continue;
            }
            let mut naive = Naive::new(&house);
            for position in positions(&house, &game(&house, [level(3); 2], seed)).iter().rev() {
                if reachable_walls(&house, position) > 17 || naive.positions_seen() > 20_000 {
                    break;
                }
                assert_agrees(&house, position, &mut naive);
                checked += 1;
            }
        }
        assert!(checked >= 20, "{checked}");
    }
}

fn reachable_walls(house: &House, position: &Position) -> usize {
    let mut spaces = catchme_rules::Role::BOTH.map(|role| position.at(role)).to_vec();
    let mut walls = std::collections::BTreeSet::new();
    while let Some(space) = spaces.pop() {
        for &wall in house.walls_of(space) {
            if !position.is_used(wall) && walls.insert(wall) {
                spaces.extend(house.wall(wall).unwrap().beyond(space));
            }
        }
    }
    walls.len()
}

#[test]
fn threads_and_table_sizes_agree_on_larger_houses() {
    // Enough walls for threads to share the work, and few enough to be quick.
    let houses = (0..).map(|seed| random_house(5, 3, &mut random(seed)));
    for house in houses.filter(|house| (27..=28).contains(&house.walls().len())).take(5) {
        let expected = solve(&house, &Position::start(), &Limits::default());
        for (threads, memory_bytes) in [(2, 1 << 24), (3, 1 << 16)] {
            let limits = Limits { threads, memory_bytes, ..Limits::default() };
            assert_eq!(solve(&house, &Position::start(), &limits), expected);
        }
    }
}
