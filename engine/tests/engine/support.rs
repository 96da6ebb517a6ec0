//! Houses and games for the tests.

use std::collections::BTreeSet;

use catchme_engine::{Level, Limits, choose};
use catchme_rules::{House, Position, WallId};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

pub const CLASSIC_GAME: [u16; 11] = [1, 4, 8, 5, 13, 10, 11, 14, 6, 2, 9];

pub fn random(seed: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(seed)
}

pub fn read(file: &str) -> House {
    House::read(file.as_bytes(), None).unwrap().house
}

pub fn built_in(id: &str) -> &'static House {
    catchme_houses::get(id).unwrap()
}

pub fn level(number: u8) -> Level {
    Level::new(number).unwrap()
}

pub fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

/// A grid whose cells often join a neighbour's room, so rooms come in all shapes.
pub fn random_house(width: usize, height: usize, random: &mut Pcg64Mcg) -> House {
    loop {
        let mut fresh = '一'..;
        let mut rows: Vec<Vec<char>> = Vec::new();
        for _ in 0..height {
            let mut row = Vec::new();
            for x in 0..width {
                let joined = [row.last().copied(), rows.last().map(|above| above[x]), None];
                row.push(joined[random.random_range(0..3)].or_else(|| fresh.next()).unwrap());
            }
            rows.push(row);
        }
        let rows: Vec<String> = rows.into_iter().map(String::from_iter).collect();
        if let Ok(reading) = House::read(rows.join("\n").as_bytes(), None) {
            return reading.house;
        }
    }
}

/// As large as the rules allow: 100 rooms and nearly 256 walls, with a corridor past every room.
pub fn largest_houses() -> [House; 2] {
    let rooms = |from: usize, count: usize| String::from_iter(('一'..).skip(from).take(count));
    let grid: Vec<_> = (0..10).map(|row| rooms(row * 10, 10)).collect();
    let corridor = [rooms(0, 41), "A".repeat(41), rooms(41, 41)];
    [read(&grid.join("\n")), read(&corridor.join("\n"))]
}

/// A whole game of random moves that avoid needless surrender.
pub fn random_game(house: &House, random: &mut Pcg64Mcg) -> Vec<WallId> {
    play(house, |position| {
        let mut walls = position.legal(house);
        walls.retain(|&wall| !position.is_needless_surrender(house, wall));
        walls.choose(random).copied()
    })
}

/// A whole game between two levels, the Gangster's first.
pub fn game(house: &House, levels: [Level; 2], seed: u64) -> Vec<WallId> {
    play(house, |at| choose(house, at, levels[at.plies() % 2], seed, &Limits::default()))
}

pub fn play(house: &House, mut mover: impl FnMut(&Position) -> Option<WallId>) -> Vec<WallId> {
    let (mut position, mut moves) = (Position::start(), Vec::new());
    while let Some(wall) = mover(&position) {
        position = position.play(house, wall).unwrap();
        moves.push(wall);
    }
    assert!(position.ending(house).is_some());
    moves
}

/// The start, and the position after each move.
pub fn positions(house: &House, moves: &[WallId]) -> Vec<Position> {
    (0..=moves.len()).map(|plies| Position::after(house, &moves[..plies]).unwrap()).collect()
}

pub fn follow(house: &House, from: &Position, line: &[WallId]) -> Position {
    line.iter().fold(*from, |position, &wall| position.play(house, wall).unwrap())
}

/// The spaces that `walls` lead the mover to.
pub fn destinations(
    house: &House,
    position: &Position,
    walls: impl IntoIterator<Item = WallId>,
) -> BTreeSet<usize> {
    let mover = position.turn(house).unwrap();
    walls.into_iter().map(|wall| follow(house, position, &[wall]).at(mover).index()).collect()
}
