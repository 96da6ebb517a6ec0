//! Entering a tournament, and pausing, being renamed and leaving in it.

mod admission;

use std::sync::Arc;

use catchme_protocol::{
    self as wire, EntrantChange, EntrantState, Player, PlayerId, PlayerKind, TournamentId,
};

use self::admission::{check_admission, state_after_request};
use super::Dependencies;
use super::loaded::{LoadedTournament, TournamentState};
use super::registry::Registry;
use super::rules::Entrant;
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::names::Name;
use crate::base::rates::Rates;
use crate::db::Db;
use crate::features::matches::Matches;
use crate::features::moderation_log;
use crate::features::players::RenameRule;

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
        let earlier = state.entrant_of(&player.id);
        if earlier.is_some_and(|entrant| !entrant.has_gone()) {
            return Ok(tournament.views().entrant(Some(&player.id)));
        }
        check_admission(state, &player, earlier, state.is_organiser(&player.id))?;
        let mut entrant = match earlier {
            Some(earlier) => Entrant { player, ..earlier.in_state(EntrantState::Active) },
            None => {
                self.rates.disk.spend(client, STORED_BYTES)?;
                let number = state.entrants().len();
                Entrant {
                    number,
                    player,
                    name: None,
                    state: EntrantState::Active,
                    final_rank: None,
                }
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
                return Err(Code::NameFixed.with(serde_json::json!({"why": "account"})));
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
            edit.newcomer = Some(player.clone());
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
