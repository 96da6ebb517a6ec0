//! Hearing which tournaments have had a game end. A game that halts or goes on counts as an ending
//! here, since its tournament shows who is missing.
//!
//! No task waits for this news. It is read from its queue whenever a tournament is locked, and a
//! match queues it before telling its players. So a request never misses an ending that its sender
//! has seen.

use std::collections::HashSet;
use std::sync::Arc;

use catchme_protocol::TournamentId;

use crate::base::listeners::NewsQueue;
use crate::base::lock::Lock;
use crate::features::matches::{GameEvent, GameNews, Matches};

/// Clones share one queue.
#[derive(Clone)]
pub struct Endings(Arc<Lock<Heard>>);

struct Heard {
    queue: NewsQueue<GameNews>,
    /// The tournaments with an ending that has been read from the queue, and not yet taken.
    tournaments: HashSet<TournamentId>,
}

impl Endings {
    pub fn listen_to(matches: &Matches) -> Endings {
        let queue = matches.listen(|news| {
            news.tournament_id.is_some()
                && matches!(news.event, GameEvent::Ended | GameEvent::HaltChanged)
        });
        Endings(Arc::new(Lock::new(Heard { queue, tournaments: HashSet::new() })))
    }

    /// Whether a game of the tournament has ended since this was last asked about it.
    pub(super) fn take(&self, id: &TournamentId) -> bool {
        let mut heard = self.0.lock();
        heard.read_queue();
        heard.tournaments.remove(id)
    }

    /// Forgets the endings of tournaments that are not in memory. Loading one reads its games
    /// anyway.
    pub(super) fn keep_only(&self, is_in_memory: impl Fn(&TournamentId) -> bool) {
        let mut heard = self.0.lock();
        heard.read_queue();
        heard.tournaments.retain(is_in_memory);
    }
}

impl Heard {
    fn read_queue(&mut self) {
        while let Ok(news) = self.queue.try_recv() {
            self.tournaments.extend(news.tournament_id);
        }
    }
}
