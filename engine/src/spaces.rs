//! Sets of spaces.

use std::ops::{BitAnd, BitOr, BitXorAssign, Sub};

use crate::word::Word;

/// A space by its [`index`](catchme_rules::Space::index). To the engine a move is the space it
/// leads to, since walls between the same two spaces are interchangeable.
pub(crate) type SpaceId = u8;

/// A set of spaces, which iterates from the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spaces<W = u128>(W);

impl<W: Word> Spaces<W> {
    pub fn only(space: SpaceId) -> Self {
        Spaces(W::bit(space))
    }

    pub fn is_empty(self) -> bool {
        self.0 == W::default()
    }

    pub fn contains(self, space: SpaceId) -> bool {
        self.meets(Self::only(space))
    }

    pub fn size(self) -> usize {
        self.0.count()
    }

    pub fn size_up_to_three(self) -> i32 {
        self.size().min(3) as i32
    }

    pub fn size_up_to_two(self) -> u32 {
        u32::from(!self.is_empty()) + u32::from(self.0.without_lowest() != W::default())
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// This set if `condition` holds, and otherwise the empty one.
    pub fn when(self, condition: bool) -> Self {
        Spaces(self.0 & W::mask(condition))
    }

    pub fn with(self, space: SpaceId) -> Self {
        Spaces(self.0 | Self::only(space).0)
    }

    pub fn without(self, space: SpaceId) -> Self {
        Spaces(self.0 & !Self::only(space).0)
    }

    /// The members that pass `test`.
    pub fn try_filter<E>(
        self,
        mut test: impl FnMut(SpaceId) -> Result<bool, E>,
    ) -> Result<Self, E> {
        let mut kept = self;
        for space in self {
            if !test(space)? {
                kept = kept.without(space);
            }
        }
        Ok(kept)
    }

    /// This set, or `fallback` if it is empty.
    pub fn or(self, fallback: Self) -> Self {
        if self.is_empty() { fallback } else { self }
    }
}

impl<W: Word> BitAnd for Spaces<W> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Spaces(self.0 & other.0)
    }
}

impl<W: Word> BitOr for Spaces<W> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Spaces(self.0 | other.0)
    }
}

impl<W: Word> BitXorAssign for Spaces<W> {
    fn bitxor_assign(&mut self, other: Self) {
        self.0 = self.0 ^ other.0;
    }
}

impl<W: Word> Sub for Spaces<W> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Spaces(self.0 & !other.0)
    }
}

impl<W: Word> Iterator for Spaces<W> {
    type Item = SpaceId;

    #[inline]
    fn next(&mut self) -> Option<SpaceId> {
        if self.is_empty() {
            return None;
        }
        let lowest = self.0.lowest();
        self.0 = self.0.without_lowest();
        Some(lowest)
    }
}

impl<W: Word> FromIterator<SpaceId> for Spaces<W> {
    fn from_iter<I: IntoIterator<Item = SpaceId>>(spaces: I) -> Self {
        spaces.into_iter().fold(Spaces::default(), Spaces::with)
    }
}
