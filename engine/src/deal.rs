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
use crate::solver::fits_u32;
use crate::spaces::SpaceId;
use crate::word::Word;
use crate::{Level, Limits};

/// The rounds that an opening must pass to count as even. Each has a level, the total of games that
/// this level has played against itself by the end of the round, and how many of them the Gangster
/// may have won. So `(3, 40, 12..=30)` asks for 12 to 30 wins in level 3's first 40 games.
///
/// Most openings fail the first, cheap rounds. The bounds favour the Gangster, because most
/// openings that are tried favour the Sheriff.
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
/// An opening that passes this many rounds is used if no better one is found. A small house may
/// have no opening that level 5 finds even.
const PASSABLE_ROUNDS: usize = 4;
/// The most openings that are tried for one deal.
const OPENINGS: usize = 1500;
/// The most that finding an opening's winner may cost.
const PROOF_NODES: u64 = 1_500_000;
/// In a large house, an opening is made long enough to leave about this many walls, if it can be.
const SOLVABLE_WALLS: usize = 34;
/// With best play, the game after an opening must last at least this many plies. In a house of
/// fewer than 30 walls, 7/15 of its walls are enough.
const PLIES_LEFT: u32 = 14;

/// An opening of an even number of moves, which leaves both roles a fair chance.
///
/// `seed` also tosses a coin for who should win it with perfect play. If the search ends or meets
/// its `limits` before an opening suits in every way, the best so far is returned. `None` means
/// that none came near, as in a house of very few walls.
pub fn deal(house: &House, seed: u64, limits: &Limits) -> Option<Vec<WallId>> {
    let line = match fits_u32(house) {
        true => Dealer::<u32>::new(house, seed, limits).deal(),
        false => Dealer::<u128>::new(house, seed, limits).deal(),
    };
    Some(walls_along(house, &Position::start(), &line?))
}

/// How good an opening is. Merits compare by their first field, and then by their second.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Merit {
    /// Whether the role that the coin chose wins with perfect play.
    has_wanted_winner: bool,
    /// How many of [`ROUNDS`] the opening passes. Fewer than [`PASSABLE_ROUNDS`] count as none.
    rounds_passed: usize,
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
        // The table is sized without regard to the deadline, so that a deal which finishes in time
        // is the same whatever the deadline was.
        let memory_bytes = limits.memory_bytes.min(4 << 20);
        let mut solver = Search::new(house, &start, &Limits { memory_bytes, ..Limits::default() });
        solver.budget = crate::limits::Budget::new(limits);
        Dealer { house, random: Pcg64Mcg::seed_from_u64(seed), players, solver }
    }

    fn deal(mut self) -> Option<Vec<SpaceId>> {
        let wanted = Role::BOTH[self.random.random_range(0..2)];
        let (mut best, mut best_merit, mut seen) = (None, Merit::default(), HashSet::new());
        for _ in 0..OPENINGS {
            let Some((line, position)) = self.opening() else { continue };
            if !seen.insert(position) {
                continue;
            }
            let Ok(merit) = self.merit(&position, wanted, best_merit) else { break };
            if merit > best_merit {
                (best, best_merit) = (Some(line), merit);
            }
            if merit.has_wanted_winner && merit.rounds_passed == ROUNDS.len() {
                break;
            }
        }
        best
    }

    /// Plays an opening: level 5 as the Gangster against level 1, for an eighth to a third as many
    /// plies as the house has walls. In a large house it is longer, up to half the walls, so as to
    /// leave few enough to solve. `None` if the game ended first.
    fn opening(&mut self) -> Option<(Vec<SpaceId>, Position)> {
        let walls = self.house.walls().len();
        // A turn is a move by each player, and so uses two walls.
        let turns_until_solvable = (walls.saturating_sub(SOLVABLE_WALLS) / 2).min(walls / 4);
        let fewest_turns = turns_until_solvable.max(walls / 16).max(1);
        let most_turns = (walls / 6).max(fewest_turns + walls / 24);
        let turns = self.random.random_range(fewest_turns..=most_turns);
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

    /// Judges an opening, and stops early if its winner shows that it cannot beat `best`.
    fn merit(&mut self, position: &Position, wanted: Role, best: Merit) -> Searched<Merit> {
        let mut merit = Merit::default();
        // For each level: the games played so far, and how many of them the Gangster won.
        let mut tallies = [(0, 0); 5];
        for (passed, (number, games, even)) in (1..).zip(ROUNDS) {
            let (played, escapes) = &mut tallies[usize::from(number) - 1];
            *escapes += self.escapes(position, number, games - *played)?;
            *played = games;
            if !even.contains(escapes) {
                break;
            }
            if passed == PASSABLE_ROUNDS {
                match self.suits(position, wanted) {
                    Some(suits) if suits || !best.has_wanted_winner => {
                        merit.has_wanted_winner = suits
                    }
                    _ => break,
                }
            }
            merit.rounds_passed = if passed < PASSABLE_ROUNDS { 0 } else { passed };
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
