//! A Swiss round, as the cheapest matching. In an odd field, the bye is one more player.
//!
//! What matters most is that the bye goes to somebody with the fewest, then that nobody meets twice,
//! then that blocks are respected, and then that scores are close.

use std::collections::{HashMap, HashSet};

use super::cheapest;

/// Each of these is more than all that the ones above it can add up to in a round.
const BLOCK: i64 = 1 << 22;
const REPEAT: i64 = BLOCK << 10;
const EARLY_BYE: i64 = REPEAT << 15;

/// A larger field has too many opponents left to run out of them.
const SMALL_FIELD: usize = 16;
/// The most pairs that are tried in looking ahead.
const STEPS: u32 = 300_000;

/// The players of a round. Two are always named in order.
#[derive(Clone, Debug, Default)]
pub struct Field {
    pub points: Vec<u32>,
    pub byes: Vec<u32>,
    /// How often two have met.
    pub meetings: HashMap<[usize; 2], u32>,
    pub blocks: HashSet<[usize; 2]>,
    /// How many rounds follow this one.
    pub later_rounds: u32,
}

impl Field {
    /// The round's boards. In an odd field, one has a single player.
    pub fn pair(&self) -> Vec<Vec<usize>> {
        let (size, cost) = (self.points.len().next_multiple_of(2), self.costs());
        let mut pairs = cheapest(size, &cost);
        if size <= SMALL_FIELD {
            pairs = self.looking_ahead(size, &pairs, &cost).unwrap_or(pairs);
        }
        let is_player = |&it: &usize| it < self.points.len();
        pairs.into_iter().map(|pair| pair.into_iter().filter(is_player).collect()).collect()
    }

    fn costs(&self) -> impl Fn(usize, usize) -> i64 {
        let [lowest, fewest] = [&self.points, &self.byes].map(|it| it.iter().copied().min());
        let gap = |one: usize, points: u32| i64::from(self.points[one].abs_diff(points)).pow(2);
        move |one, other| match self.points.get(other) {
            Some(&points) => {
                let meetings = self.meetings.get(&[one, other]).copied().unwrap_or(0);
                let is_blocked = self.blocks.contains(&[one, other]);
                REPEAT * i64::from(meetings) + BLOCK * i64::from(is_blocked) + gap(one, points)
            }
            None if Some(self.byes[one]) == fewest => gap(one, lowest.unwrap_or(0)),
            None => EARLY_BYE,
        }
    }

    /// The best round now can force a repeat later. If `best` would, this is the cheapest round that
    /// leaves the later ones possible.
    fn looking_ahead(
        &self,
        size: usize,
        best: &[[usize; 2]],
        cost: impl Fn(usize, usize) -> i64,
    ) -> Option<Vec<[usize; 2]>> {
        let is_new = |one: usize, other: usize| cost(one.min(other), one.max(other)) < REPEAT;
        let unmet_by = |one| (0..size).filter(move |&other| other != one && is_new(one, other));
        let unmet: Unmet = std::array::from_fn(|one| match one < size {
            true => unmet_by(one).map(|other| 1 << other).sum(),
            false => 0,
        });
        let fewest = unmet[..size].iter().map(|others| others.count_ones()).min()?;
        let later = self.later_rounds.min(fewest.checked_sub(1)?);
        let mut search = Search { everybody: (1 << size) - 1, steps: STEPS };
        if search.allows(without(unmet, best), later) {
            return None;
        }
        let mut rounds = Vec::new();
        search.any_round(&unmet, search.everybody, &mut Vec::new(), &mut |_, round| {
            rounds.push(round.to_vec());
            false
        });
        rounds.sort_by_cached_key(|round| round.iter().map(|&[a, b]| cost(a, b)).sum::<i64>());
        search.steps = STEPS;
        rounds.into_iter().find(|round| search.allows(without(unmet, round), later))
    }
}

/// For each player, a bit for each one whom they have yet to meet.
type Unmet = [u32; SMALL_FIELD];

fn without(mut unmet: Unmet, round: &[[usize; 2]]) -> Unmet {
    for &[one, other] in round {
        unmet[one] &= !(1 << other);
        unmet[other] &= !(1 << one);
    }
    unmet
}

struct Search {
    everybody: u32,
    steps: u32,
}

impl Search {
    /// Whether that many rounds can be played without a repeat. Steps run out only where there is so
    /// much choice that they almost surely can, so that counts as yes.
    fn allows(&mut self, unmet: Unmet, rounds: u32) -> bool {
        rounds == 0
            || self.any_round(&unmet, self.everybody, &mut Vec::new(), &mut |search, round| {
                search.allows(without(unmet, round), rounds - 1)
            })
    }

    /// Whether `accept` takes any round that completes `pairs` with the `unpaired`.
    fn any_round(
        &mut self,
        unmet: &Unmet,
        unpaired: u32,
        pairs: &mut Vec<[usize; 2]>,
        accept: &mut dyn FnMut(&mut Search, &[[usize; 2]]) -> bool,
    ) -> bool {
        if unpaired == 0 {
            return accept(self, pairs);
        }
        let one = unpaired.trailing_zeros() as usize;
        (one..SMALL_FIELD).filter(|other| unmet[one] & unpaired & (1 << other) != 0).any(|other| {
            self.steps = self.steps.saturating_sub(1);
            pairs.push([one, other]);
            let rest = unpaired & !(1 << one | 1 << other);
            let is_found = self.steps == 0 || self.any_round(unmet, rest, pairs, accept);
            pairs.pop();
            is_found
        })
    }
}
