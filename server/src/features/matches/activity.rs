//! Which public games are being played. A match writes here when its players come or go, and for
//! a move only if neither follows it.

use std::cmp::Reverse;
use std::collections::HashMap;

use catchme_protocol::{ByRole, PlayerKind, Role};
use tokio::time::Instant;

use super::Matches;
use super::live::Match;
use crate::base::lock::Lock;

/// By the games' `seq`.
#[derive(Default)]
pub(super) struct Activities(Lock<HashMap<i64, Activity>>);

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Activity {
    between_people: bool,
    /// How many of its players are there.
    present: usize,
    /// When it will count as abandoned. `None` while a player is there.
    until: Option<Instant>,
}

impl Activity {
    fn lasts(&self, now: Instant) -> bool {
        self.until.is_none_or(|until| now < until)
    }
}

impl Activities {
    pub fn forget(&self, seq: i64) {
        self.0.lock().remove(&seq);
    }
}

impl Matches {
    /// The `seq` of public games with a player present or a recent move: those between people
    /// first, then those with more players present, then the newest.
    pub fn being_played(&self, limit: usize) -> Vec<i64> {
        self.forget_abandoned();
        let rank = |(&seq, it): (&i64, &Activity)| Reverse((it.between_people, it.present, seq));
        let mut ranks: Vec<_> = self.activities.0.lock().iter().map(rank).collect();
        if ranks.len() > limit {
            ranks.select_nth_unstable(limit);
            ranks.truncate(limit);
        }
        ranks.sort_unstable();
        ranks.into_iter().map(|Reverse((.., seq))| seq).collect()
    }

    pub fn forget_abandoned(&self) {
        let now = Instant::now();
        self.activities.0.lock().retain(|_, activity| activity.lasts(now));
    }
}

impl Match {
    pub(super) fn note_activity(&mut self, present: ByRole<bool>) {
        let sheet = &self.state.sheet;
        let present = usize::from(present.gangster) + usize::from(present.sheriff);
        let is_attended = present > 0;
        let is_program =
            |role| matches!(sheet.players[role].kind, PlayerKind::Bot | PlayerKind::Computer);
        let until =
            self.moved_at.filter(|_| !is_attended).map(|at| at + self.parts().waits.recent_move);
        let is_shown = !sheet.private && sheet.result.is_none() && (is_attended || until.is_some());
        let activity = is_shown.then(|| Activity {
            between_people: !Role::BOTH.into_iter().any(is_program),
            present,
            until,
        });
        if std::mem::replace(&mut self.activity, activity) != activity {
            let mut all = self.matches.activities.0.lock();
            match activity {
                Some(activity) => all.insert(sheet.seq, activity),
                None => all.remove(&sheet.seq),
            };
        }
    }
}
