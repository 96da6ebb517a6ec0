//! Tournaments: Swiss events, round robins and arenas.
//!
//! An *entrant* is a place in a tournament, which can move to another player. A *pairing* is a duel
//! between two entrants, or a bye.
//!
//! A tournament that is in use is [in memory](loaded), behind one lock that no move takes. Every
//! change to it is committed before it shows. A round is committed as pairings, and its games
//! follow. Results are read back from the stored games. So after a crash at any point, the same
//! steps do whatever is left, and only once.
//!
//! [`Tournaments`] is made of parts with one job each. Most of them lock a tournament through the
//! [`Registry`], and then read it or save an edit to it. [`rules`] has what needs no I/O.

mod classes;
mod codes;
mod corrections;
mod creation;
mod director;
mod endings;
mod entries;
mod loaded;
mod organising;
mod player_changes;
mod questions;
mod reading;
mod registry;
mod rounds;
mod routes;
mod rules;
mod sql;
mod watchers;

use std::sync::Arc;

use catchme_protocol::{ClassId, Page, PlayerId, TournamentId, TournamentSummary};

use self::classes::ClassTournaments;
pub use self::classes::EntrantResult;
use self::codes::JoinCodes;
use self::corrections::Corrections;
use self::creation::Creation;
pub use self::creation::check_terms;
use self::director::Directors;
pub use self::endings::Endings;
use self::entries::Entries;
pub use self::loaded::TableRows;
use self::organising::Organising;
use self::player_changes::PlayerChanges;
use self::questions::QuestionFinder;
use self::reading::Reading;
pub use self::reading::TournamentFilter;
use self::registry::Registry;
use self::rounds::Rounds;
pub use self::routes::routes;
pub use self::rules::Schedule;
pub use self::sql::find_header;
pub use self::sql::player_data::player_tables;
pub use self::sql::schedules::{add_schedule, list_schedules, remove_schedule};
use self::watchers::Watchers;
use crate::base::config::Waits;
use crate::base::error::Result;
use crate::base::ids::SocketId;
use crate::base::rates::Rates;
use crate::db::{Db, Window};
use crate::delivery::{Caller, Hub};
use crate::features::game_setup::Setups;
use crate::features::matches::Matches;
use crate::features::orders::EntrantName;
use crate::features::players::RenameRule;
use crate::features::reviews::Reviews;

/// What tournaments need of the rest of the server.
pub struct Dependencies {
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
    creation: Creation,
    /// Entering, pausing, renaming and leaving.
    entries: Entries,
    /// Join codes, and passes.
    codes: Arc<JoinCodes>,
    /// Beginning rounds.
    rounds: Arc<Rounds>,
    /// An organiser's switches, rulings and end to the event.
    organising: Organising,
    /// Setting results, replaying duels, and adding duels on paper.
    corrections: Corrections,
    /// What classes need of their tournaments.
    classes: ClassTournaments,
    /// The tasks that move tournaments on without being asked.
    directors: Arc<Directors>,
    /// Answers to requests that change nothing.
    reading: Reading,
    /// The sockets that follow a tournament.
    watchers: Arc<Watchers>,
    /// A finished tournament's instructive mistakes.
    questions: QuestionFinder,
    /// Keeps up with players who are renamed, banned or deleted.
    player_changes: PlayerChanges,
}

impl Tournaments {
    /// `limits_guesses` is whether wrong join codes count against a client.
    pub fn new(dependencies: Dependencies, limits_guesses: bool) -> Arc<Tournaments> {
        let dependencies = Arc::new(dependencies);
        let registry = Arc::new(Registry::new(dependencies.clone()));
        let codes = Arc::new(JoinCodes::new(&dependencies, registry.clone(), limits_guesses));
        let rounds = Arc::new(Rounds::new(&dependencies, registry.clone()));
        let watchers = Arc::new(Watchers::new(&dependencies, registry.clone()));
        let directors =
            Directors::new(&dependencies, registry.clone(), rounds.clone(), watchers.clone());
        Arc::new(Tournaments {
            creation: Creation::new(&dependencies, codes.clone()),
            entries: Entries::new(&dependencies, registry.clone()),
            organising: Organising::new(&dependencies, registry.clone()),
            corrections: Corrections::new(&dependencies, registry.clone()),
            classes: ClassTournaments::new(&dependencies, registry.clone()),
            directors: Arc::new(directors),
            reading: Reading::new(&dependencies, registry.clone()),
            questions: QuestionFinder::new(&dependencies, registry.clone()),
            player_changes: PlayerChanges::new(&dependencies, registry),
            codes,
            rounds,
            watchers,
        })
    }

    /// Moves every tournament on, and never returns. Dropping the future stops all directors.
    pub async fn run_directors(self: Arc<Self>) {
        self.directors.clone().run().await;
    }

    /// Makes the next arena of each of the operator's schedules whose last arena is over.
    pub async fn make_scheduled_arenas(&self) -> Result<()> {
        self.creation.make_scheduled_arenas().await
    }

    /// Frees the memory of passes that have lapsed, and of old wrong guesses.
    pub fn forget_idle(&self) {
        self.codes.forget_idle();
    }

    pub async fn list(
        &self,
        filter: TournamentFilter,
        window: Window,
    ) -> Result<Page<TournamentSummary>> {
        self.reading.list(filter, window).await
    }

    /// A class's tournaments, the newest first. This does not ask who may see them.
    pub async fn list_of_class(
        &self,
        class: &ClassId,
        finished: Option<bool>,
        window: Window,
    ) -> Result<Page<TournamentSummary>> {
        self.reading.list_of_class(class, finished, window).await
    }

    /// What everybody in these tournaments' tables has got so far. Only those that are running are
    /// brought into memory.
    pub async fn results(&self, ids: &[TournamentId]) -> Result<Vec<EntrantResult>> {
        self.classes.results(ids).await
    }

    /// Ends a class's tournaments, and deletes all of them but their games. It can be repeated
    /// without harm.
    pub async fn delete_class(&self, class: &ClassId) -> Result<()> {
        self.classes.delete_all(class).await
    }

    /// Sends the caller a page of the tournament's table, now and whenever that page changes.
    pub async fn watch_page(self: Arc<Self>, caller: Caller, id: TournamentId, rows: TableRows) {
        self.watchers.watch_page(caller, id, rows).await;
    }

    /// Sends the caller where a player stands, now and whenever that changes. Without a `player`,
    /// the caller watches their own place.
    pub async fn watch_entrant(
        self: Arc<Self>,
        caller: Caller,
        id: TournamentId,
        player: Option<PlayerId>,
    ) {
        self.watchers.watch_entrant(caller, id, player).await;
    }

    pub fn unwatch(&self, socket: SocketId) {
        self.watchers.unwatch(socket);
    }

    /// Ends a tournament now, for the operator or a moderator.
    pub async fn end_for_operator(&self, id: &TournamentId) -> Result<()> {
        self.organising.end_for_operator(id).await
    }

    /// Shows a player's new name or kind in their tournaments.
    pub async fn refresh_player(&self, player: &PlayerId) -> Result<()> {
        self.player_changes.refresh(player).await
    }

    /// Changes a player's name in each of these tournaments, for a moderator.
    pub async fn rename_entrants(&self, player: &PlayerId, names: &[EntrantName]) -> Result<()> {
        self.player_changes.rename_entrants(player, names).await
    }

    /// Gives a guest's places to the account that the guest has moved to.
    pub async fn move_player(&self, guest: &PlayerId, account: &PlayerId) -> Result<()> {
        self.player_changes.move_guest(guest, account).await
    }

    /// Takes a banned or deleted player out of their unfinished tournaments.
    pub async fn remove_player(&self, player: &PlayerId) -> Result<()> {
        self.player_changes.remove(player).await
    }

    /// Winds up the tournaments that a banned or deleted player leaves without an organiser.
    pub async fn wind_up_without(&self, player: &PlayerId) -> Result<()> {
        self.player_changes.wind_up_without(player).await
    }
}
