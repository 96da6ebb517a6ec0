//! Head starts.

use catchme_engine::{Limits, choose, deal, solve};
use catchme_rules::{Position, Role};

use crate::support::*;

#[test]
fn deals_in_a_medium_house_are_long_contests_at_three_levels() {
    const DEALS: u64 = 6;
    const GAMES: u64 = 40;
    let (house, limits) = (built_in("bank"), Limits::default());
    let (mut winners, mut escapes) = (Vec::new(), [0; 3]);
    for seed in 0..DEALS {
        let opening = deal(house, seed, &limits).unwrap();
        let start = Position::after(house, &opening).unwrap();
        let solution = solve(house, &start, &limits).unwrap();
        assert!(start.turn(house) == Some(Role::Gangster) && solution.plies >= 14);
        winners.push(solution.winner);
        for (number, escapes) in (3..).zip(&mut escapes) {
            for game in seed * GAMES..(seed + 1) * GAMES {
                let mut at = start;
                while let Some(wall) = choose(house, &at, level(number), game, &limits) {
                    at = follow(house, &at, &[wall]);
                }
                *escapes += u64::from(at.ending(house).unwrap().winner() == Role::Gangster);
            }
        }
    }
    assert!(Role::BOTH.iter().all(|role| winners.contains(role)), "{winners:?}");
    let percents = escapes.map(|escapes| 100 * escapes / (DEALS * GAMES));
    assert!(percents.iter().all(|percent| (38..=62).contains(percent)), "{percents:?}");
}

#[test]
fn a_seed_repeats_its_deal() {
    let [first, again] = [1, 1].map(|seed| deal(built_in("cottage"), seed, &Limits::default()));
    assert!(first.is_some() && first == again);
}

#[test]
fn there_is_none_in_a_hopeless_house_or_without_a_budget() {
    assert_eq!(deal(&read("AB\nCD"), 1, &Limits::default()), None);
    assert_eq!(deal(built_in("bank"), 1, &nodes(10)), None);
}
