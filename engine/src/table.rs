//! The table of known positions, which threads share without locks.

use std::ops::{Add, Mul, Sub};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use catchme_rules::Role;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::machine;

/// An entry is one word: a key's `name`, then a [`Fact`].
const FACT_BITS: u32 = 9;
/// A key has this many entries to choose from, which lie side by side.
const BUCKET: usize = 4;
/// How many facts a position can have: whether the mover wins, `WinsWithin` for each role, and
/// `BestRun`.
const QUESTIONS: u64 = 4;

/// What a fact may answer other than whether the mover wins.
pub(crate) enum Question {
    /// Whether this role wins within `size` plies.
    WinsWithin(Role),
    /// That no run of the N-move strategy from here scores `size` or more.
    BestRun,
}

/// Identifies a position. Keys add up, so a move changes one by a subtraction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    /// Stored in the entry, in the bits above the fact.
    name: u64,
    /// Picks the bucket.
    hash: u64,
}

impl Key {
    /// The weights that keys are summed from. A position is a row of digits, where digit `i` is
    /// below `radices[i]`, and its key is the sum of each digit times that digit's weight.
    ///
    /// If all the digits fit an entry, the key's `name` spells the position exactly and cannot
    /// collide. If not, it is 55 random bits, independent of those that pick the bucket.
    pub fn weights(radices: &[u64]) -> Vec<Key> {
        let fits = radices
            .iter()
            .try_fold(QUESTIONS << FACT_BITS, |size, &radix| size.checked_mul(radix))
            .is_some();
        let mut random = Pcg64Mcg::seed_from_u64(0);
        let mut place = QUESTIONS;
        let weight = |&radix| {
            let name = if fits { place } else { random.random() };
            place = place.wrapping_mul(radix);
            Key { name: name << FACT_BITS, hash: random.random() }
        };
        radices.iter().map(weight).collect()
    }

    /// The key for another question about the same position.
    pub fn asking(self, question: Question) -> Key {
        let number = match question {
            Question::WinsWithin(role) => 1 + role as u64,
            Question::BestRun => 3,
        };
        self + Key { name: 1 << FACT_BITS, hash: 0x9E37_79B9_7F4A_7C15 } * number
    }

    /// One of `count` places, evenly spread.
    #[inline]
    pub fn place_among(self, count: usize) -> usize {
        ((u128::from(self.hash) * count as u128) >> 64) as usize
    }
}

impl Add for Key {
    type Output = Key;

    fn add(self, other: Key) -> Key {
        Key { name: self.name.wrapping_add(other.name), hash: self.hash.wrapping_add(other.hash) }
    }
}

impl Sub for Key {
    type Output = Key;

    fn sub(self, other: Key) -> Key {
        Key { name: self.name.wrapping_sub(other.name), hash: self.hash.wrapping_sub(other.hash) }
    }
}

impl Mul<u64> for Key {
    type Output = Key;

    fn mul(self, times: u64) -> Key {
        Key { name: self.name.wrapping_mul(times), hash: self.hash.wrapping_mul(times) }
    }
}

/// The answer to a question about a position.
#[derive(Clone, Copy)]
pub(crate) struct Fact {
    pub holds: bool,
    /// For a [`Question`], the number that it speaks of. For who wins, how costly the proof was, as
    /// a binary logarithm. It is never 0, which marks an empty entry. A full bucket forgets the
    /// fact with the smallest size.
    pub size: u8,
}

pub(crate) struct TranspositionTable {
    words: Box<[AtomicU64]>,
    /// Where the first bucket starts, so that none straddles two cache lines.
    start: usize,
    buckets: usize,
}

impl TranspositionTable {
    /// Room for about `entries` facts, in at most `bytes`, but never less than one bucket.
    pub fn new(entries: u64, bytes: usize) -> TranspositionTable {
        let entries = entries.min((bytes / size_of::<u64>()) as u64) as usize;
        let buckets = (entries / BUCKET).max(2) - 1;
        let words = machine::zeroed((buckets + 1) * BUCKET);
        let start = words.as_ptr().align_offset(BUCKET * size_of::<u64>());
        TranspositionTable { words, start, buckets }
    }

    pub fn clear(&self) {
        self.words.iter().for_each(|word| word.store(0, Relaxed));
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    #[inline]
    pub fn prefetch(&self, key: Key) {
        machine::prefetch(&self.bucket(key)[0]);
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<Fact> {
        let mut fact = 0;
        for entry in self.bucket(key) {
            let rest = entry.load(Relaxed) ^ key.name;
            fact = std::hint::select_unpredictable(rest >> FACT_BITS == 0, rest, fact);
        }
        (fact != 0).then_some(Fact { holds: fact >> 8 == 1, size: fact as u8 })
    }

    #[inline(always)]
    pub fn put(&self, key: Key, fact: Fact) {
        let bucket = self.bucket(key);
        // The entry with the same key is replaced, or else the smallest. The slot is packed into
        // the result, so that `min` finds it without a branch.
        let worth = |slot: usize| {
            let entry = bucket[slot].load(Relaxed);
            let same = (entry ^ key.name) >> FACT_BITS == 0;
            (if same { 0 } else { usize::from(entry as u8) + 1 }) * BUCKET + slot
        };
        let slot = (0..BUCKET).map(worth).fold(usize::MAX, usize::min) % BUCKET;
        bucket[slot].store(key.name | u64::from(fact.holds) << 8 | u64::from(fact.size), Relaxed);
    }

    #[inline]
    fn bucket(&self, key: Key) -> &[AtomicU64] {
        &self.words[self.start + key.place_among(self.buckets) * BUCKET..][..BUCKET]
    }
}
