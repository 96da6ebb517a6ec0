//! The classic strategies against their definitions.

use std::cmp::Reverse;

use catchme_engine::{Limits, MoveValue, classic_move, hint};
use catchme_rules::{House, Position, WallId};

use crate::naive::{Naive, score};
use crate::support::*;

fn each_position(mut check: impl FnMut(&House, &Position, &mut Naive)) {
    for seed in 0..25 {
        let random = &mut random(seed);
        let house = random_house(3, 2, random);
        let mut naive = Naive::new(&house);
        let game = positions(&house, &random_game(&house, random));
        game[..game.len() - 1].iter().for_each(|position| check(&house, position, &mut naive));
    }
}

fn best(house: &House, position: &Position, walls: Vec<WallId>, n: u32) -> Option<WallId> {
    let walls = walls.into_iter().filter(|&wall| !position.is_needless_surrender(house, wall));
    walls.min_by_key(|&wall| Reverse(score(house, position, wall, n)))
}

#[test]
fn hints_score_every_run_and_never_surrender_needlessly() {
    each_position(|house, position, _| {
        for n in 1..=7 {
            let hint = hint(house, position, n, &Limits::default()).unwrap();
            let walls = position.legal(house);
            let scores: Vec<_> = walls.iter().map(|&w| (w, score(house, position, w, n))).collect();
            assert_eq!(hint.scores, scores);
            assert_eq!(Some(hint.wall), best(house, position, walls, n));
        }
    });
}

#[test]
fn the_watch_comes_before_scores() {
    each_position(|house, position, naive| {
        let (mover, values) = (position.turn(house).unwrap(), naive.solve(position).moves);
        for n in 1..=5 {
            let forced = |value: &MoveValue, role| value.winner == role && value.plies <= 2 * n;
            let wins = values.iter().filter(|v| forced(v, mover)).map(|v| v.wall).collect();
            let safe =
                values.iter().filter(|v| !forced(v, mover.other())).map(|v| v.wall).collect();
            let tiers = [wins, safe, position.legal(house)];
            let expected = tiers.into_iter().find_map(|walls| best(house, position, walls, n));
            assert_eq!(classic_move(house, position, n, &Limits::default()), expected);
        }
    });
}

#[test]
fn a_run_longer_than_the_house_scores_nothing() {
    let (house, start) = (built_in("castle"), Position::start());
    let hint = hint(house, &start, u32::MAX, &Limits::default()).unwrap();
    assert!(hint.scores.iter().all(|&(_, score)| score == 0));
    assert!(classic_move(built_in("five-rooms"), &start, u32::MAX, &Limits::default()).is_some());
}

#[test]
fn a_finished_game_has_no_hint() {
    let house = built_in("five-rooms");
    let end = Position::after(house, &CLASSIC_GAME.map(WallId)).unwrap();
    assert_eq!(hint(house, &end, 2, &Limits::default()), None);
    assert_eq!(classic_move(house, &end, 2, &Limits::default()), None);
}
