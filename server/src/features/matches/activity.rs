//! Which public games are being played just now, for the lobby's list of games to watch.
//!
//! A match writes here when its players come or go. A move costs a write only if neither player
//! follows the game.

use std::cmp::Reverse;
use std::collections::HashMap;

use catchme_protocol::{ByRole, Player, PlayerKind};
use tokio::time::Instant;

use super::Matches;
use super::live::Match;
use crate::base::lock::Lock;

#[derive(Default)]
pub struct Activities {
    by_game_seq: Lock<HashMap<i64, Activity>>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Activity {
    is_between_people: bool,
    players_present: usize,
    /// When the game will count as abandoned. `None` while a player is present.
    abandoned_at: Option<Instant>,
}

impl Activities {
    pub fn forget(&self, game_seq: i64) {
        self.by_game_seq.lock().remove(&game_seq);
    }
}

impl Matches {
    /// The `seq` of public games with a player present or a recent move. Games between people come
    /// first, then those with more players present, and then the newest.
    pub fn being_played(&self, limit: usize) -> Vec<i64> {
        self.forget_abandoned();
        let mut ranks = Vec::new();
        for (&seq, activity) in self.activities.by_game_seq.lock().iter() {
            ranks.push(Reverse((activity.is_between_people, activity.players_present, seq)));
        }
        // There may be thousands, so only the best are sorted.
        if ranks.len() > limit {
            ranks.select_nth_unstable(limit);
            ranks.truncate(limit);
        }
        ranks.sort_unstable();
        ranks.into_iter().map(|Reverse((.., seq))| seq).collect()
    }

    pub fn forget_abandoned(&self) {
        let now = Instant::now();
        let mut activities = self.activities.by_game_seq.lock();
        activities.retain(|_, activity| activity.abandoned_at.is_none_or(|at| now < at));
    }
}

impl Match {
    pub fn note_activity(&mut self, present: ByRole<bool>) {
        let activity = self.activity(present);
        if activity == self.listed_activity {
            return;
        }
        self.listed_activity = activity;
        let seq = self.state.sheet.seq;
        match activity {
            Some(activity) => _ = self.matches.activities.by_game_seq.lock().insert(seq, activity),
            None => self.matches.activities.forget(seq),
        }
    }

    /// `None` if the game should not be listed.
    fn activity(&self, present: ByRole<bool>) -> Option<Activity> {
        let sheet = &self.state.sheet;
        if sheet.private || sheet.result.is_some() {
            return None;
        }
        let players_present = usize::from(present.gangster) + usize::from(present.sheriff);
        let abandoned_at = match players_present {
            0 => Some(self.moved_at? + self.matches.waits.recent_move),
            _ => None,
        };
        let is_between_people = sheet.players.find(|player| is_program(player)).is_none();
        Some(Activity { is_between_people, players_present, abandoned_at })
    }
}

fn is_program(player: &Player) -> bool {
    matches!(player.kind, PlayerKind::Bot | PlayerKind::Computer)
}
