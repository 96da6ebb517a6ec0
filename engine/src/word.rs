//! The integers that hold a set of spaces.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// One bit for each space. A `u128` fits any house, and a `u32` is faster where it fits.
pub(crate) trait Word:
    Copy
    + Default
    + Eq
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    /// How many spaces fit.
    const SPACES: usize;

    fn bit(index: u8) -> Self;
    /// All ones if `condition` holds, and otherwise zero.
    fn mask(condition: bool) -> Self;
    fn count(self) -> usize;
    fn lowest(self) -> u8;
    fn without_lowest(self) -> Self;
}

macro_rules! word {
    ($word:ty, $bit:expr) => {
        impl Word for $word {
            const SPACES: usize = <$word>::BITS as usize;

            #[inline]
            fn bit(index: u8) -> $word {
                $bit(index)
            }

            #[inline]
            fn mask(condition: bool) -> $word {
                <$word>::from(condition).wrapping_neg()
            }

            #[inline]
            fn count(self) -> usize {
                self.count_ones() as usize
            }

            #[inline]
            fn lowest(self) -> u8 {
                self.trailing_zeros() as u8
            }

            #[inline]
            fn without_lowest(self) -> $word {
                self & self.wrapping_sub(1)
            }
        }
    };
}

/// Each single bit of a `u128`. Reading one from here is quicker than a 128-bit shift.
static WIDE_BITS: [u128; 256] = {
    let mut bits = [0; 256];
    let mut index = 0;
    while index < 128 {
        bits[index] = 1 << index;
        index += 1;
    }
    bits
};

word!(u32, |index: u8| 1u32.wrapping_shl(index.into()));
word!(u128, |index: u8| WIDE_BITS[usize::from(index)]);
