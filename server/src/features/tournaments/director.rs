//! Each tournament in memory has a director: a task that moves it on once a round, tells its
//! watchers, and lets it go when it is idle.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use catchme_protocol::{TournamentId, TournamentStatus};
use futures_util::FutureExt;
use jiff::Timestamp;
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::loaded::Loaded;
use super::{Tournaments, sql};
use crate::base::client::Client;
use crate::base::error::Result;
use crate::base::pools::Pool;

/// A tournament with nothing to do stays in memory for this many rounds after a request.
const IDLE_ROUNDS: u32 = 60;

impl Tournaments {
    /// Runs for ever. Dropping it stops every director.
    pub async fn run_directors(self: Arc<Self>) {
        let mut directors = JoinSet::new();
        // If this is a fresh start after a panic, the earlier directors have been stopped.
        for slot in self.slots.lock().values_mut() {
            slot.has_director = false;
        }
        loop {
            while directors.try_join_next().is_some() {}
            let due = sql::lists::tournaments_to_wake(&self.parts.db).await.unwrap_or_default();
            {
                let mut slots = self.slots.lock();
                for id in due {
                    slots.entry(id).or_default();
                }
                self.parts.endings.keep_only(|id| slots.contains_key(id));
                for (id, slot) in slots.iter_mut().filter(|(_, slot)| !slot.has_director) {
                    slot.has_director = true;
                    directors.spawn(self.clone().direct(id.clone()));
                }
            }
            sleep(self.parts.waits.tick).await;
        }
    }

    async fn direct(self: Arc<Self>, id: TournamentId) {
        let mut beginning = JoinSet::new();
        loop {
            while beginning.try_join_next().is_some() {}
            // A failure or a panic has been logged where it arose, and the next round tries again.
            let turn = AssertUnwindSafe(self.take_turn(&id, &mut beginning)).catch_unwind().await;
            if matches!(turn, Ok(Ok(true))) && self.unload(&id) {
                return;
            }
            sleep(self.parts.waits.tick).await;
        }
    }

    /// Returns whether the tournament is idle.
    async fn take_turn(self: &Arc<Self>, id: &str, beginning: &mut JoinSet<()>) -> Result<bool> {
        let mut opened = self.open_as_it_is(id).await?;
        let played = opened.play_on(&self.pool).await;
        let (header, now) = (opened.header(), Timestamp::now());
        if opened.is_round_due(now) {
            if beginning.is_empty() {
                let player = header.maker.as_ref().map(|maker| maker.id.as_str().into());
                let (tournaments, header) = (self.clone(), header.clone());
                beginning.spawn(async move {
                    let (round, client) = (header.round + 1, Client { player, ..Client::SERVER });
                    let _ =
                        tournaments.begin_round(&header.id, round, &header.terms, &client).await;
                });
            }
        } else if opened.has_lapsed(now).await? {
            opened.finish().await?;
        }
        self.publish(&opened).await;
        played?;
        let is_unused = opened.used_at.elapsed() > self.parts.waits.tick * IDLE_ROUNDS;
        Ok(is_unused && opened.header().wake_at().is_none_or(|at| at > now))
    }

    /// False if somebody is using or watching it.
    fn unload(&self, id: &str) -> bool {
        let mut slots = self.slots.lock();
        let is_held = slots.get(id).is_some_and(|slot| Arc::strong_count(&slot.loaded) > 1);
        !is_held && !self.watchers.lock().has_any(id) && slots.remove(id).is_some()
    }
}

impl Loaded {
    /// Advances, and in a running arena also pairs.
    pub async fn play_on(&mut self, pool: &Pool) -> Result<()> {
        self.advance().await?;
        let header = self.header();
        if !header.is_arena() || header.status != TournamentStatus::Running {
            Ok(())
        } else if header.has_paired_all(Timestamp::now()) {
            // Entry has closed by the clock alone.
            self.version += 1;
            Ok(())
        } else {
            self.pair_arena(pool).await
        }
    }
}
