//! Head starts: openings after which the game is a real contest, for strong players too.
//!
//! From the start nearly every house is the Sheriff's. So a strong Gangster is played against a
//! careless Sheriff for some moves, and the position is kept if three levels all find it even.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use catchme_rules::{House, Position, Role, WallId};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::board::walls_along;
use crate::limits::Searched;
use crate::search::Search;
use crate::solver::is_narrow;
use crate::spaces::SpaceId;
use crate::word::Word;
use crate::{Level, Limits};

/// A level, the games that it has played against itself by the end of the round, and the least and
/// the most that the Gangster may have won of them. Most openings fail the first cheap rounds. The
/// bounds lean his way, since most that are tried lean the Sheriff's.
const ROUNDS: [(u8, u32, RangeInclusive<u32>); 8] = [
    (3, 12, 2..=10),
    (4, 12, 3..=10),
    (3, 40, 12..=30),
    (4, 40, 15..=31),
    (5, 10, 2..=9),
    (5, 24, 7..=19),
    (4, 100, 42..=74),
    (5, 60, 23..=43),
];
/// An opening that passes this many rounds will do where there is no better. In a small house level
/// 5 is perfect, and so finds no position even.
const PASSABLE_ROUNDS: usize = 4;
const OPENINGS: usize = 1500;
const PROOF_NODES: u64 = 1_500_000;
const SOLVABLE_WALLS: usize = 34;
/// With best play a deal lasts this many plies, or in a small house nearly half as many as it has walls.
const PLIES_LEFT: u32 = 14;

/// An opening of an even number of moves, which leaves both roles a fair chance.
///
/// `seed` also tosses a coin for who should win it with perfect play. If the search ends or meets
/// its `limits` before an opening suits in every way, the best so far is returned. `None` means
/// that none came near, as in a house of very few walls.
pub fn deal(house: &House, seed: u64, limits: &Limits) -> Option<Vec<WallId>> {
    let line = match is_narrow(house) {
        true => Dealer::<u32>::new(house, seed, limits).deal(),
        false => Dealer::<u128>::new(house, seed, limits).deal(),
    };
    Some(walls_along(house, &Position::start(), &line?))
}

struct Dealer<'a, W> {
    house: &'a House,
    random: Pcg64Mcg,
    /// For levels 1 to 5.
    players: [Search; 5],
    solver: Search<W>,
}

impl<'a, W: Word> Dealer<'a, W> {
    fn new(house: &'a House, seed: u64, limits: &Limits) -> Self {
        let start = Position::start();
        let players = [1, 2, 3, 4, 5].map(|number| level(number).search(house, &start, limits));
        // The deadline stays out of the table's size, so that it cannot change a deal it spares.
        let memory_bytes = limits.memory_bytes.min(4 << 20);
        let mut solver = Search::new(house, &start, &Limits { memory_bytes, ..Limits::default() });
        solver.budget = crate::limits::Budget::new(limits);
        Dealer { house, random: Pcg64Mcg::seed_from_u64(seed), players, solver }
    }

    fn deal(mut self) -> Option<Vec<SpaceId>> {
        let wanted = Role::BOTH[self.random.random_range(0..2)];
        let (mut best, mut best_merit, mut seen) = (None, (false, 0), HashSet::new());
        for _ in 0..OPENINGS {
            let Some((line, position)) = self.opening() else { continue };
            if !seen.insert(position) {
                continue;
            }
            let Ok(merit) = self.merit(&position, wanted, best_merit) else { break };
            if merit > best_merit {
                (best, best_merit) = (Some(line), merit);
            }
            if merit == (true, ROUNDS.len()) {
                break;
            }
        }
        best
    }

    /// Level 5 as the Gangster against level 1, for an eighth to a third of the walls. In a large house
    /// it is longer, up to half of them, so as to leave few enough to solve.
    fn opening(&mut self) -> Option<(Vec<SpaceId>, Position)> {
        let walls = self.house.walls().len();
        let least =
            (walls.saturating_sub(SOLVABLE_WALLS) / 2).min(walls / 4).max(walls / 16).max(1);
        let turns = self.random.random_range(least..=(walls / 6).max(least + walls / 24));
        let (mut line, mut position) = (Vec::new(), Position::start());
        for number in [5, 1].into_iter().cycle().take(2 * turns) {
            let player = &mut self.players[usize::from(number) - 1];
            player.board.set(self.house, &position);
            line.push(level(number).pick_afresh(player, &mut self.random)?);
            let wall = walls_along(self.house, &position, &line[line.len() - 1..])[0];
            position = position.play(self.house, wall).ok()?;
        }
        Some((line, position))
    }

    /// Whether `wanted` wins `position`, and how many rounds it passes. It is judged no further
    /// once it cannot beat `best`.
    fn merit(
        &mut self,
        position: &Position,
        wanted: Role,
        best: (bool, usize),
    ) -> Searched<(bool, usize)> {
        let (mut tallies, mut merit) = ([(0, 0); 5], (false, 0));
        for (passed, (number, games, even)) in (1..).zip(ROUNDS) {
            let (played, escapes) = &mut tallies[usize::from(number) - 1];
            *escapes += self.escapes(position, number, games - *played)?;
            *played = games;
            if !even.contains(escapes) {
                break;
            }
            if passed == PASSABLE_ROUNDS {
                match self.suits(position, wanted) {
                    Some(suits) if suits || !best.0 => merit.0 = suits,
                    _ => break,
                }
            }
            merit.1 = if passed < PASSABLE_ROUNDS { 0 } else { passed };
        }
        Ok(merit)
    }

    /// How many of `games` games the Gangster wins, when a level plays itself.
    fn escapes(&mut self, position: &Position, number: u8, games: u32) -> Searched<u32> {
        let (player, mut escapes) = (&mut self.players[usize::from(number) - 1], 0);
        for _ in 0..games {
            player.board.set(self.house, position);
            while let Some(to) = level(number).pick_afresh(player, &mut self.random) {
                player.board.play(to);
            }
            player.budget.check()?;
            escapes += u32::from(player.board.turn() == Role::Sheriff);
        }
        Ok(escapes)
    }

    /// Whether `wanted` wins, or `None` if somebody wins too soon. A position that is too large to
    /// solve counts as the Sheriff's, as most are.
    fn suits(&mut self, position: &Position, wanted: Role) -> Option<bool> {
        let plies = PLIES_LEFT.min(self.house.walls().len() as u32 * 7 / 15);
        self.solver.board.set(self.house, position);
        let judge = |solver: &mut Search<W>| {
            let winner = if solver.mover_wins()? { Role::Gangster } else { Role::Sheriff };
            let is_short = solver.wins_within(winner, plies.saturating_sub(1))?;
            Searched::Ok((!is_short).then_some(winner == wanted))
        };
        self.solver.rationed(1.0, PROOF_NODES, judge).unwrap_or(Some(wanted == Role::Sheriff))
    }
}

fn level(number: u8) -> Level {
    Level::new(number).expect("one of the six")
}
