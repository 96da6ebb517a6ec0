//! A core with and without gateways, each process on a host of its own.

mod costs;
mod latency;
mod spectators;

use crate::network::isolate;
use crate::outages::{self, Size};

/// Each can also be asked for alone.
pub const PARTS: [&str; 3] = ["spectators", "latency", "outages"];

/// Makes a run smaller and shorter, to try it out.
#[derive(Clone, Copy)]
pub struct Scale(pub f64);

impl Scale {
    fn of(self, full: usize) -> usize {
        (full as f64 * self.0).ceil() as usize
    }

    /// A time in seconds, or a number of moves in each game.
    fn of_length(self, full: usize) -> usize {
        self.of(full).max(5)
    }
}

pub async fn run(parts: &[&str], scale: Scale) {
    let flag = format!("--scale={}", scale.0);
    let Some(network) = isolate(&[parts, &[&flag]].concat()) else { return };
    if parts.contains(&"spectators") {
        spectators::run(&network, scale).await;
    }
    if parts.contains(&"latency") {
        latency::run(&network, scale).await;
    }
    if parts.contains(&"outages") {
        let size = Size { games: scale.of(1000).max(24), computer_games: scale.of(10).max(4) };
        outages::run(&network, size).await;
    }
}
