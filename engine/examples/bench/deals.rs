//! How fair head starts are, on games that the dealer never saw.

use catchme_engine::{Limits, Size, choose, deal, generate, solve, winner};
use catchme_rules::{House, Position, Role};

use crate::samples::level;
use crate::{heading, spread, timed};

/// Far from the seeds in the tests.
const FIRST_SEED: u64 = 2_000_000;
const GAMES: u64 = 40;

/// One deal in each of many generated houses.
pub fn run() {
    let levels = ["Level 3", "Level 4", "Level 5"];
    let rest =
        ["Perfect play", "Plies left", "1–1 at level 5", "2–0, level 5 on 4", "Median", "Slowest"];
    heading(&[&["Size", "Dealt", "Moves"][..], &levels, &rest].concat());
    for (size, houses) in [(Size::Small, 40), (Size::Medium, 60), (Size::Large, 60)] {
        let (mut deals, mut times) = (Vec::new(), Vec::new());
        for seed in FIRST_SEED..FIRST_SEED + houses {
            let house = generate(size, seed);
            let (opening, ms) = timed(|| deal(&house, seed, &Limits::default()));
            let position = opening.map(|it| Position::after(&house, &it).expect("it is legal"));
            deals.extend(position.map(|position| (house, position)));
            times.push(ms);
        }
        let share = |test: &dyn Fn(&House, &Position, u64) -> bool, games: u64| {
            let seeds =
                |deal: u64| (0..games).map(move |game| FIRST_SEED + 2 * (deal * games + game));
            let count = |((house, position), deal): (&(House, Position), u64)| {
                seeds(deal).filter(|&seed| test(house, position, seed)).count()
            };
            let passed: usize = deals.iter().zip(0..).map(count).sum();
            format!("{:.0}%", 100.0 * passed as f64 / (deals.len() as u64 * games) as f64)
        };
        let range = |values: Vec<f64>| {
            let [least, _, most] = spread(values);
            format!("{least} to {most}")
        };
        let plies = |(house, at): &(House, Position)| {
            f64::from(solve(house, at, &Limits::default()).expect("there is no limit").plies)
        };
        let mut row = vec![format!("{size:?}"), format!("{} of {houses}", deals.len())];
        row.push(range(deals.iter().map(|deal| deal.1.plies() as f64).collect()));
        row.extend(
            [3, 4, 5].map(|n| share(&|house, at, seed| escapes(house, at, [n, n], seed), GAMES)),
        );
        row.push(share(
            &|house, at, _| winner(house, at, &Limits::default()) == Some(Role::Gangster),
            1,
        ));
        row.push(if size == Size::Large {
            String::new()
        } else {
            range(deals.iter().map(plies).collect())
        });
        let duel = |house: &House, at: &Position, [a, b]: [u8; 2], seed| {
            [escapes(house, at, [a, b], seed), !escapes(house, at, [b, a], seed + 1)]
        };
        row.push(share(
            &|house, at, seed| duel(house, at, [5, 5], seed).iter().filter(|it| **it).count() == 1,
            GAMES / 2,
        ));
        row.push(share(&|house, at, seed| duel(house, at, [5, 4], seed) == [true; 2], GAMES / 2));
        let [_, median, slowest] = spread(times);
        println!("| {} | {median:.0} ms | {slowest:.0} ms |", row.join(" | "));
    }
}

/// Whether the Gangster wins a game between two levels, his own first.
fn escapes(house: &House, from: &Position, levels: [u8; 2], seed: u64) -> bool {
    let mut at = *from;
    while let Some(wall) =
        choose(house, &at, level(levels[at.plies() % 2]), seed, &Limits::default())
    {
        at = at.play(house, wall).expect("a level's move is legal");
    }
    at.ending(house).is_some_and(|ending| ending.winner() == Role::Gangster)
}
