//! Sets of spaces.

use std::ops::{BitAnd, BitXorAssign, Sub};

/// A space by its [`index`](catchme_rules::Space::index). To the engine a move is the space it
/// leads to, since walls between the same two spaces are interchangeable.
pub(crate) type SpaceId = u8;

/// A set of spaces, which iterates from the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spaces(u128);

impl Spaces {
    pub fn only(space: SpaceId) -> Spaces {
        /// A load is quicker than a 128-bit shift.
        static ONLY: [u128; 256] = {
            let mut only = [0; 256];
            let mut space = 0;
            while space < 128 {
                only[space] = 1 << space;
                space += 1;
            }
            only
        };
        Spaces(ONLY[usize::from(space)])
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, space: SpaceId) -> bool {
        self.0 & Spaces::only(space).0 != 0
    }

    pub fn size(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The size, or 3 if it is greater: much cheaper than [`Spaces::size`] without `popcnt`.
    pub fn size_up_to_three(self) -> i32 {
        let but_one = self.0 & self.0.wrapping_sub(1);
        let but_two = but_one & but_one.wrapping_sub(1);
        [self.0, but_one, but_two].map(|rest| i32::from(rest != 0)).iter().sum()
    }

    pub fn meets(self, other: Spaces) -> bool {
        self.0 & other.0 != 0
    }

    /// This set if `condition` holds, and otherwise the empty one.
    pub fn when(self, condition: bool) -> Spaces {
        Spaces(self.0 & u128::from(condition).wrapping_neg())
    }

    pub fn with(self, space: SpaceId) -> Spaces {
        Spaces(self.0 | Spaces::only(space).0)
    }

    pub fn without(self, space: SpaceId) -> Spaces {
        Spaces(self.0 & !Spaces::only(space).0)
    }

    /// The members that pass `test`.
    pub fn those<E>(self, mut test: impl FnMut(SpaceId) -> Result<bool, E>) -> Result<Spaces, E> {
        let mut kept = self;
        for space in self {
            if !test(space)? {
                kept = kept.without(space);
            }
        }
        Ok(kept)
    }

    /// This set, or `fallback` if it is empty.
    pub fn or(self, fallback: Spaces) -> Spaces {
        if self.is_empty() { fallback } else { self }
    }
}

impl BitAnd for Spaces {
    type Output = Spaces;

    fn bitand(self, other: Spaces) -> Spaces {
        Spaces(self.0 & other.0)
    }
}

impl BitXorAssign for Spaces {
    fn bitxor_assign(&mut self, other: Spaces) {
        self.0 ^= other.0;
    }
}

impl Sub for Spaces {
    type Output = Spaces;

    fn sub(self, other: Spaces) -> Spaces {
        Spaces(self.0 & !other.0)
    }
}

impl Iterator for Spaces {
    type Item = SpaceId;

    #[inline]
    fn next(&mut self) -> Option<SpaceId> {
        if self.0 == 0 {
            return None;
        }
        let lowest = self.0.trailing_zeros() as SpaceId;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

impl FromIterator<SpaceId> for Spaces {
    fn from_iter<I: IntoIterator<Item = SpaceId>>(spaces: I) -> Spaces {
        spaces.into_iter().fold(Spaces::default(), Spaces::with)
    }
}
