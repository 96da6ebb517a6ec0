//! How long it takes to find who wins a house.

use std::ops::RangeInclusive;

use catchme_engine::{Limits, winner};
use catchme_rules::{House, Position};

use crate::samples::fresh_grids;
use crate::{heading, timed};

const ROOMS: RangeInclusive<usize> = 13..=16;

/// The houses of [`run`] as house files, with a blank line after each.
pub fn print_houses() {
    for rooms in ROOMS {
        for (grid, letter) in fresh_grids(rooms).iter().zip('a'..) {
            println!("# {rooms}{letter}\n{grid}\n");
        }
    }
}

/// Each row holds geometric means over its houses.
pub fn run() {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    heading(&["Rooms", "Walls", "Nodes", "1 thread", &format!("{cores} threads")]);
    for rooms in ROOMS {
        let (mut walls, mut means) = (Vec::new(), [1.0; 3]);
        let grids = fresh_grids(rooms);
        for grid in &grids {
            let house = House::read(grid.as_bytes(), None).expect("the samples are valid").house;
            let limits = [1, cores].map(|threads| Limits { threads, ..Limits::default() });
            let [alone, team] = limits
                .each_ref()
                .map(|limits| timed(|| winner(&house, &Position::start(), limits)));
            assert!(alone.0.is_some() && alone.0 == team.0);
            walls.push(house.walls().len().to_string());
            let figures = [limits[0].progress.nodes() as f64 / 1e6, alone.1, team.1];
            for (mean, figure) in means.iter_mut().zip(figures) {
                *mean *= figure.powf(1.0 / grids.len() as f64);
            }
        }
        let [nodes, alone, team] = means;
        println!(
            "| {rooms} | {} | {nodes:.1} M | {alone:.0} ms | {team:.0} ms |",
            walls.join(", ")
        );
    }
}
