//! A set of one house's walls.

use crate::{WallId, limits};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct WallSet([u64; limits::WALLS / 64]);

impl WallSet {
    pub fn insert(&mut self, wall: WallId) {
        self.0[wall.index() / 64] |= 1 << (wall.index() % 64);
    }

    /// False for a number that no house has.
    pub fn contains(&self, wall: WallId) -> bool {
        self.0.get(wall.index() / 64).is_some_and(|word| word >> (wall.index() % 64) & 1 == 1)
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }
}
