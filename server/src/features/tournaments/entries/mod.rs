//! Entering a tournament, and pausing, being renamed and leaving in it.

mod admission;

use std::sync::Arc;

use catchme_protocol::{
    self as wire, EntrantChange, EntrantState, Player, PlayerId, PlayerKind, TournamentId,
};
use jiff::Timestamp;
use serde_json::json;

use self::admission::{check_admission, state_after_request};
use super::Dependencies;
use super::loaded::{LoadedTournament, TournamentState};
use super::registry::Registry;
use super::rules::{Entrant, EntrantNumber};
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::base::names::Name;
use crate::base::rates::Rates;
use crate::db::Db;
use crate::features::matches::Matches;
use crate::features::moderation_log;
use crate::features::players::{self, RenameRule};

/// About what an entrant takes on disk. It is charged to the client's allowance.
const STORED_BYTES: usize = 200;

pub struct Entries {
    db: Arc<Db>,
    matches: Arc<Matches>,
    rates: Arc<Rates>,
    rename_rule: RenameRule,
    registry: Arc<Registry>,
}

impl Entries {
    pub fn new(dependencies: &Dependencies, registry: Arc<Registry>) -> Entries {
        Entries {
            db: dependencies.db.clone(),
            matches: dependencies.matches.clone(),
            rates: dependencies.rates.clone(),
            rename_rule: dependencies.rename_rule.clone(),
            registry,
        }
    }

    /// Enters the player, or brings them back if they have gone. If they are in, nothing changes.
    pub async fn enter(
        &self,
        id: &TournamentId,
        client: &Client,
        player: Player,
        name: Option<&str>,
    ) -> Result<wire::Entrant> {
        let mut tournament = self.registry.lock(id).await?;
        let state = &tournament.state;
        state.check_visible_to(Some(&player.id))?;
        let earlier = state.entrant_of(&player.id);
        if earlier.is_some_and(|entrant| !entrant.has_gone()) {
            return Ok(tournament.views().entrant(Some(&player.id)));
        }
        check_admission(state, &player, earlier, state.is_organiser(&player.id))?;
        let mut entrant = match earlier {
            Some(earlier) => Entrant { player, ..earlier.in_state(EntrantState::Active) },
            None => {
                self.rates.disk.spend(client, STORED_BYTES)?;
                new_entrant(state, state.entrants().len(), player)
            }
        };
        // Whoever has played keeps their name, since an organiser may have had reason to change it.
        let has_played = state.has_row(entrant.number);
        if !has_played && !state.header().fixes_name_of(&entrant.player) {
            let wanted = name.unwrap_or(entrant.name()).to_owned();
            self.rename(&mut tournament, &mut entrant, &wanted).await?;
        }
        save_entrant(&mut tournament, entrant).await
    }

    /// A teacher enters members of the class, or makes them active again. Either all are entered or
    /// none.
    pub async fn enter_group(
        &self,
        id: &TournamentId,
        teacher: &PlayerId,
        client: &Client,
        player_ids: &[PlayerId],
    ) -> Result<()> {
        let mut tournament = self.registry.lock_for_organiser(id, teacher).await?;
        let state = &tournament.state;
        if state.header().terms.class_id.is_none() {
            return Err(Code::BadTerms.with(json!({"why": "no_class"})));
        }
        state.header().check_unfinished()?;
        if player_ids.iter().any(|player| state.member(player).is_none()) {
            return Err(Code::PlayerNotFound.into());
        }
        let mut players = players::find_many(&self.db, &Vec::from_iter(player_ids)).await?;
        let mut edit = state.edit();
        let mut next_number = state.entrants().len();
        for player in player_ids.iter().filter_map(|id| players.remove(id)) {
            match state.entrant_of(&player.id) {
                Some(earlier) if earlier.is_active() => continue,
                Some(earlier) => edit.entrants.push(earlier.in_state(EntrantState::Active)),
                None => {
                    edit.entrants.push(new_entrant(state, next_number, player.clone()));
                    next_number += 1;
                }
            }
            edit.newcomers.push(player.id);
        }
        if next_number > limits::ENTRIES {
            return Err(Error::too_many("entrants", limits::ENTRIES));
        }
        let new_rows = edit.entrants.iter().filter(|it| !state.has_row(it.number)).count();
        if new_rows > 0 {
            state.header().check_room(new_rows, Timestamp::now())?;
            self.rates.disk.spend(client, new_rows * STORED_BYTES)?;
        }
        tournament.state.save(edit).await
    }

    /// Pauses, resumes or renames a player. `asker` must be that player or an organiser, and only
    /// an organiser can rename.
    pub async fn change(
        &self,
        id: &TournamentId,
        asker: &PlayerId,
        player: &PlayerId,
        change: EntrantChange,
    ) -> Result<wire::Entrant> {
        let mut tournament = self.registry.lock(id).await?;
        let state = &tournament.state;
        let mut entrant = entrant_to_change(state, asker, player)?;
        if let Some(wanted) = change.state {
            entrant.state = state_after_request(state, &entrant, asker, wanted)?;
        }
        if let Some(name) = &change.name {
            state.check_organiser(asker)?;
            self.rename_rule.check_may_rename(asker).await?;
            if state.header().fixes_name_of(&entrant.player)
                || entrant.player.kind == PlayerKind::Deleted
            {
                let why = if state.header().terms.class_id.is_some() { "class" } else { "account" };
                return Err(Code::NameFixed.with(json!({"why": why})));
            }
            self.rename(&mut tournament, &mut entrant, name).await?;
        }
        let view = save_entrant(&mut tournament, entrant).await?;
        if change.name.is_some() {
            // This shows the name in their game in play. The name is stored, even if that fails.
            let _ = self.matches.refresh_player(player).await;
        }
        Ok(view)
    }

    /// The player withdraws, or an organiser removes them.
    pub async fn leave(
        &self,
        id: &TournamentId,
        asker: &PlayerId,
        player: &PlayerId,
    ) -> Result<wire::Entrant> {
        let mut tournament = self.registry.lock(id).await?;
        let entrant = entrant_to_change(&tournament.state, asker, player)?;
        tournament.state.header().check_unfinished()?;
        // A held player who leaves counts as removed. Otherwise they could just enter again.
        let new_state = if asker == player && !entrant.is_barred() {
            EntrantState::Withdrawn
        } else {
            EntrantState::Removed
        };
        save_entrant(&mut tournament, entrant.in_state(new_state)).await
    }

    /// Gives `entrant` that name or one like it, and saves nothing. It refuses a name that the
    /// entrant's player could not take as their own.
    async fn rename(
        &self,
        tournament: &mut LoadedTournament,
        entrant: &mut Entrant,
        wanted: &str,
    ) -> Result<()> {
        let name = Name::new(wanted)?;
        let is_theirs_already = name.text == entrant.player.name || name.text == entrant.name();
        if !is_theirs_already {
            name.check_unreserved(entrant.player.kind)?;
            moderation_log::check_not_taken_away(&self.db, &entrant.player.id, &name).await?;
        }
        entrant.name = tournament.distinct_name(entrant, wanted).await?;
        Ok(())
    }
}

/// In a class's tournament, the entrant has their name in the class.
fn new_entrant(state: &TournamentState, number: EntrantNumber, player: Player) -> Entrant {
    let name = state.member(&player.id).and_then(|member| member.name.clone());
    Entrant { name, ..Entrant::new(number, player) }
}

/// A copy of the player's entrant, if `asker` is that player or an organiser.
fn entrant_to_change(
    state: &TournamentState,
    asker: &PlayerId,
    player: &PlayerId,
) -> Result<Entrant> {
    if asker != player {
        state.check_organiser(asker)?;
    }
    Ok(state.entrant_of(player).ok_or(Code::NotEntered)?.clone())
}

/// Stores the entrant as they now are, and returns where they stand.
async fn save_entrant(
    tournament: &mut LoadedTournament,
    entrant: Entrant,
) -> Result<wire::Entrant> {
    let player = entrant.player.id.clone();
    let has_gone = entrant.has_gone();
    let before = tournament.state.entrants().get(entrant.number);
    if before != Some(&entrant) {
        let mut edit = tournament.state.edit();
        if !has_gone && before.is_none_or(Entrant::has_gone) {
            edit.newcomers.push(player.clone());
        }
        edit.entrants.push(entrant);
        tournament.state.save(edit).await?;
        if has_gone {
            // This forfeits any duel that they are in.
            tournament.try_to_advance().await;
        }
    }
    Ok(tournament.views().entrant(Some(&player)))
}
