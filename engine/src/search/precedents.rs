//! One thread's latest proofs, each with its [grounds](super::grounds), so that it settles every
//! position in which those hold. All are of positions with the Gangster to move.

use super::grounds::{Grounds, MOST_WALLS};
use crate::spaces::SpaceId;

/// As many proofs as fill a cache line.
const PROOFS: usize = 4;
/// The table has at most so many bits of address, which makes 256 KiB. A larger one saves a few
/// more nodes, and loses more than that in waiting for memory.
const PLACE_BITS: u32 = 12;
/// A player's space is kept in a word's bits from here up.
const SPACE_SHIFT: u32 = MOST_WALLS + 1;
const SPACE_BITS: u64 = !0 << SPACE_SHIFT;

/// The newest proof comes first. `missing` also holds the Gangster's space, and `needed` the
/// Sheriff's.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket {
    needed: [u64; PROOFS],
    missing: [u64; PROOFS],
}

impl Bucket {
    /// A bit for each proof that holds in `case`.
    #[inline(always)]
    fn holding(&self, case: Case) -> u8 {
        let [gangster, sheriff] = tags(case);
        let (unused, used) = (case.unused | SPACE_BITS, !case.unused & !Grounds::WINNER);
        let mut holding = 0;
        for slot in 0..PROOFS {
            let faults =
                (self.missing[slot] ^ gangster) & unused | (self.needed[slot] ^ sheriff) & used;
            holding |= u8::from(faults == 0) << slot;
        }
        holding
    }
}

/// A position with the Gangster to move.
#[derive(Clone, Copy)]
pub(super) struct Case {
    pub unused: u64,
    pub gangster: SpaceId,
    pub sheriff: SpaceId,
    /// The walls of the Gangster's space, used or not. Nearly every proof depends on these, so a proof
    /// is looked for only among those that began with the same ones unused.
    pub near: u64,
}

pub(super) struct Precedents(Box<[Bucket]>);

impl Precedents {
    /// A table of at most `bytes`, but never less than one bucket.
    pub fn new(bytes: usize) -> Precedents {
        // No position fits these grounds, which want each wall both used and unused.
        let empty = Bucket { needed: [!0; PROOFS], missing: [!0; PROOFS] };
        let buckets = 1 << (bytes / size_of::<Bucket>()).max(1).ilog2().min(PLACE_BITS);
        Precedents(vec![empty; buckets].into())
    }

    /// The grounds of a proof that holds in `case`.
    #[inline(always)]
    pub fn get(&self, case: Case) -> Option<Grounds> {
        let (bucket, [gangster, sheriff]) = (&self.0[self.place(case)], tags(case));
        let holding = bucket.holding(case);
        let slot = holding.trailing_zeros() as usize % PROOFS;
        (holding != 0).then(|| Grounds {
            needed: bucket.needed[slot] ^ sheriff,
            missing: bucket.missing[slot] ^ gangster,
        })
    }

    /// Whether a proof holds in `case`. Unlike [`Precedents::get`], this needs no branch.
    #[inline(always)]
    pub fn has(&self, case: Case) -> bool {
        self.0[self.place(case)].holding(case) != 0
    }

    #[inline(always)]
    pub fn put(&mut self, case: Case, grounds: Grounds) {
        let Bucket { needed, missing } = &mut self.0[self.place(case)];
        let [gangster, sheriff] = tags(case);
        *needed = [grounds.needed | sheriff, needed[0], needed[1], needed[2]];
        *missing = [grounds.missing | gangster, missing[0], missing[1], missing[2]];
    }

    #[inline(always)]
    fn place(&self, case: Case) -> usize {
        let key = (case.unused & case.near) << 5 | u64::from(case.gangster);
        let hash = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - PLACE_BITS)) as usize;
        (hash + usize::from(case.sheriff)) & (self.0.len() - 1)
    }
}

#[inline(always)]
fn tags(case: Case) -> [u64; 2] {
    [case.gangster, case.sheriff].map(|space| u64::from(space) << SPACE_SHIFT)
}
