//! The computer opponents.

use std::collections::BTreeSet;
use std::time::Duration;

use catchme_engine::{Level, Limits, choose, solve};
use catchme_rules::{House, Position, Role, WallId};

use crate::support::*;

#[test]
fn there_are_six() {
    assert_eq!(Level::all().map(Level::number).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6]);
    assert_eq!([0, 7].map(Level::new), [None, None]);
}

#[test]
fn a_seed_repeats_a_game_and_other_seeds_vary_it() {
    let house = built_in("lighthouse");
    for level in Level::all() {
        assert_eq!(game(house, [level; 2], 7), game(house, [level; 2], 7));
        let games: BTreeSet<_> = (0..5).map(|seed| game(house, [level; 2], seed)).collect();
        assert!(games.len() >= 3, "{level:?}");
    }
}

#[test]
fn a_generous_deadline_changes_nothing() {
    let house = built_in("farm");
    for level in Level::all() {
        let limits = Limits::within(Duration::from_secs(3600));
        let timed = play(house, |position| choose(house, position, level, 3, &limits));
        assert_eq!(timed, game(house, [level; 2], 3));
    }
}

#[test]
fn every_level_still_moves_when_time_is_up() {
    let late = Limits::within(Duration::ZERO);
    for house in largest_houses().iter().chain([built_in("cottage")]) {
        for level in Level::all() {
            play(house, |position| {
                let wall = choose(house, position, level, 1, &late)?;
                assert!(!position.is_needless_surrender(house, wall));
                Some(wall)
            });
        }
    }
}

#[test]
fn budgets_hold_in_the_largest_houses() {
    for house in largest_houses() {
        for level in Level::all() {
            let limits = Limits::default();
            assert!(choose(&house, &Position::start(), level, 1, &limits).is_some());
            assert!(limits.progress.nodes() < 10_000_000);
        }
    }
}

#[test]
fn the_top_level_never_lets_a_win_go() {
    let winner = |house, moves: Vec<_>| {
        Position::after(house, &moves).unwrap().ending(house).unwrap().winner()
    };
    let (hideout, farm) = (built_in("hideout"), built_in("farm"));
    for (seed, opponent) in (0..6).zip(Level::all().cycle()) {
        assert_eq!(winner(hideout, game(hideout, [level(6), opponent], seed)), Role::Gangster);
        assert_eq!(winner(farm, game(farm, [opponent, level(6)], seed)), Role::Sheriff);
    }
}

/// The share of the spaces open to the opponent after `wall` that keep the opponent's win.
fn ways_to_stay_right(house: &House, position: &Position, wall: WallId) -> f64 {
    let next = position.play(house, wall).unwrap();
    let Some(opponent) = next.turn(house) else { return 1.0 };
    let replies = solve(house, &next, &Limits::default()).unwrap().moves;
    let right = replies.iter().filter(|reply| reply.winner == opponent).map(|reply| reply.wall);
    destinations(house, &next, right).len() as f64
        / destinations(house, &next, next.legal(house)).len() as f64
}

#[test]
fn the_top_level_sets_traps_in_lost_positions() {
    let house = built_in("chapel");
    let (mut chosen, mut average, mut lost) = (0.0, 0.0, 0.0);
    for seed in 0..30 {
        for position in positions(house, &random_game(house, &mut random(seed))).iter().skip(4) {
            let solution = solve(house, position, &Limits::default()).unwrap();
            if position.turn(house) != Some(solution.winner.other()) || solution.plies < 6 {
                continue;
            }
            let ways = |wall| ways_to_stay_right(house, position, wall);
            let sane: Vec<_> = solution.moves.iter().filter(|value| value.plies > 1).collect();
            average += sane.iter().map(|value| ways(value.wall)).sum::<f64>() / sane.len() as f64;
            chosen += ways(choose(house, position, level(6), seed, &Limits::default()).unwrap());
            lost += 1.0;
        }
    }
    assert!(lost > 30.0 && (average - chosen) / lost > 0.05, "{chosen} {average} {lost}");
}
