//! An arena's pairings, among whoever is free at the moment.

use std::cmp::Reverse;

use super::cheapest_matching;

/// After a duel, a player has this many seconds to see their result, and to pause.
const REST_S: u32 = 3;
/// Two who have just met wait this many seconds for a newcomer, before they meet again.
const WAIT_BEFORE_REPEAT_S: u32 = 6;
/// While others are playing, they wait longer, for another duel to end. Otherwise four players
/// whose duels end at different times would stay in the same two pairs.
const WAIT_FOR_OTHERS_S: u32 = 60;
/// If they have met twice running, they wait for as long as any duel is likely to last.
const WAIT_AFTER_REPEAT_S: u32 = 600;
/// Players are matched in groups of about this many with close scores, which keeps matching quick.
const GROUP_SIZE: usize = 60;

/// The costs of a matching. A second of the odd player's waiting outweighs all the gaps between
/// scores in a group, and a forbidden pair outweighs any wait.
const COST_OF_SECOND_WAITED: i64 = 1 << 24;
const COST_OF_FORBIDDEN_PAIR: i64 = COST_OF_SECOND_WAITED << 16;

/// An entrant who is active, and in no game.
#[derive(Clone, Copy, Debug)]
pub struct FreeEntrant {
    pub entrant: usize,
    pub points: u32,
    pub duels: u32,
    pub last_opponent: Option<usize>,
    /// Whether their last two duels were with the same opponent.
    pub has_repeated: bool,
    pub waited_s: u32,
}

impl FreeEntrant {
    fn has_rested(&self) -> bool {
        self.last_opponent.is_none() || self.waited_s >= REST_S
    }

    fn has_just_met(&self, other: &FreeEntrant) -> bool {
        self.last_opponent == Some(other.entrant) || other.last_opponent == Some(self.entrant)
    }

    fn wait_before_repeat_s(&self, others_play: bool) -> u32 {
        match (others_play, self.has_repeated) {
            (false, _) => WAIT_BEFORE_REPEAT_S,
            (true, false) => WAIT_FOR_OTHERS_S,
            (true, true) => WAIT_AFTER_REPEAT_S,
        }
    }

    /// In an odd group, the one to sit out is whoever has waited least. Among equals, it is whoever
    /// has played most.
    fn cost_of_sitting_out(&self) -> i64 {
        let for_waiting = i64::from(self.waited_s.min(3600) + 1) * COST_OF_SECOND_WAITED;
        let for_duels = i64::from(self.duels.min(1000)) * (COST_OF_SECOND_WAITED >> 10);
        for_waiting - for_duels
    }
}

/// The entrants who meet now. Two entrants for whom `keep_apart` holds never meet.
/// `others_play` is whether anybody is in a duel, and will be free after it.
pub fn pair(
    mut free: Vec<FreeEntrant>,
    others_play: bool,
    keep_apart: impl Fn(usize, usize) -> bool,
) -> Vec<[usize; 2]> {
    free.sort_by_key(|player| Reverse(player.points));
    let (rested, mut unpaired): (Vec<_>, Vec<_>) =
        free.into_iter().partition(FreeEntrant::has_rested);
    let is_forbidden = |one: &FreeEntrant, other: &FreeEntrant| {
        one.has_just_met(other) || keep_apart(one.entrant, other.entrant)
    };

    let mut pairs = Vec::new();
    for group in rested.chunks(even_group_size(rested.len())) {
        // An odd group gets a made-up last player, and whoever is matched with that player sits
        // out.
        let cost = |one: usize, other: usize| match (&group[one], group.get(other)) {
            (one, Some(other)) if is_forbidden(one, other) => COST_OF_FORBIDDEN_PAIR,
            (one, Some(other)) => i64::from(one.points.abs_diff(other.points).min(500)).pow(2),
            (one, None) => one.cost_of_sitting_out(),
        };
        for [one, other] in cheapest_matching(group.len().next_multiple_of(2), cost) {
            match (group[one], group.get(other)) {
                (one, Some(other)) if is_forbidden(&one, other) => unpaired.extend([*other, one]),
                (one, Some(other)) => pairs.push([one.entrant, other.entrant]),
                (one, None) => unpaired.push(one),
            }
        }
    }
    pairs.extend(pairs_without_choice(&unpaired, others_play, &keep_apart));
    pairs
}

/// The size of groups that are about equal, and even. For 130 players it is 44.
fn even_group_size(players: usize) -> usize {
    let groups = players.div_ceil(GROUP_SIZE).max(1);
    players.div_ceil(groups).next_multiple_of(2).max(2)
}

/// Two who have just met are paired again only if both have waited, and neither has anybody else.
fn pairs_without_choice(
    unpaired: &[FreeEntrant],
    others_play: bool,
    keep_apart: impl Fn(usize, usize) -> bool,
) -> Vec<[usize; 2]> {
    let only_choice_of = |one: &FreeEntrant| {
        let mut choices = unpaired.iter().filter(|other| {
            other.entrant != one.entrant && !keep_apart(one.entrant, other.entrant)
        });
        match (choices.next(), choices.next()) {
            (Some(only), None) => {
                let wait_s = one.wait_before_repeat_s(others_play && one.has_just_met(only));
                (one.waited_s >= wait_s).then_some(only)
            }
            _ => None,
        }
    };
    let mut pairs = Vec::new();
    for one in unpaired {
        if let Some(other) = only_choice_of(one)
            && only_choice_of(other).is_some()
            && one.entrant < other.entrant
        {
            pairs.push([one.entrant, other.entrant]);
        }
    }
    pairs
}
