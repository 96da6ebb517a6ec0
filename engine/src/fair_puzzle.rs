//! Puzzles that are hard to guess and unlike each other, mined to order from random games.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use catchme_rules::{House, Position, Role, Space, WallId};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use crate::{Limits, Puzzle, Solution, solve};

/// A guess at a fair puzzle's first move is right once in this many times, at most.
const GUESSES: usize = 3;
/// Mining stops after this many games, since a house may not have all that is wanted.
const MOST_GAMES: usize = 6000;
/// The most that solving one position may cost. A server then judges each move at once.
const SOLVE_NODES: u64 = 40_000;

/// How many puzzles of one kind [`fair_puzzles`] is to find.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    /// Who is to move and win.
    pub role: Role,
    /// Plies to the win against the best defence.
    pub depth: u32,
    /// How many.
    pub count: usize,
}

/// Mines [fair](is_fair) puzzles until it has what is `wanted`, or the house seems to have no more.
/// The same seed gives the same puzzles, the shallowest first.
///
/// No puzzle has a [`shape`] that is in `taken`, to which the new shapes are added. A game gives one
/// puzzle at most, so that none is the end of another.
pub fn fair_puzzles(
    house: &House,
    seed: u64,
    wanted: &[Wanted],
    taken: &mut HashSet<u64>,
) -> Vec<Puzzle> {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut wanted = wanted.to_vec();
    let mut found = Vec::new();
    for _ in 0..MOST_GAMES {
        let depths = wanted.iter().filter(|kind| kind.count > 0).map(|kind| kind.depth);
        let Some(deepest) = depths.max() else { break };
        let walls = random_game(house, &mut random);
        for plies in (0..walls.len()).rev() {
            let position = Position::after(house, &walls[..plies]).expect("the game is legal");
            if safe_moves(house, &position).len() < GUESSES {
                continue;
            }
            let limits = Limits { nodes: Some(SOLVE_NODES), ..Limits::default() };
            let Some(solution) = solve(house, &position, &limits) else { break };
            if solution.plies > deepest + 2 {
                break;
            }
            let (role, depth) = (Role::to_move_after(plies), solution.plies);
            let kind = wanted.iter_mut().find(|kind| (kind.role, kind.depth) == (role, depth));
            if let Some(kind) = kind
                && kind.count > 0
                && is_fair(house, &position, &solution)
                && taken.insert(shape(house, &position))
            {
                kind.count -= 1;
                found.push(Puzzle { moves: walls[..plies].to_vec(), role, depth });
                break;
            }
        }
    }
    found.sort_by_key(|puzzle| puzzle.depth);
    found
}

/// Whether the position is a puzzle in which a guess is seldom right: the mover can go to three spaces
/// or more, exactly one of them wins, and at most a third of the walls lead there. Nobody would guess
/// that walking into the Sheriff wins, so those walls do not count.
pub fn is_fair(house: &House, position: &Position, solution: &Solution) -> bool {
    let mover = Role::to_move_after(position.plies());
    let wins = |wall| solution.moves.iter().any(|it| (it.wall, it.winner) == (wall, mover));
    let moves = safe_moves(house, position);
    let winning: Vec<_> = moves.iter().copied().filter(|&(wall, _)| wins(wall)).collect();
    let spaces = |moves: &[(WallId, Space)]| moves.iter().map(|it| it.1).collect::<HashSet<_>>();
    spaces(&moves).len() >= GUESSES
        && spaces(&winning).len() == 1
        && winning.len() * GUESSES <= moves.len()
}

/// A number that two positions share if they are the same puzzle: a mirror image, a turned copy, or the
/// same maze left over in another house. It depends only on who is to move, and on how the unused
/// walls join the spaces that the players can still reach.
///
/// Two different puzzles can share a number too, though seldom. Do not store it.
pub fn shape(house: &House, position: &Position) -> u64 {
    // Each space gets a label that says who is in it. Every round mixes in its neighbours' labels, so
    // in the end a player's label describes all that can be reached from there.
    let is_in = |role, space| position.at(role) == space;
    let mut labels = vec![0; house.spaces().count()];
    for space in house.spaces() {
        labels[space.index()] = hash(Role::BOTH.map(|role| is_in(role, space)));
    }
    // The number of rounds is the same in every house, so that houses can be compared.
    for _ in 0..8 {
        let before = labels.clone();
        for space in house.spaces() {
            let exits = exits(house, position, space);
            let mut neighbours: Vec<_> = exits.map(|(_, to)| before[to.index()]).collect();
            neighbours.sort_unstable();
            labels[space.index()] = hash((before[space.index()], neighbours));
        }
    }
    hash((position.plies() % 2, Role::BOTH.map(|role| labels[position.at(role).index()])))
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A space's unused walls, each with the space beyond it.
fn exits(house: &House, position: &Position, from: Space) -> impl Iterator<Item = (WallId, Space)> {
    let unused = house.walls_of(from).iter().filter(|&&wall| !position.is_used(wall));
    unused.filter_map(move |&wall| Some((wall, house.wall(wall)?.beyond(from)?)))
}

/// The legal moves, but for the Gangster's into the Sheriff's space.
fn safe_moves(house: &House, position: &Position) -> Vec<(WallId, Space)> {
    let Some(mover) = position.turn(house) else { return Vec::new() };
    let is_safe = |to| mover == Role::Sheriff || to != position.at(Role::Sheriff);
    exits(house, position, position.at(mover)).filter(|&(_, to)| is_safe(to)).collect()
}

/// Random safe moves from the start, for as long as there are any.
fn random_game(house: &House, random: &mut Pcg64Mcg) -> Vec<WallId> {
    let mut position = Position::start();
    let mut walls = Vec::new();
    while let Some(&(wall, _)) = safe_moves(house, &position).choose(random) {
        position = position.play(house, wall).expect("a safe move is legal");
        walls.push(wall);
    }
    walls
}
