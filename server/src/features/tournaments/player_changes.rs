//! Keeping up with players who are renamed, registered, banned or deleted, or who move to an
//! account. Each of these changes is stored before it gets here, and each method can be repeated
//! without harm.

use std::sync::Arc;

use catchme_protocol::{EntrantState, Player, PlayerId, PlayerKind, TournamentId};
use futures_util::TryFutureExt;
use futures_util::future::join_all;
use jiff::Timestamp;

use super::loaded::{LoadedTournament, TournamentState};
use super::registry::Registry;
use super::rules::Entrant;
use super::{Dependencies, sql};
use crate::base::error::{Code, Result};
use crate::db::Db;
use crate::features::matches::Matches;
use crate::features::orders::EntrantName;
use crate::features::players;

/// Takes the place of the name that a deleted player gave their tournament.
const UNNAMED: &str = "Tournament";
/// How many tournaments are changed side by side, and so share a commit.
const AT_ONCE: usize = 16;

pub struct PlayerChanges {
    db: Arc<Db>,
    matches: Arc<Matches>,
    registry: Arc<Registry>,
}

impl PlayerChanges {
    pub fn new(dependencies: &Dependencies, registry: Arc<Registry>) -> PlayerChanges {
        PlayerChanges {
            db: dependencies.db.clone(),
            matches: dependencies.matches.clone(),
            registry,
        }
    }

    /// Shows a player's new name or kind. A tournament that is not in memory will read it anyway.
    pub async fn refresh(&self, player: &PlayerId) -> Result<()> {
        // Locking a class's tournament stores its entrants' names, which their games show too.
        let outdated = sql::classes::tournaments_with_old_name(&self.db, player).await?;
        change_each(&outdated, |id| self.registry.lock(id).map_ok(drop)).await?;
        if !outdated.is_empty() {
            self.matches.refresh_player(player).await?;
        }
        for id in sql::lists::tournaments_of(&self.db, player).await? {
            if self.registry.is_in_memory(&id) {
                let mut tournament = self.registry.lock_without_scoring(&id).await?;
                tournament.state.reload_player(player).await?;
            }
        }
        Ok(())
    }

    /// For a moderator, who can rename anybody, even in a finished tournament.
    pub async fn rename_entrants(&self, player: &PlayerId, names: &[EntrantName]) -> Result<()> {
        change_each(names, |it| self.rename_entrant(&it.tournament_id, player, &it.name)).await
    }

    async fn rename_entrant(&self, id: &TournamentId, player: &PlayerId, name: &str) -> Result<()> {
        let mut tournament = self.registry.lock(id).await?;
        tournament.state.reload_player(player).await?;
        if tournament.state.header().terms.class_id.is_some() {
            // Its entrants have their names from the class.
            return Ok(());
        }
        let mut entrant = match tournament.state.entrant_of(player) {
            Some(entrant) if entrant.player.kind != PlayerKind::Deleted => entrant.clone(),
            _ => return Ok(()),
        };
        entrant.name = tournament.distinct_name(&entrant, name).await?;
        let mut edit = tournament.state.edit();
        edit.entrants.push(entrant);
        tournament.state.save(edit).await
    }

    /// Gives a guest's places to an account. The guest's rights as an organiser have already moved
    /// in the database, and only memory has to catch up with those.
    pub async fn move_guest(&self, guest: &PlayerId, account: &PlayerId) -> Result<()> {
        let account = players::find(&self.db, account).await?;
        for id in sql::lists::tournaments_of(&self.db, &account.id).await? {
            if self.registry.is_in_memory(&id) {
                let mut tournament = self.registry.lock_without_scoring(&id).await?;
                tournament.state.note_moved_rights(guest, &account);
            }
        }
        let ids = sql::lists::tournaments_of(&self.db, guest).await?;
        change_each(&ids, |id| self.move_in(id, guest, &account)).await
    }

    async fn move_in(&self, id: &TournamentId, guest: &PlayerId, account: &Player) -> Result<()> {
        move_place(&mut *self.registry.lock(id).await?, guest, account).await
    }

    /// Takes a banned or deleted player out of every unfinished tournament. A deleted player's
    /// names are erased too, even in finished tournaments, which need not be loaded for that.
    pub async fn remove(&self, player: &PlayerId) -> Result<()> {
        let is_deleted = players::find(&self.db, player).await?.kind == PlayerKind::Deleted;
        if is_deleted {
            sql::player_data::erase_names(&self.db, player, UNNAMED).await?;
        }
        let mut ids = sql::lists::tournaments_of(&self.db, player).await?;
        let unfinished = sql::lists::unfinished_among(&self.db, &ids).await?;
        ids.retain(|id| self.registry.is_in_memory(id) || unfinished.contains(id));
        change_each(&ids, |id| self.remove_from(id, player, is_deleted)).await
    }

    async fn remove_from(
        &self,
        id: &TournamentId,
        player: &PlayerId,
        is_deleted: bool,
    ) -> Result<()> {
        let mut tournament = self.registry.lock(id).await?;
        let state = &mut tournament.state;
        state.reload_player(player).await?;
        state.reload_bans(Some(player)).await?;
        let mut edit = state.edit();
        if let Some(mut entrant) = state.entrant_of(player).cloned() {
            if is_deleted {
                entrant.name = None;
            }
            if !state.is_finished() {
                entrant.state = EntrantState::Removed;
            }
            edit.entrants.push(entrant);
        }
        let is_maker = edit.header.maker.as_ref().is_some_and(|maker| maker.id == *player);
        if is_deleted && is_maker && edit.header.terms.class_id.is_none() {
            edit.header.terms.name = UNNAMED.to_owned();
        }
        state.save(edit).await
    }

    /// For a player who has been banned or deleted. Each of their tournaments in which nobody is
    /// left to begin a round pairs no more, and finishes once its duels in play are over.
    pub async fn wind_up_without(&self, organiser: &PlayerId) -> Result<()> {
        for id in sql::lists::tournaments_without_organisers(&self.db, organiser).await? {
            let mut tournament = self.registry.lock(&id).await?;
            tournament.set_paused(false).await?;
            let header = tournament.state.header();
            let runs_by_itself = header.terms.starts_at.is_some() || header.ends_at.is_some();
            if header.terms.on_paper {
                tournament.end_now().await?;
            } else if !runs_by_itself {
                let mut edit = tournament.state.edit();
                edit.header.ends_at = Some(Timestamp::now());
                tournament.state.save(edit).await?;
                tournament.advance().await?;
            }
        }
        Ok(())
    }
}

/// Changes a few tournaments at a time. A change that has begun runs to its end even if another fails,
/// or memory could miss what it has committed.
async fn change_each<'a, T, F: Future<Output = Result<()>>>(
    tournaments: &'a [T],
    change: impl Fn(&'a T) -> F,
) -> Result<()> {
    for some in tournaments.chunks(AT_ONCE) {
        for outcome in join_all(some.iter().map(&change)).await {
            match outcome {
                // It has been deleted with its class since it was listed, so nothing is left to change.
                Err(error) if error.code == Code::TournamentNotFound => {}
                outcome => outcome?,
            }
        }
    }
    Ok(())
}

/// Nobody has two places in a tournament. If the account has a place too, it ends up with the
/// [better](prefers_own_place) one. The guest is left with the other, which is paired no more.
async fn move_place(
    tournament: &mut LoadedTournament,
    guest: &PlayerId,
    account: &Player,
) -> Result<()> {
    let state = &tournament.state;
    let Some(guests_place) = state.entrant_of(guest) else { return Ok(()) };
    if state.header().check_kind_of(account).is_err() {
        return Ok(());
    }
    let mut edit = state.edit();
    let own_place = state.entrant_of(&account.id);
    if own_place.is_some_and(|own| prefers_own_place(state, own, guests_place)) {
        edit.entrants.push(retired(state, guests_place));
    } else {
        if let Some(own) = own_place {
            edit.entrants
                .push(Entrant { player: guests_place.player.clone(), ..retired(state, own) });
        }
        edit.entrants.push(Entrant { player: account.clone(), ..guests_place.clone() });
        edit.newcomers.push(account.id.clone());
    }
    tournament.state.save(edit).await?;
    // This seats the account in the game in play.
    tournament.try_to_advance().await;
    Ok(())
}

/// A place that is still in the tournament is better than one that has gone. After that, a place
/// that has been paired is better. The account keeps its own place if the two are level.
fn prefers_own_place(state: &TournamentState, own: &Entrant, guests: &Entrant) -> bool {
    let worth = |entrant: &Entrant| (!entrant.has_gone(), state.has_been_paired(entrant.number));
    // Entering as a guest is no way round an organiser who has held or removed the account.
    own.is_barred() || worth(own) >= worth(guests)
}

/// A copy of the entrant that will not be paired again.
fn retired(state: &TournamentState, entrant: &Entrant) -> Entrant {
    if state.is_finished() || entrant.has_gone() {
        entrant.clone()
    } else if !state.has_been_paired(entrant.number) {
        entrant.in_state(EntrantState::Withdrawn)
    } else if entrant.is_active() {
        // Unlike a withdrawal, a pause forfeits no duel that is in play.
        entrant.in_state(EntrantState::Paused)
    } else {
        entrant.clone()
    }
}
