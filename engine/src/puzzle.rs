//! Puzzles, mined from self-play.

use std::collections::{BTreeMap, HashSet};

use catchme_rules::{House, Position, Role, WallId};

use crate::board::{crossings, walls_along};
use crate::self_play::SelfPlay;
use crate::spaces::Spaces;
use crate::{Limits, Solution, solve};

/// The most that solving one puzzle may cost: a few milliseconds.
const SOLVE_NODES: u64 = 40_000;
/// The most that mining may cost for each puzzle wanted.
const NODES_PER_PUZZLE: u64 = 150_000;
/// Games for each puzzle wanted, so that there are some to choose from.
const GAMES_PER_PUZZLE: usize = 6;
/// The fewest plies that a puzzle's win may take. A player sees a quicker win without thinking.
const LEAST_DEPTH: u32 = 3;

/// A position in which exactly one space to run to keeps the win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The game so far.
    pub moves: Vec<WallId>,
    /// Who is to move and win.
    pub role: Role,
    /// Plies to the win against the best defence.
    pub depth: u32,
}

/// Up to `most` different puzzles, spread over both roles and all depths, the shallowest first.
///
/// The same seed gives the same puzzles unless `limits` cut the mining short.
pub fn puzzles(house: &House, seed: u64, most: usize, limits: &Limits) -> Vec<Puzzle> {
    let limits = limits.capped(NODES_PER_PUZZLE.saturating_mul(most as u64));
    let mut nodes_left = limits.nodes.unwrap_or(u64::MAX);
    let mut seen = HashSet::new();
    let mut found: [BTreeMap<u32, Vec<Puzzle>>; 2] = Default::default();
    for game in SelfPlay::new(house, seed, &limits).take(most.saturating_mul(GAMES_PER_PUZZLE)) {
        let walls = walls_along(house, &Position::start(), &game.spaces);
        // Each game gives one puzzle for each role at most: the earliest, since later ones would be
        // parts of its solution.
        let mut deepest = [None, None];
        for plies in (0..walls.len().saturating_sub(2)).rev() {
            let position = Position::after(house, &walls[..plies]).expect("self-play is legal");
            let one = Limits { nodes: Some(SOLVE_NODES.min(nodes_left)), ..Limits::default() };
            let solution = solve(house, &position, &one);
            nodes_left = nodes_left.saturating_sub(one.progress.nodes());
            let Some(solution) = solution else { break };
            let role = Role::to_move_after(plies);
            if is_puzzle(house, &position, role, &solution) && seen.insert(position) {
                let moves = walls[..plies].to_vec();
                deepest[role as usize] = Some(Puzzle { moves, role, depth: solution.plies });
            }
        }
        for puzzle in deepest.into_iter().flatten() {
            found[puzzle.role as usize].entry(puzzle.depth).or_default().push(puzzle);
        }
        if nodes_left == 0 {
            break;
        }
    }
    let mut chosen = interleave(found.map(|by_depth| interleave(by_depth.into_values())));
    chosen.truncate(most);
    chosen.sort_by_key(|puzzle| puzzle.depth);
    chosen
}

/// Whether exactly one space keeps the win, and some losing move does not lose at once.
fn is_puzzle(house: &House, position: &Position, role: Role, solution: &Solution) -> bool {
    let moves = || crossings(house, position).into_iter().zip(&solution.moves);
    let winning: Spaces = moves().filter(|m| m.1.winner == role).map(|((_, to), _)| to).collect();
    let tempting = moves().any(|(_, value)| value.winner != role && value.plies > LEAST_DEPTH);
    winning.size() == 1 && solution.plies >= LEAST_DEPTH && tempting
}

/// Takes one from each pile in turn.
fn interleave<T>(piles: impl IntoIterator<Item = Vec<T>>) -> Vec<T> {
    let mut numbered: Vec<_> =
        piles.into_iter().flat_map(|pile| pile.into_iter().enumerate()).collect();
    numbered.sort_by_key(|card| card.0);
    numbered.into_iter().map(|card| card.1).collect()
}
