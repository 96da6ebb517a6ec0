//! Each tournament in memory has a *director*: a task that moves it on at every tick, tells its
//! watchers, and takes it out of memory when it is idle.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::TournamentId;
use futures_util::FutureExt;
use jiff::Timestamp;
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::registry::Registry;
use super::rounds::Rounds;
use super::watchers::Watchers;
use super::{Dependencies, sql};
use crate::base::error::{Code, Result};
use crate::db::Db;

/// A tournament with nothing to do stays in memory for this many ticks after a request.
const IDLE_TICKS: u32 = 60;

pub struct Directors {
    db: Arc<Db>,
    registry: Arc<Registry>,
    rounds: Arc<Rounds>,
    watchers: Arc<Watchers>,
    tick: Duration,
}

impl Directors {
    pub fn new(
        dependencies: &Dependencies,
        registry: Arc<Registry>,
        rounds: Arc<Rounds>,
        watchers: Arc<Watchers>,
    ) -> Directors {
        Directors {
            db: dependencies.db.clone(),
            registry,
            rounds,
            watchers,
            tick: dependencies.waits.tick,
        }
    }

    /// Starts a director for each tournament that is in memory, or that has something to do.
    pub async fn run(self: Arc<Self>) {
        // If this is a fresh start after a panic, the earlier directors have been stopped.
        self.registry.forget_directors();
        let mut directors = JoinSet::new();
        loop {
            forget_finished_tasks(&mut directors);
            let due = sql::lists::tournaments_to_wake(&self.db).await.unwrap_or_default();
            for id in self.registry.claim_for_directors(due) {
                directors.spawn(self.clone().direct(id));
            }
            sleep(self.tick).await;
        }
    }

    /// One tournament's director. It returns once the tournament has left memory.
    async fn direct(self: Arc<Self>, id: TournamentId) {
        // Beginning a round may have to wait for a fresh house, so it runs beside the director.
        let mut beginning_round = JoinSet::new();
        loop {
            forget_finished_tasks(&mut beginning_round);
            // A failure or a panic has been logged where it arose, and the next tick tries again.
            let step = AssertUnwindSafe(self.step(&id, &mut beginning_round)).catch_unwind().await;
            let is_deleted =
                matches!(&step, Ok(Err(error)) if error.code == Code::TournamentNotFound);
            if is_deleted {
                self.watchers.dismiss_all(&id);
            }
            let is_idle = is_deleted || matches!(step, Ok(Ok(true)));
            if is_idle && self.registry.unload(&id, || self.watchers.is_watched(&id)) {
                return;
            }
            sleep(self.tick).await;
        }
    }

    /// Does one tick's work. Returns whether the tournament is idle.
    async fn step(&self, id: &TournamentId, beginning_round: &mut JoinSet<()>) -> Result<bool> {
        let mut tournament = self.registry.lock_without_scoring(id).await?;
        // Even if this fails, watchers are told below of all that it did change.
        let advanced = tournament.advance_and_pair().await;
        let now = Timestamp::now();
        if tournament.timer.is_round_due(&tournament.state, now) {
            if beginning_round.is_empty() {
                let header = tournament.state.header().clone();
                beginning_round.spawn(self.rounds.clone().begin_by_the_clock(header));
            }
        } else if tournament.timer.has_lapsed(&tournament.state, now).await? {
            tournament.end_now().await?;
        }
        tournament.state.reload_bans(None).await?;
        self.watchers.publish(&tournament).await;
        advanced?;
        let has_work = tournament.state.header().wake_at().is_some_and(|at| at <= now);
        Ok(!has_work && tournament.unused_for() > self.tick * IDLE_TICKS)
    }
}

fn forget_finished_tasks(tasks: &mut JoinSet<()>) {
    while tasks.try_join_next().is_some() {}
}
