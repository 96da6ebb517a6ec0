//! How hard each move of a lost position makes the opponent's task.

use std::cmp::Ordering;

use catchme_rules::WallId;

use crate::analysis::Analyser;
use crate::board::crossings;
use crate::limits::Searched;
use crate::search::Search;
use crate::trap::OBVIOUS_PLIES;
use crate::word::Word;

/// A move that could be tried in a lost position. Each of the opponent's walls counts as one reply,
/// but for walls that walk the Gangster into the Sheriff.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Try {
    /// The wall.
    pub wall: WallId,
    /// How many replies the opponent has.
    pub replies: u32,
    /// How many of them keep the win.
    pub keeping: u32,
    /// Whether some reply throws the win away without being an obvious blunder.
    pub is_tempting: bool,
    /// Whether it is tempting, and all the replies that keep the win lead to one space.
    pub is_trap: bool,
}

impl Try {
    /// The try that leaves the smaller share of right replies comes first.
    pub(super) fn compare(&self, other: &Try) -> Ordering {
        (self.keeping * other.replies).cmp(&(other.keeping * self.replies))
    }
}

/// A try for each wall that the mover can cross without being caught, or none if the mover is
/// winning. The analyser's position must be proved.
pub(super) fn of<W: Word>(search: &mut Search<W>, analyser: &Analyser) -> Searched<Vec<Try>> {
    let (loser, mut tries) = (analyser.mover(), Vec::new());
    if analyser.analysis.winner == loser {
        return Ok(tries);
    }
    search.board.set(analyser.house, &analyser.position);
    let safe = search.board.moves();
    for (wall, to) in crossings(analyser.house, &analyser.position) {
        if !safe.contains(to) {
            continue;
        }
        tries.push(search.after(to, |next| {
            let replies = next.board.moves();
            let keeping = replies.try_filter(|reply| next.wins_by(reply))?;
            let obvious = (replies - keeping)
                .try_filter(|reply| next.after(reply, |it| it.wins_within(loser, OBVIOUS_PLIES)))?;
            let is_tempting = !(replies - keeping - obvious).is_empty();
            let walls = |reply| next.board.walls_between(next.board.mover(), reply);
            Ok(Try {
                wall,
                replies: replies.map(walls).sum(),
                keeping: keeping.map(walls).sum(),
                is_tempting,
                is_trap: is_tempting && keeping.size() == 1,
            })
        })?);
    }
    Ok(tries)
}
