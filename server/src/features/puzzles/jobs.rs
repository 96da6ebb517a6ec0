//! What the engine is asked about puzzles.

use std::time::Duration;

use catchme_engine::{self as engine, Limits, MoveValue, Solution};
use catchme_protocol::Theme;
use catchme_rules::{House, Position, Role, WallId};

use super::themes::themes;
use crate::base::pools::Job;
use crate::features::engine::search_limits;

const PUZZLES_PER_HOUSE: usize = 24;
const MINING: Duration = Duration::from_secs(1);
/// Puzzles are chosen to be solved in milliseconds, and homework in about a second.
const SOLVING: Duration = Duration::from_secs(8);
/// What one position may cost. Unlike time, it does not depend on how busy the server is.
const SOLVING_NODES: u64 = 10_000_000;

pub struct MinePuzzles(pub House);

impl Job for MinePuzzles {
    type Answer = Vec<engine::Puzzle>;

    fn run(self) -> Self::Answer {
        engine::puzzles(&self.0, 1, PUZZLES_PER_HOUSE, &search_limits(MINING))
    }
}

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

/// Finds the themes of each of a house's puzzles.
pub struct FindThemes {
    pub house: House,
    pub positions: Vec<Position>,
}

impl Job for FindThemes {
    type Answer = Vec<Vec<Theme>>;

    fn run(self) -> Self::Answer {
        let of = |&position| themes(&self.house, &solve_line(&self.house, position));
        self.positions.iter().map(of).collect()
    }
}

fn solve_line(house: &House, start: Position) -> Vec<(Position, Solution)> {
    let limits = Limits { nodes: Some(SOLVING_NODES), ..search_limits(SOLVING) };
    let solved = |position| Some((position, engine::solve(house, &position, &limits)?));
    let next = |(position, solution): &(Position, Solution)| {
        solved(position.play(house, best_wall(position, solution)?).ok()?)
    };
    std::iter::successors(solved(start), next).collect()
}

/// The quickest win, or else the slowest loss, and the lowest wall of equals. `None` at the end.
pub fn best_wall(position: &Position, solution: &Solution) -> Option<WallId> {
    let mover = Role::to_move_after(position.plies());
    let cost = |value: &&MoveValue| match value.winner == mover {
        true => value.plies,
        false => u32::MAX - value.plies,
    };
    solution.moves.iter().min_by_key(cost).map(|value| value.wall)
}

/// The walls after which the player to move still wins.
pub fn winning_walls(position: &Position, solution: &Solution) -> Vec<WallId> {
    let mover = Role::to_move_after(position.plies());
    solution.moves.iter().filter(|value| value.winner == mover).map(|value| value.wall).collect()
}
