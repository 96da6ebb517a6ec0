//! An arena's pairings, among whoever is free at the moment.

use super::cheapest;

/// The waits are in seconds. A player has a moment to see their result, and to pause.
const REST: u32 = 3;
/// Two who have just met wait this long for somebody else to come free.
const PATIENCE: u32 = 6;
/// Players are matched in groups of about this many with close scores, which keeps it quick.
const GROUP: usize = 60;

/// Each of these is more than all that the ones above it can add up to in a group.
const SECOND_OF_WAITING: i64 = 1 << 24;
const FORBIDDEN: i64 = SECOND_OF_WAITING << 16;

/// A player who is active, and in no game.
#[derive(Clone, Copy, Debug)]
pub struct Free {
    pub entrant: usize,
    pub points: u32,
    pub duels: u32,
    pub last_opponent: Option<usize>,
    pub waited_s: u32,
}

impl Free {
    fn has_just_met(&self, other: &Free) -> bool {
        self.last_opponent == Some(other.entrant) || other.last_opponent == Some(self.entrant)
    }
}

/// The entrants who meet now. Those whom `keep_apart` names never do.
pub fn pair(mut free: Vec<Free>, keep_apart: impl Fn(usize, usize) -> bool) -> Vec<[usize; 2]> {
    free.sort_by_key(|player| std::cmp::Reverse(player.points));
    let (ready, mut left): (Vec<Free>, Vec<Free>) =
        free.into_iter().partition(|it| it.last_opponent.is_none() || it.waited_s >= REST);
    let is_forbidden = |one: &Free, other: &Free| {
        one.has_just_met(other) || keep_apart(one.entrant, other.entrant)
    };

    let mut pairs = Vec::new();
    let size = ready.len().div_ceil(ready.len().div_ceil(GROUP).max(1)).next_multiple_of(2);
    for group in ready.chunks(size.max(2)) {
        let cost = |one: usize, other: usize| match (&group[one], group.get(other)) {
            (one, Some(other)) if is_forbidden(one, other) => FORBIDDEN,
            (one, Some(other)) => i64::from(one.points.abs_diff(other.points).min(500)).pow(2),
            // The odd one out has waited least, and of those, played most.
            (one, None) => {
                i64::from(one.waited_s.min(3600) + 1) * SECOND_OF_WAITING
                    - i64::from(one.duels.min(1000)) * (SECOND_OF_WAITING >> 10)
            }
        };
        for [one, other] in cheapest(group.len().next_multiple_of(2), cost) {
            match (group[one], group.get(other)) {
                (one, Some(other)) if !is_forbidden(&one, other) => {
                    pairs.push([one.entrant, other.entrant]);
                }
                (one, other) => left.extend(other.into_iter().chain([&one])),
            }
        }
    }

    // Last opponents meet again only if neither has anybody else.
    let only_choice = |one: &Free| {
        let mut others = left
            .iter()
            .filter(|it| it.entrant != one.entrant && !keep_apart(one.entrant, it.entrant));
        others.next().filter(|_| one.waited_s >= PATIENCE && others.next().is_none())
    };
    for one in &left {
        if let Some(other) = only_choice(one)
            && only_choice(other).is_some()
            && one.entrant < other.entrant
        {
            pairs.push([one.entrant, other.entrant]);
        }
    }
    pairs
}
