//! Making the most of a lost position.

use crate::limits::Searched;
use crate::search::Search;
use crate::spaces::{SpaceId, Spaces};

/// How many of the opponent's turns to look at, if the budget lasts.
const MOST_TURNS: u32 = 6;
/// A move that loses within this many further plies is an obvious blunder. An opponent is trusted
/// to see that, so it makes no trap.
pub(crate) const OBVIOUS_PLIES: u32 = 3;

/// Of `moves`, which all lose, those after which the opponent has the fewest ways to stay right.
pub(crate) fn trickiest(search: &mut Search, moves: Spaces) -> Spaces {
    let mut best = moves;
    for turns in 1..=MOST_TURNS {
        let odds = |to| Ok((to, search.after(to, |next| stays_right(next, turns))?));
        let Ok(odds) = moves.map(odds).collect::<Searched<Vec<(SpaceId, f32)>>>() else { break };
        let least = odds.iter().map(|odds| odds.1).fold(1.0, f32::min);
        best = odds.iter().filter(|odds| odds.1 == least).map(|odds| odds.0).collect();
    }
    best
}

/// The chance that the mover, who is winning, still is after `turns` turns of picking at random
/// among the moves that are not obviously bad, against the trickiest defence.
fn stays_right(search: &mut Search, turns: u32) -> Searched<f32> {
    let loser = search.board.turn().other();
    let (mut plausible, mut right) = (0.0, 0.0);
    for to in search.board.moves() {
        if search.wins_by(to)? {
            plausible += 1.0;
            right +=
                if turns == 1 { 1.0 } else { search.after(to, |next| defend(next, turns - 1))? };
        } else if !search.after(to, |next| next.wins_within(loser, OBVIOUS_PLIES))? {
            plausible += 1.0;
        }
    }
    Ok(right / plausible)
}

/// The least chance of staying right that the mover, who is losing, can leave the opponent.
fn defend(search: &mut Search, turns: u32) -> Searched<f32> {
    search.board.moves().try_fold(1.0, |least: f32, to| {
        Ok(least.min(search.after(to, |next| stays_right(next, turns))?))
    })
}
