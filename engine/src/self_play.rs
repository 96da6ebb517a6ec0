//! Seeded games of the middling level against itself.

use catchme_rules::{House, Position, Role};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::search::Search;
use crate::spaces::SpaceId;
use crate::{Level, Limits};

/// One game from the start.
pub(crate) struct Game {
    pub winner: Role,
    /// Where each ply led.
    pub spaces: Vec<SpaceId>,
}

/// Yields games until a limit is reached. A game that it cuts short is dropped.
pub(crate) struct SelfPlay {
    search: Search,
    random: Pcg64Mcg,
}

impl SelfPlay {
    pub fn new(house: &House, seed: u64, limits: &Limits) -> SelfPlay {
        let search = Level::MIDDLING.search(house, &Position::start(), limits);
        SelfPlay { search, random: Pcg64Mcg::seed_from_u64(seed) }
    }
}

impl Iterator for SelfPlay {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        let (mut spaces, mut trail) = (Vec::new(), Vec::new());
        while let Some(to) = Level::MIDDLING.pick(&mut self.search, &mut self.random) {
            spaces.push(to);
            trail.push(self.search.board.play(to));
        }
        let board = &mut self.search.board;
        let winner = board.turn().other();
        // The Gangster's forced walk into the Sheriff.
        spaces.extend(board.neighbours(board.mover()));
        trail.into_iter().rev().for_each(|from| board.undo(from));
        self.search.budget.spend(1).and_then(|()| self.search.budget.check()).ok()?;
        Some(Game { winner, spaces })
    }
}
