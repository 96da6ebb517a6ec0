//! Tournaments. One that is in use is [in memory](Loaded) behind a lock, and every change to it is
//! committed before it shows.
//!
//! A round is stored as pairings, and its games follow. Results are read back from the stored games.
//! So after a crash at any point, [advancing](Loaded::advance) does whatever is left, and only once.

mod codes;
mod director;
mod duels;
mod endings;
mod entry;
mod loaded;
mod names;
mod organising;
mod outages;
mod pairing;
mod players;
mod questions;
mod rounds;
mod routes;
mod rules;
mod schedules;
mod sql;
mod terms;
mod views;
mod watchers;

use std::collections::HashMap;
use std::sync::Arc;

use catchme_protocol::{GameId, Page, TournamentId, TournamentSummary};
use tokio::sync::{Mutex, OwnedMappedMutexGuard, OwnedMutexGuard};

use self::codes::Codes;
pub use self::endings::Endings;
use self::loaded::Loaded;
pub use self::routes::routes;
use self::rules::Header;
pub use self::sql::find_header;
use self::sql::lists::TournamentFilter;
pub use self::sql::player_data::player_tables;
pub use self::sql::schedules::{Schedule, add_schedule, list_schedules, remove_schedule};
pub use self::terms::check_terms;
pub use self::views::TableRows;
use self::watchers::Watchers;
use crate::base::config::Waits;
use crate::base::error::{Error, Result};
use crate::base::gaps;
use crate::base::ids::SocketId;
use crate::base::lock::Lock;
use crate::base::pools::{Places, Pool, Room, Shares, cores};
use crate::base::rates::Rates;
use crate::db::{Db, Window};
use crate::delivery::Hub;
use crate::features::game_setup::Setups;
use crate::features::games;
use crate::features::matches::Matches;
use crate::features::players::RenameRule;
use crate::features::reviews::Reviews;
use crate::game::scoresheet::Scoresheet;

/// Each tournament has one job at most, and all are the server's own.
const ROOM: Room = Room { per_client: 4096, per_network: 4096 };

/// What tournaments are built from.
pub struct Parts {
    pub db: Arc<Db>,
    pub hub: Arc<Hub>,
    pub matches: Arc<Matches>,
    pub endings: Endings,
    pub setups: Arc<Setups>,
    pub reviews: Arc<Reviews>,
    pub rates: Arc<Rates>,
    pub rename_rule: RenameRule,
    pub waits: Waits,
}

pub struct Tournaments {
    parts: Arc<Parts>,
    /// Works out pairings.
    pool: Pool,
    slots: Lock<HashMap<TournamentId, Slot>>,
    watchers: Lock<Watchers>,
    /// For the requests to watch that have yet to be answered, and for those being answered.
    unanswered: Places<SocketId>,
    answering: Shares,
    codes: Lock<Codes>,
}

#[derive(Default)]
struct Slot {
    /// `None` until it is first opened.
    loaded: Arc<Mutex<Option<Loaded>>>,
    has_director: bool,
}

/// A tournament that nobody else can read or change meanwhile.
type Opened = OwnedMappedMutexGuard<Option<Loaded>, Loaded>;

impl Tournaments {
    pub fn new(parts: Parts, limits_guesses: bool) -> Arc<Tournaments> {
        Arc::new(Tournaments {
            parts: Arc::new(parts),
            pool: Pool::new(cores(), ROOM),
            slots: Lock::default(),
            watchers: Lock::default(),
            unanswered: Places::new(4),
            answering: Shares::new(2, 8),
            codes: Lock::new(Codes::new(limits_guesses)),
        })
    }

    /// For a request: with the result of every game that its sender can have seen end.
    async fn open(&self, id: &str) -> Result<Opened> {
        let mut opened = self.open_as_it_is(id).await?;
        opened.note_use();
        if opened.is_settled() {
            return Ok(opened);
        }
        // A reader who hangs up must not stop it between a commit and its effect.
        let settling = tokio::spawn(async move { opened.settle().await.map(|_| opened) });
        settling.await.map_err(Error::internal)?
    }

    /// Its results may be a round of chores behind.
    async fn open_as_it_is(&self, id: &str) -> Result<Opened> {
        if !self.slots.lock().contains_key(id) {
            sql::find_header(&self.parts.db, id).await?;
        }
        let slot = self.slots.lock().entry(id.into()).or_default().loaded.clone();
        let mut guard = slot.lock_owned().await;
        let loaded = match guard.take() {
            Some(loaded) => loaded,
            None => Loaded::load(self.parts.clone(), id).await?,
        };
        let mut opened = OwnedMutexGuard::map(guard, |slot| slot.insert(loaded));
        if opened.known_outages == Some(gaps::so_far().outages) {
            return Ok(opened);
        }
        // A reader who hangs up must not stop it between a commit and its effect.
        let allowing =
            tokio::spawn(async move { opened.allow_for_outages().await.map(|()| opened) });
        allowing.await.map_err(Error::internal)?
    }

    /// For a request that only an organiser may make.
    async fn open_for(&self, id: &str, organiser: &str) -> Result<Opened> {
        let opened = self.open(id).await?;
        opened.check_organiser(organiser)?;
        Ok(opened)
    }

    /// What is stored of a tournament, but for its entrants and pairings.
    async fn header(&self, id: &TournamentId) -> Result<Header> {
        sql::find_header(&self.parts.db, id).await
    }

    async fn list(
        &self,
        filter: TournamentFilter,
        window: Window,
    ) -> Result<Page<TournamentSummary>> {
        sql::lists::tournaments(&self.parts.db, filter, window).await
    }

    async fn scoresheets(&self, ids: &[GameId]) -> Result<Vec<Scoresheet>> {
        games::find_by_ids(&self.parts.db, ids).await
    }
}
