//! A Swiss round, as the cheapest matching. An odd field gets a made-up last player, and whoever is
//! matched with that player has the bye.
//!
//! What matters most is that the bye goes to somebody who has had the fewest. Next comes that
//! nobody meets twice, then that blocks are respected, and then that scores are close.

use std::collections::{HashMap, HashSet};

use super::{Board, cheapest_matching};

/// Each of these costs is more than all the lesser faults of a round can add up to.
const COST_OF_BLOCKED_PAIR: i64 = 1 << 22;
const COST_OF_REPEAT: i64 = COST_OF_BLOCKED_PAIR << 10;
const COST_OF_EARLY_BYE: i64 = COST_OF_REPEAT << 15;

/// Pairing looks ahead only in fields up to this size. A larger field does not run out of
/// opponents.
const SMALL_FIELD: usize = 16;
/// The most pairs that are tried in one search ahead.
const MOST_STEPS: u32 = 300_000;

/// The players of a round. In a pair, the lower player always comes first.
#[derive(Clone, Debug, Default)]
pub struct Field {
    /// By player.
    pub points: Vec<u32>,
    /// How many byes each player has had. A win by forfeit counts as one.
    pub byes: Vec<u32>,
    /// How often each pair has met.
    pub meetings: HashMap<[usize; 2], u32>,
    /// The pairs in which one player has blocked the other.
    pub blocks: HashSet<[usize; 2]>,
    /// How many rounds follow this one.
    pub later_rounds: u32,
}

impl Field {
    /// The round's boards. In an odd field, one of them is a bye.
    pub fn pair(&self) -> Vec<Board> {
        let players = self.points.len();
        let size = players.next_multiple_of(2);
        let cost = self.cost_of_pair();
        let mut pairs = cheapest_matching(size, &cost);
        if size <= SMALL_FIELD
            && let Some(safer) = self.round_that_avoids_later_repeats(size, &pairs, &cost)
        {
            pairs = safer;
        }
        let to_board =
            |pair: [usize; 2]| pair.into_iter().filter(|&player| player < players).collect();
        pairs.into_iter().map(to_board).collect()
    }

    fn cost_of_pair(&self) -> impl Fn(usize, usize) -> i64 {
        let lowest_points = self.points.iter().copied().min().unwrap_or(0);
        let fewest_byes = self.byes.iter().copied().min().unwrap_or(0);
        let cost_of_gap =
            |player: usize, points: u32| i64::from(self.points[player].abs_diff(points)).pow(2);
        move |one, other| match self.points.get(other) {
            Some(&others_points) => {
                let meetings = self.meetings.get(&[one, other]).copied().unwrap_or(0);
                let is_blocked = self.blocks.contains(&[one, other]);
                COST_OF_REPEAT * i64::from(meetings)
                    + COST_OF_BLOCKED_PAIR * i64::from(is_blocked)
                    + cost_of_gap(one, others_points)
            }
            // `other` is the made-up player, who counts as having the lowest score.
            None if self.byes[one] == fewest_byes => cost_of_gap(one, lowest_points),
            None => COST_OF_EARLY_BYE,
        }
    }

    /// The `cheapest` round now can force a repeat in a later round. If it would, this returns the
    /// cheapest round that would not. `None` means that `cheapest` should stand.
    fn round_that_avoids_later_repeats(
        &self,
        size: usize,
        cheapest: &[[usize; 2]],
        cost: impl Fn(usize, usize) -> i64,
    ) -> Option<Vec<[usize; 2]>> {
        let mut unmet: Unmet = [0; SMALL_FIELD];
        for one in 0..size {
            for other in one + 1..size {
                if cost(one, other) < COST_OF_REPEAT {
                    unmet[one] |= 1 << other;
                    unmet[other] |= 1 << one;
                }
            }
        }
        // Nobody can play more rounds without a repeat than they have opponents left.
        let fewest_unmet = unmet[..size].iter().map(|others| others.count_ones()).min()?;
        let later_rounds = self.later_rounds.min(fewest_unmet.checked_sub(1)?);
        let mut search = LookAhead { everybody: (1 << size) - 1, steps_left: MOST_STEPS };
        if search.can_play(after_round(unmet, cheapest), later_rounds) {
            return None;
        }
        let mut rounds = search.all_rounds(&unmet);
        rounds.sort_by_cached_key(|round| {
            round.iter().map(|&[one, other]| cost(one, other)).sum::<i64>()
        });
        search.steps_left = MOST_STEPS;
        rounds.into_iter().find(|round| search.can_play(after_round(unmet, round), later_rounds))
    }
}

/// A set of players, with one bit for each.
type Players = u32;
/// For each player, whom they have yet to meet.
type Unmet = [Players; SMALL_FIELD];

fn after_round(mut unmet: Unmet, round: &[[usize; 2]]) -> Unmet {
    for &[one, other] in round {
        unmet[one] &= !(1 << other);
        unmet[other] &= !(1 << one);
    }
    unmet
}

/// A search through the rounds that have no repeats.
struct LookAhead {
    everybody: Players,
    steps_left: u32,
}

impl LookAhead {
    /// Whether that many rounds can be played without a repeat. Steps run out only where there is
    /// so much choice that the rounds almost surely can, so running out counts as yes.
    fn can_play(&mut self, unmet: Unmet, rounds: u32) -> bool {
        if rounds == 0 {
            return true;
        }
        self.any_round(&unmet, self.everybody, &mut Vec::new(), &mut |search, round| {
            search.can_play(after_round(unmet, round), rounds - 1)
        })
    }

    /// Every round without a repeat, or as many as are found before the steps run out.
    fn all_rounds(&mut self, unmet: &Unmet) -> Vec<Vec<[usize; 2]>> {
        let mut rounds = Vec::new();
        self.any_round(unmet, self.everybody, &mut Vec::new(), &mut |_, round| {
            rounds.push(round.to_vec());
            false
        });
        rounds
    }

    /// Tries each way of adding the `unpaired` players to `pairs`, until `accept` takes the round
    /// that results. Returns whether it took one, or the steps ran out.
    fn any_round(
        &mut self,
        unmet: &Unmet,
        unpaired: Players,
        pairs: &mut Vec<[usize; 2]>,
        accept: &mut dyn FnMut(&mut LookAhead, &[[usize; 2]]) -> bool,
    ) -> bool {
        if unpaired == 0 {
            return accept(self, pairs);
        }
        let one = unpaired.trailing_zeros() as usize;
        let choices = unmet[one] & unpaired;
        for other in one + 1..SMALL_FIELD {
            if choices & (1 << other) == 0 {
                continue;
            }
            self.steps_left = self.steps_left.saturating_sub(1);
            pairs.push([one, other]);
            let rest = unpaired & !(1 << one) & !(1 << other);
            let is_found = self.steps_left == 0 || self.any_round(unmet, rest, pairs, accept);
            pairs.pop();
            if is_found {
                return true;
            }
        }
        false
    }
}
