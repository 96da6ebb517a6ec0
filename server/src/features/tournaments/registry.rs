//! The tournaments that are in memory, each behind its own lock.

use std::collections::HashMap;
use std::sync::Arc;

use catchme_protocol::{PlayerId, TournamentId};
use tokio::sync::{Mutex, OwnedMappedMutexGuard, OwnedMutexGuard};

use super::loaded::LoadedTournament;
use super::{Dependencies, sql};
use crate::base::error::{Code, Error, Result};
use crate::base::lock::Lock;
use crate::base::pools::{Pool, QueueLimits, cores};

/// Each tournament has one pairing job at most, and all those jobs are in the server's own name.
const ROOM_FOR_PAIRING: QueueLimits = QueueLimits { per_client: 4096, per_network: 4096 };

/// A tournament that nobody else can read or change while this is held.
pub type Locked = OwnedMappedMutexGuard<Option<LoadedTournament>, LoadedTournament>;

pub struct Registry {
    dependencies: Arc<Dependencies>,
    /// The threads on which every tournament's pairings are worked out.
    pairing_pool: Pool,
    slots: Lock<HashMap<TournamentId, Slot>>,
}

#[derive(Default)]
struct Slot {
    /// `None` until the tournament is first locked, which loads it.
    tournament: Arc<Mutex<Option<LoadedTournament>>>,
    has_director: bool,
}

impl Registry {
    pub fn new(dependencies: Arc<Dependencies>) -> Registry {
        Registry {
            dependencies,
            pairing_pool: Pool::new(cores(), ROOM_FOR_PAIRING),
            slots: Lock::default(),
        }
    }

    /// Locks a tournament for a request. It then has the result of every game that the request's
    /// sender can have seen end.
    pub async fn lock(&self, id: &TournamentId) -> Result<Locked> {
        let mut tournament = self.lock_without_scoring(id).await?;
        tournament.note_use();
        if tournament.has_all_results() {
            return Ok(tournament);
        }
        run_to_the_end(async move {
            tournament.score_finished_duels().await?;
            Ok(tournament)
        })
        .await
    }

    /// Like [`Registry::lock`], for a request that only the tournament's organisers may make.
    pub async fn lock_for_organiser(&self, id: &TournamentId, player: &PlayerId) -> Result<Locked> {
        let tournament = self.lock(id).await?;
        tournament.state.check_visible_to(Some(player))?;
        tournament.state.check_organiser(player)?;
        Ok(tournament)
    }

    /// Locks a tournament, and loads it if need be. Its results may be one tick behind its games.
    ///
    /// A class's members are read at each locking, so nothing has to announce their changes.
    pub async fn lock_without_scoring(&self, id: &TournamentId) -> Result<Locked> {
        if !self.is_in_memory(id) {
            // This refuses an id that is no tournament's, before that id is given a slot.
            sql::find_header(&self.dependencies.db, id).await?;
        }
        let slot = self.slots.lock().entry(id.clone()).or_default().tournament.clone();
        let mut guard = slot.lock_owned().await;
        let loaded = match guard.take() {
            Some(loaded) => loaded,
            None => {
                LoadedTournament::load(&self.dependencies, self.pairing_pool.clone(), id).await?
            }
        };
        let mut tournament = OwnedMutexGuard::map(guard, |slot| slot.insert(loaded));
        if tournament.is_deleted {
            return Err(Code::TournamentNotFound.into());
        }
        let changed_members = tournament.state.changed_members().await?;
        if changed_members.is_none() && !tournament.timer.has_new_outages() {
            return Ok(tournament);
        }
        run_to_the_end(async move {
            tournament.allow_for_outages().await?;
            if let Some(members) = changed_members {
                tournament.state.follow_members(members).await?;
            }
            Ok(tournament)
        })
        .await
    }

    pub fn is_in_memory(&self, id: &TournamentId) -> bool {
        self.slots.lock().contains_key(id)
    }

    /// Makes room in memory for the tournaments that are `due`. Returns each tournament in memory
    /// that has no director yet. The caller must start a director for each of those.
    pub fn claim_for_directors(&self, due: Vec<TournamentId>) -> Vec<TournamentId> {
        let mut slots = self.slots.lock();
        for id in due {
            slots.entry(id).or_default();
        }
        self.dependencies.endings.keep_only(|id| slots.contains_key(id));
        let mut claimed = Vec::new();
        for (id, slot) in slots.iter_mut() {
            if !slot.has_director {
                slot.has_director = true;
                claimed.push(id.clone());
            }
        }
        claimed
    }

    /// Call this when no director is running any more, so that each tournament gets a new one.
    pub fn forget_directors(&self) {
        for slot in self.slots.lock().values_mut() {
            slot.has_director = false;
        }
    }

    /// Takes a tournament out of memory, unless somebody holds or awaits its lock, or it
    /// `is_watched`. Returns whether it was taken out.
    pub fn unload(&self, id: &TournamentId, is_watched: impl FnOnce() -> bool) -> bool {
        let mut slots = self.slots.lock();
        let is_in_use = slots.get(id).is_some_and(|slot| Arc::strong_count(&slot.tournament) > 1);
        if is_in_use || is_watched() {
            return false;
        }
        slots.remove(id).is_some()
    }
}

/// Runs `work` in a task of its own. A reader who hangs up then cannot stop it between a commit and
/// that commit's effect in memory.
async fn run_to_the_end(
    work: impl Future<Output = Result<Locked>> + Send + 'static,
) -> Result<Locked> {
    tokio::spawn(work).await.map_err(Error::internal)?
}
