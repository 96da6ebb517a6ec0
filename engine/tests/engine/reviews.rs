//! Analyses and reviews.

use std::time::Duration;

use catchme_engine::{Analysis, Limits, Review, analyse, review, solve};
use catchme_rules::{House, Position, Role, WallId};

use crate::support::*;

#[test]
fn the_classic_game_is_lost_by_wall_2() {
    let house = built_in("five-rooms");
    let review = review(house, &CLASSIC_GAME.map(WallId), &Limits::default()).unwrap();
    let [mistake] = &review.mistakes[..] else { panic!("{:?}", review.mistakes) };
    assert_eq!((mistake.ply, mistake.role, mistake.wall), (10, Role::Sheriff, WallId(2)));
    assert!(mistake.exact);
    let before = Position::after(house, &CLASSIC_GAME.map(WallId)[..9]).unwrap();
    let end = follow(house, &before, &mistake.better).ending(house).unwrap();
    assert_eq!(end.winner(), Role::Sheriff);
}

#[test]
fn an_illegal_game_is_refused() {
    let refusal = review(built_in("five-rooms"), &[WallId(1), WallId(1)], &Limits::default());
    assert_eq!(refusal.unwrap_err().ply, 2);
}

/// Whatever is called exact is true, and the rest is at least consistent.
fn assert_honest(house: &House, position: &Position, analysis: &Analysis) {
    let truth = solve(house, position, &Limits::default()).unwrap();
    assert!(!analysis.exact || analysis.winner == truth.winner);
    assert!(analysis.plies.is_none_or(|plies| plies == truth.plies));
    assert_eq!(analysis.moves.len(), truth.moves.len());
    for (verdict, value) in analysis.moves.iter().zip(&truth.moves) {
        assert_eq!(verdict.wall, value.wall);
        assert!(!verdict.exact || verdict.winner == value.winner);
        assert!(verdict.plies.is_none_or(|plies| plies == value.plies));
    }
    let end = follow(house, position, &analysis.line).ending(house);
    if let Some(plies) = analysis.plies {
        assert_eq!(analysis.line.len(), plies as usize);
        assert_eq!(end.unwrap().winner(), truth.winner);
    }
    if position.turn(house) == Some(analysis.winner) {
        let first = analysis.moves.iter().find(|verdict| verdict.wall == analysis.line[0]);
        assert_eq!(first.unwrap().winner, analysis.winner);
    }
}

#[test]
fn every_budget_gives_an_honest_review() {
    let house = built_in("chapel");
    for seed in 0..8 {
        let moves = random_game(house, &mut random(seed));
        for limits in [nodes(0), nodes(100), nodes(2000), nodes(30_000), Limits::default()] {
            let review = review(house, &moves, &limits).unwrap();
            assert_eq!(review.positions.len(), moves.len() + 1);
            for (position, analysis) in positions(house, &moves).iter().zip(&review.positions) {
                assert_honest(house, position, analysis);
                assert_honest(house, position, &analyse(house, position, &limits));
                assert!(limits.nodes.is_some() || analysis.plies.is_some());
            }
            assert_names_every_swing(&review);
        }
    }
}

fn assert_names_every_swing(review: &Review) {
    let swings = review.positions.windows(2).zip(1..);
    let swings = swings.filter(|(pair, _)| pair[0].winner != pair[1].winner);
    let swings: Vec<usize> = swings.map(|(_, ply)| ply).collect();
    assert_eq!(review.mistakes.iter().map(|mistake| mistake.ply).collect::<Vec<_>>(), swings);
    assert!(review.mistakes.iter().all(|mistake| mistake.better[0] != mistake.wall));
}

#[test]
fn a_large_house_is_exact_at_the_end_and_estimated_at_the_start() {
    let house = built_in("castle");
    let moves = game(house, [level(3); 2], 1);
    let review = review(house, &moves, &nodes(1_000_000)).unwrap();
    assert!(!review.positions[0].exact && review.positions[0].plies.is_none());
    assert!(review.positions.iter().rev().take(10).all(|analysis| analysis.exact));
    assert_names_every_swing(&review);
}

#[test]
fn a_review_that_is_out_of_time_still_covers_the_game() {
    for house in largest_houses() {
        let moves = random_game(&house, &mut random(1));
        let review = review(&house, &moves, &Limits::within(Duration::ZERO)).unwrap();
        assert_eq!(review.positions.len(), moves.len() + 1);
        assert!(review.positions[moves.len()].exact);
    }
}

#[test]
fn thirty_two_walls_are_exact_throughout_on_a_small_budget() {
    let house = built_in("bank");
    let review = review(house, &game(house, [level(3); 2], 1), &nodes(3_000_000)).unwrap();
    assert!(review.positions.iter().flat_map(|analysis| &analysis.moves).all(|v| v.exact));
}
