//! Which move to try first.

use std::ops::Range;

use super::Search;
use crate::spaces::SpaceId;

/// A move in the low byte under its rank, so that the greatest is the most promising.
pub(super) type Ranked = i32;

impl Search {
    /// Pushes the mover's moves onto `pending`, best first, and returns where they are.
    pub(super) fn push_moves(&mut self) -> Range<usize> {
        let start = self.pending.len();
        for to in self.board.moves() {
            self.pending.push((self.board.exits(to) as i32) << 8 | i32::from(to));
        }
        self.pending[start..].sort_unstable_by(|a, b| b.cmp(a));
        start..self.pending.len()
    }

    pub(super) fn pending_move(&self, index: usize) -> SpaceId {
        self.pending[index] as SpaceId
    }

    /// The mover's moves, the most promising first.
    pub fn ordered_moves(&mut self) -> Vec<SpaceId> {
        let moves = self.push_moves();
        self.pending.drain(moves).map(|ranked| ranked as SpaceId).collect()
    }
}
