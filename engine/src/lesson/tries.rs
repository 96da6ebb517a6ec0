//! How hard each move of a lost position makes the opponent's task.

use std::cmp::Ordering;

use catchme_rules::WallId;

use crate::analysis::Study;
use crate::board::crossings;
use crate::limits::Searched;
use crate::search::Search;
use crate::trap::OBVIOUS_PLIES;
use crate::word::Word;

/// A move in a lost position. Replies are counted in walls, and leave out walking into the Sheriff.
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

/// One for each safe wall, unless the mover is winning. `study` must be proved.
pub(super) fn of<W: Word>(search: &mut Search<W>, study: &Study) -> Searched<Vec<Try>> {
    let (loser, mut tries) = (study.mover(), Vec::new());
    if study.analysis.winner == loser {
        return Ok(tries);
    }
    search.board.set(study.house, &study.position);
    let safe = search.board.moves();
    for (wall, to) in crossings(study.house, &study.position) {
        if !safe.contains(to) {
            continue;
        }
        tries.push(search.after(to, |next| {
            let replies = next.board.moves();
            let keeping = replies.those(|reply| next.wins_by(reply))?;
            let obvious = (replies - keeping)
                .those(|reply| next.after(reply, |it| it.wins_within(loser, OBVIOUS_PLIES)))?;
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
