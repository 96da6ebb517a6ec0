//! What the engine is asked about puzzles. These jobs always run on this machine.

use std::time::Duration;

use catchme_engine::{self as engine, Limits, MoveValue, Solution};
use catchme_protocol::Theme;
use catchme_rules::{House, Position, Role, WallId};

use super::themes::themes;
use crate::base::pools::Job;
use crate::features::engine::search_limits;

/// Only a guard. A puzzle is solved in milliseconds, and [`SOLVING_NODES`] stops the search in a
/// task of homework after about a second.
const SOLVING_TIME: Duration = Duration::from_secs(8);
/// What solving one position may cost. Unlike a limit on time, this does not depend on how busy the
/// server is.
const SOLVING_NODES: u64 = 10_000_000;

/// Solves a position, and each one that best play leads to from there, as far as the limits allow.
pub struct SolveLine {
    pub house: House,
    pub position: Position,
}

impl Job for SolveLine {
    type Answer = Vec<(Position, Solution)>;

    fn run(self) -> Self::Answer {
        solve_line(&self.house, self.position)
    }
}

/// Finds the themes of a puzzle.
pub struct FindThemes {
    pub house: House,
    pub position: Position,
}

impl Job for FindThemes {
    type Answer = Vec<Theme>;

    fn run(self) -> Self::Answer {
        themes(&self.house, &solve_line(&self.house, self.position))
    }
}

fn solve_line(house: &House, start: Position) -> Vec<(Position, Solution)> {
    let limits = Limits { nodes: Some(SOLVING_NODES), ..search_limits(SOLVING_TIME) };
    let mut line = Vec::new();
    let mut next = Some(start);
    while let Some(position) = next
        && let Some(solution) = engine::solve(house, &position, &limits)
    {
        next = best_wall(&position, &solution).and_then(|wall| position.play(house, wall).ok());
        line.push((position, solution));
    }
    line
}

/// The wall that wins quickest, or else the one that loses slowest. Among equals it is the lowest.
/// `None` if the game is over.
pub fn best_wall(position: &Position, solution: &Solution) -> Option<WallId> {
    let mover = Role::to_move_after(position.plies());
    let cost = |value: &&MoveValue| {
        if value.winner == mover { value.plies } else { u32::MAX - value.plies }
    };
    solution.moves.iter().min_by_key(cost).map(|value| value.wall)
}

/// The walls after which the player to move still wins.
pub fn winning_walls(position: &Position, solution: &Solution) -> Vec<WallId> {
    let mover = Role::to_move_after(position.plies());
    solution.moves.iter().filter(|value| value.winner == mover).map(|value| value.wall).collect()
}
