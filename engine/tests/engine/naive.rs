//! Slow and literal searches that use only the rules.

use std::collections::HashMap;

use catchme_engine::{MoveValue, Solution};
use catchme_rules::{House, Position, Role, Space, WallId};

/// Minimax over every wall, remembering each position.
pub struct Naive<'a> {
    house: &'a House,
    known: HashMap<Position, (Role, u32)>,
}

impl Naive<'_> {
    pub fn new(house: &House) -> Naive<'_> {
        Naive { house, known: HashMap::new() }
    }

    pub fn positions_seen(&self) -> usize {
        self.known.len()
    }

    pub fn solve(&mut self, position: &Position) -> Solution {
        let Some(mover) = position.turn(self.house) else {
            let winner = position.ending(self.house).unwrap().winner();
            return Solution { winner, plies: 0, moves: Vec::new() };
        };
        let mut moves = Vec::new();
        for wall in position.legal(self.house) {
            let (winner, plies) = self.value(&position.play(self.house, wall).unwrap());
            moves.push(MoveValue { wall, winner, plies: plies + 1 });
        }
        let quickest = moves.iter().filter(|m| m.winner == mover).map(|m| m.plies).min();
        let slowest = moves.iter().map(|m| m.plies).max().unwrap();
        let (winner, plies) = quickest.map_or((mover.other(), slowest), |plies| (mover, plies));
        Solution { winner, plies, moves }
    }

    fn value(&mut self, position: &Position) -> (Role, u32) {
        if let Some(&value) = self.known.get(position) {
            return value;
        }
        let Solution { winner, plies, .. } = self.solve(position);
        self.known.insert(*position, (winner, plies));
        (winner, plies)
    }
}

/// The N-move strategy's score for `wall`.
pub fn score(house: &House, position: &Position, wall: WallId, n: u32) -> u32 {
    let used = house.walls().iter().map(|wall| wall.id).filter(|&wall| position.is_used(wall));
    run(house, &mut used.collect(), position.at(position.turn(house).unwrap()), wall, n)
}

fn run(house: &House, used: &mut Vec<WallId>, from: Space, wall: WallId, n: u32) -> u32 {
    let at = house.wall(wall).unwrap().beyond(from).unwrap();
    used.push(wall);
    let exits: Vec<_> = house.walls_of(at).iter().filter(|wall| !used.contains(wall)).collect();
    let score = match n {
        1 => exits.len() as u32,
        _ => exits.into_iter().map(|&next| run(house, used, at, next, n - 1)).max().unwrap_or(0),
    };
    used.pop();
    score
}
