//! Sets of spaces.

/// A space by its [`index`](catchme_rules::Space::index). To the engine a move is the space it
/// leads to, since walls between the same two spaces are interchangeable.
pub(crate) type SpaceId = u8;

/// A set of spaces, which iterates from the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spaces(u128);

impl Spaces {
    pub fn only(space: SpaceId) -> Spaces {
        Spaces(1 << (space & 127))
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
