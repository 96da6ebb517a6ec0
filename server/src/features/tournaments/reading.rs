//! The answers to requests that only look at tournaments.

use std::sync::Arc;

use catchme_protocol::{
    self as wire, ClassId, EntrantState, GameId, Page, PlayerId, Tournament, TournamentId,
    TournamentSummary,
};

use super::loaded::TableRows;
use super::registry::Registry;
use super::rules::{Header, Pairing};
pub use super::sql::lists::TournamentFilter;
use super::sql::pairings::PairingSearch;
use super::{Dependencies, sql};
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::db::{Db, Window};
use crate::features::{class_members, games, players};
use crate::game::scoresheet::Scoresheet;

pub struct Reading {
    db: Arc<Db>,
    registry: Arc<Registry>,
}

/// Which of a tournament's pairings to list.
pub struct PairingFilter {
    pub player: Option<PlayerId>,
    pub round: Option<u32>,
    /// Only those whose number on the wire is above this.
    pub after: usize,
}

impl Reading {
    pub fn new(dependencies: &Dependencies, registry: Arc<Registry>) -> Reading {
        Reading { db: dependencies.db.clone(), registry }
    }

    pub async fn list(
        &self,
        filter: TournamentFilter,
        window: Window,
    ) -> Result<Page<TournamentSummary>> {
        sql::lists::list_tournaments(&self.db, filter, window).await
    }

    /// Refuses everybody but the class's members.
    pub async fn check_in_class(&self, class: &ClassId, viewer: Option<&PlayerId>) -> Result<()> {
        let viewer = viewer.ok_or(Code::ClassNotFound)?;
        class_members::role_in(&self.db, class, viewer).await?.ok_or(Code::ClassNotFound)?;
        Ok(())
    }

    pub async fn list_of_class(
        &self,
        class: &ClassId,
        finished: Option<bool>,
        window: Window,
    ) -> Result<Page<TournamentSummary>> {
        sql::lists::list_of_class(&self.db, class, finished, window).await
    }

    /// This does not bring the tournament into memory.
    pub async fn header(&self, id: &TournamentId) -> Result<Header> {
        sql::find_header(&self.db, id).await
    }

    /// The tournament with those rows and its latest pairings. An organiser is also shown the
    /// removed entrants who have no row, so that they can let them back in.
    pub async fn tournament(
        &self,
        id: &TournamentId,
        viewer: Option<&PlayerId>,
        rows: TableRows,
    ) -> Result<Tournament> {
        let tournament = self.registry.lock(id).await?;
        let state = &tournament.state;
        let first_shown = state.pairings().len().saturating_sub(limits::SHOWN_PAIRINGS);
        let mut view = tournament.views().tournament(rows, &state.pairings()[first_shown..]);
        if viewer.is_some_and(|viewer| state.is_organiser(viewer)) {
            for entrant in state.entrants() {
                if entrant.state == EntrantState::Removed && !state.has_row(entrant.number) {
                    view.removed.push(entrant.shown());
                }
            }
        }
        Ok(view)
    }

    /// The tournament with every row. Unless it is an arena, it has every pairing too.
    pub async fn whole_table(&self, id: &TournamentId) -> Result<Tournament> {
        let mut tournament = self.registry.lock(id).await?;
        if !tournament.state.header().is_arena() {
            tournament.state.load_all_pairings().await?;
        }
        let state = &tournament.state;
        let pairings = if state.header().is_arena() { &[] } else { state.pairings() };
        Ok(tournament.views().tournament(TableRows::ALL, pairings))
    }

    /// A page of up to `limit` pairings, the oldest first.
    pub async fn pairings(
        &self,
        id: &TournamentId,
        filter: PairingFilter,
        limit: usize,
    ) -> Result<Page<wire::Pairing>> {
        let tournament = self.registry.lock(id).await?;
        let state = &tournament.state;
        let entrant = filter.player.as_ref().and_then(|player| state.entrant_of(player));
        if filter.player.is_some() && entrant.is_none() {
            return Ok(Page { items: Vec::new(), next: None });
        }
        let search = PairingSearch {
            entrant: entrant.map(|entrant| entrant.number),
            round: filter.round,
            from: filter.after,
            limit: limit + 1,
        };
        let found = sql::pairings::search(&self.db, id, search).await?;
        let views = tournament.views();
        // Only memory knows the games of a duel in play.
        let view = |found: &Pairing| views.pairing(state.pairing(found.number).unwrap_or(found));
        let items: Vec<_> = found.iter().take(limit).map(view).collect();
        let last = items.last().filter(|_| found.len() > limit);
        Ok(Page { next: last.map(|last| last.number.to_string()), items })
    }

    /// Where a player stands. They need not have entered, but they must exist.
    pub async fn entrant(&self, id: &TournamentId, player: &PlayerId) -> Result<wire::Entrant> {
        let tournament = self.registry.lock(id).await?;
        let state = &tournament.state;
        if state.entrant_of(player).is_none() && !state.is_organiser(player) {
            players::find(&self.db, player).await.map_err(|_| Code::NotEntered)?;
        }
        Ok(tournament.views().entrant(Some(player)))
    }

    /// The ids of all the tournament's games, in the order of their pairings.
    pub async fn game_ids(&self, id: &TournamentId) -> Result<Vec<GameId>> {
        let mut tournament = self.registry.lock(id).await?;
        tournament.state.load_all_pairings().await?;
        let pairings = tournament.state.pairings().iter();
        Ok(pairings.flat_map(|pairing| pairing.game_ids.clone()).collect())
    }

    pub async fn scoresheets(&self, ids: &[GameId]) -> Result<Vec<Scoresheet>> {
        games::find_by_ids(&self.db, ids).await
    }
}
