//! Which move to try first.
//!
//! This orders the small positions, where the [guide](super::guide) is not asked. The weights minimise
//! the size of proofs in random plans of 10 to 12 rooms. They change only how soon an answer comes,
//! never the answer.

use catchme_rules::Role;

use crate::board::Board;
use crate::spaces::{SpaceId, Spaces};
use crate::word::Word;

/// The most promising of `moves`. `turn` must be the board's turn: callers pass a constant, so that
/// the compiler drops the other role's code.
///
/// One move is usually enough, so picking again after a failure is cheaper than sorting.
#[inline(always)]
pub(super) fn best<W: Word>(board: &Board<W>, turn: Role, mut moves: Spaces<W>) -> Option<SpaceId> {
    if moves.size_up_to_three() < 2 {
        return moves.next();
    }
    let mut best = i32::MIN;
    for to in moves {
        let promise = match turn {
            Role::Gangster => gangster_promise(board, to),
            Role::Sheriff => sheriff_promise(board, to),
        };
        // The promise is above the lowest byte and the space is in it, so `max` finds both at once.
        best = best.max(promise << 8 | i32::from(to));
    }
    Some(best as SpaceId)
}

/// The Gangster's first run in a small proof, where a better choice does not repay its time.
#[inline(always)]
pub(super) fn likely_run<W: Word>(board: &Board<W>, runs: Spaces<W>) -> Option<SpaceId> {
    (runs & board.neighbours(board.other())).or(runs & board.with_exits(3)).or(runs).next()
}

/// All of `moves`, the most promising first.
pub(crate) fn ranked<W: Word>(board: &Board<W>, mut moves: Spaces<W>) -> Vec<SpaceId> {
    let next = || best(board, board.turn(), moves).inspect(|&to| moves = moves.without(to));
    std::iter::from_fn(next).collect()
}

/// `weight` if `condition` holds.
fn worth(weight: i32, condition: bool) -> i32 {
    weight * i32::from(condition)
}

/// The Gangster keeps his options open, and takes the walls that the Sheriff wants.
#[inline(always)]
fn gangster_promise<W: Word>(board: &Board<W>, to: SpaceId) -> i32 {
    let (from, sheriffs) = (board.mover(), board.neighbours(board.other()));
    let exits = board.exits(to) as i32 - 1;
    let can_return = board.walls_between(from, to) > 1;
    let onward =
        (board.neighbours(to) - Spaces::only(from).when(!can_return)) & board.with_exits(2);
    let next_door = sheriffs.contains(to);
    16 * exits.min(6)
        + worth(100, next_door)
        + worth(-30, onward.size_up_to_three() < 2)
        + worth(-13, can_return)
        + worth(39, !(onward - sheriffs).is_empty())
        + worth(16, onward.meets(board.with_exits(4)))
        + worth(14, next_door & (exits % 2 == 1))
}

/// The Sheriff keeps roomy spaces ahead of himself, and away from the Gangster.
#[inline(always)]
fn sheriff_promise<W: Word>(board: &Board<W>, to: SpaceId) -> i32 {
    let (from, gangster) = (board.mover(), board.other());
    let left = Spaces::only(from);
    let with_exits = |least| board.with_exits(least) - left.when(board.exits(from) == least);
    let mut odd = board.odd();
    odd ^= left;
    let exits = board.exits(to) - 1;
    let can_return = board.walls_between(from, to) > 1;
    let onward = (board.neighbours(to) - left.when(!can_return)) & with_exits(2);
    let runs_now = board.neighbours(gangster) & with_exits(2);
    let runs = runs_now.without(to) - left.when((to == gangster) & !can_return);
    let blocks = runs_now.contains(to);

    let own_room = worth(-180, exits == 1)
        + worth(-30, exits == 2)
        + worth(45, matches!(exits, 3 | 4))
        + worth(-76, exits % 2 == 1)
        + worth(-70, to == gangster)
        + worth(-50, (to == gangster) & (exits == 2))
        + worth(30, blocks)
        + worth(70, blocks & (exits % 2 == 1))
        + worth(-50, can_return);
    let own_prospects = 20 * onward.size_up_to_three()
        + worth(100, !onward.is_empty())
        + worth(110, onward.meets(with_exits(3)))
        + worth(45, onward.meets(with_exits(4)))
        + worth(75, onward.meets(with_exits(6)))
        + worth(-16, !(onward - odd).is_empty())
        + worth(50, onward.contains(gangster))
        + worth(30, onward.meets(runs));
    let gangster_prospects = -40 * runs.size_up_to_three()
        - 80 * (runs & with_exits(3)).size_up_to_three()
        + worth(-60, runs.meets(with_exits(3)))
        + worth(-130, runs.meets(with_exits(4)))
        + worth(-40, runs.meets(odd))
        + worth(60, runs.meets(left));
    own_room + own_prospects + gangster_prospects
}
