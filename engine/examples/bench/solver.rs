//! How long it takes to find who wins a house.

use catchme_engine::{Limits, winner};
use catchme_rules::Position;

use crate::samples::split_plot;
use crate::{heading, timed};

const HOUSES_OF_EACH_SIZE: u64 = 3;

/// Each row holds geometric means over its houses.
pub fn run() {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    heading(&["Rooms", "Walls", "Nodes", "1 thread", &format!("{cores} threads")]);
    for rooms in 12..=16 {
        let (mut walls, mut means) = (Vec::new(), [1.0; 3]);
        for seed in 0..HOUSES_OF_EACH_SIZE {
            let house = split_plot([9, 6], rooms, 100 * rooms as u64 + seed).expect("it is small");
            let limits = [1, cores].map(|threads| Limits { threads, ..Limits::default() });
            let [alone, team] = limits
                .each_ref()
                .map(|limits| timed(|| winner(&house, &Position::start(), limits)));
            assert!(alone.0.is_some() && alone.0 == team.0);
            walls.push(house.walls().len().to_string());
            let figures = [limits[0].progress.nodes() as f64 / 1e6, alone.1, team.1];
            for (mean, figure) in means.iter_mut().zip(figures) {
                *mean *= figure.powf(1.0 / HOUSES_OF_EACH_SIZE as f64);
            }
        }
        let [nodes, alone, team] = means;
        println!(
            "| {rooms} | {} | {nodes:.1} M | {alone:.0} ms | {team:.0} ms |",
            walls.join(", ")
        );
    }
}
