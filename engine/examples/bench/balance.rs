//! How often the Gangster wins in built-in and generated houses.

use catchme_engine::{Limits, Size, generate, report};
use catchme_rules::Role;

use crate::{heading, spread, timed};

const HOUSES_OF_EACH_SIZE: u64 = 20;
/// Far from the seeds in the tests.
const FIRST_SEED: u64 = 1_000_000;

/// The report on each built-in house.
pub fn houses() {
    heading(&["House", "Rooms", "Walls", "Perfect play", "Gangster's share", "Plies", "Time"]);
    for (id, house) in catchme_houses::all() {
        let (found, ms) = timed(|| report(house, &Limits::default()));
        println!(
            "| `{id}` | {} | {} | {} | {:.0}% | {} | {ms:.0} ms |",
            house.rooms().len(),
            house.walls().len(),
            found.winner.map_or("unknown", Role::as_str),
            100.0 * f64::from(found.gangster_wins) / f64::from(found.games),
            found.typical_plies,
        );
    }
}

/// The report's games are a fresh sample: the generator picked its houses on other seeds.
pub fn generator() {
    heading(&["Size", "Walls", "Gangster's share", "Median time", "Slowest"]);
    for size in [Size::Small, Size::Medium, Size::Large] {
        let (mut walls, mut shares, mut times) = (Vec::new(), Vec::new(), Vec::new());
        for seed in FIRST_SEED..FIRST_SEED + HOUSES_OF_EACH_SIZE {
            let (house, ms) = timed(|| generate(size, seed));
            let found = report(&house, &Limits::default());
            walls.push(house.walls().len() as f64);
            shares.push(100.0 * f64::from(found.gangster_wins) / f64::from(found.games));
            times.push(ms);
        }
        let [walls, shares, times] = [walls, shares, times].map(spread);
        println!(
            "| {size:?} | {} to {} | {:.0}% to {:.0}% | {:.0} ms | {:.0} ms |",
            walls[0], walls[2], shares[0], shares[2], times[1], times[2],
        );
    }
}
