//! What people type at `/join`. Six digits are a tournament's *code*, which only leads to it. Eight
//! are a *pass*, which gives its bearer an entrant's place or an organiser's rights.

mod passes;

use std::sync::Arc;

use catchme_protocol::{
    self as wire, EntrantState, Player, PlayerId, PlayerKind, TournamentId, TournamentSummary,
};
use jiff::Timestamp;
use serde_json::json;

use self::passes::{Grant, PASS_LASTS, Passes};
use super::loaded::{LoadedTournament, TournamentState};
use super::registry::Registry;
use super::rules::{Entrant, EntrantNumber};
use super::{Dependencies, sql};
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::base::guesses::{Guesses, without_padding};
use crate::base::limits;
use crate::base::lock::Lock;
use crate::db::Db;

pub struct JoinCodes {
    db: Arc<Db>,
    registry: Arc<Registry>,
    passes: Lock<Passes>,
    guesses: Lock<Guesses<TournamentId>>,
}

impl JoinCodes {
    pub fn new(
        dependencies: &Dependencies,
        registry: Arc<Registry>,
        limits_guesses: bool,
    ) -> JoinCodes {
        JoinCodes {
            db: dependencies.db.clone(),
            registry,
            passes: Lock::default(),
            guesses: Lock::new(Guesses::new(limits_guesses)),
        }
    }

    pub fn forget_idle(&self) {
        self.passes.lock().forget_lapsed();
        self.guesses.lock().forget_idle();
    }

    /// Takes it that the tournament's class is at its organiser's address. See [`Guesses`].
    pub fn note_classroom(&self, id: &TournamentId, organiser: &Client) {
        self.guesses.lock().note_classroom(id.clone(), organiser.network);
    }

    /// The client is about to show the tournament's code. That counts if they are an organiser.
    pub async fn note_showing(&self, id: &TournamentId, client: &Client) -> Result<()> {
        let tournament = self.registry.lock(id).await?;
        if client.player.as_ref().is_some_and(|player| tournament.state.is_organiser(player)) {
            self.note_classroom(id, client);
        }
        Ok(())
    }

    /// Issues a pass for that player's place. Without a player, it is for an organiser's rights.
    pub async fn issue_pass(
        &self,
        id: &TournamentId,
        organiser: &PlayerId,
        player: Option<&PlayerId>,
    ) -> Result<wire::Pass> {
        let tournament = self.registry.lock_for_organiser(id, organiser).await?;
        if tournament.state.header().terms.class_id.is_some() {
            return Err(Code::BadTerms.with(json!({"why": "class_pass"})));
        }
        let grant = match player {
            Some(player) => {
                let entrant = tournament.state.entrant_of(player).ok_or(Code::NotEntered)?;
                check_transferable(&tournament.state, entrant)?;
                Grant::Entrant(entrant.number)
            }
            None => Grant::OrganisersRights,
        };
        let code = self.passes.lock().issue(id.clone(), grant);
        Ok(wire::Pass { code, lasts_s: PASS_LASTS.as_secs() as u32 })
    }

    /// The tournament that `typed` leads to. If it is a pass, it is redeemed for `bearer`.
    pub async fn follow(
        &self,
        client: &Client,
        bearer: Option<Player>,
        typed: &str,
    ) -> Result<TournamentSummary> {
        let digits = without_padding(typed);
        let by_code =
            sql::lists::tournament_with_code(&self.db, &digits, client.player.as_ref()).await?;
        let pass = self.passes.lock().find(&digits, client.player.as_ref());
        let id = {
            let mut guesses = self.guesses.lock();
            guesses.check(client, by_code.as_ref())?;
            match (by_code, &pass) {
                (Some(id), _) => id,
                (None, Some(pass)) => pass.tournament_id.clone(),
                (None, None) => {
                    guesses.count_wrong_code(client);
                    return Err(Code::WrongDigits.into());
                }
            }
        };
        let mut tournament = self.registry.lock(&id).await?;
        let is_pupil = bearer.as_ref().is_some_and(|bearer| bearer.kind == PlayerKind::Pupil);
        if is_pupil && tournament.state.header().terms.class_id.is_none() {
            return Err(Code::OutsideClass.into());
        }
        if pass.is_some() {
            self.redeem(&mut tournament, &digits, bearer.ok_or(Code::TokenRequired)?).await?;
        }
        Ok(tournament.state.header().summary(Timestamp::now()))
    }

    async fn redeem(
        &self,
        tournament: &mut LoadedTournament,
        digits: &str,
        bearer: Player,
    ) -> Result<()> {
        // Somebody else may have used the pass during the wait for the tournament's lock.
        let pass = self.passes.lock().find(digits, Some(&bearer.id)).ok_or(Code::WrongDigits)?;
        if pass.used_by.is_some() {
            return Ok(());
        }
        let bearer_id = bearer.id.clone();
        match pass.grant {
            Grant::Entrant(number) => transfer_entrant(tournament, number, bearer).await?,
            Grant::OrganisersRights => add_organiser(&mut tournament.state, bearer.id).await?,
        }
        self.passes.lock().mark_used(digits, bearer_id);
        Ok(())
    }
}

/// Only a guest's place can move. An account's games and rating are its own, whatever an organiser
/// says.
fn check_transferable(state: &TournamentState, entrant: &Entrant) -> Result<()> {
    state.header().check_unfinished()?;
    match entrant.player.kind {
        PlayerKind::Guest => Ok(()),
        PlayerKind::Deleted => Err(Code::PlayerNotFound.into()),
        _ => Err(Code::BadTerms.with(json!({"why": "account_seat"}))),
    }
}

async fn add_organiser(state: &mut TournamentState, player: PlayerId) -> Result<()> {
    if state.is_organiser(&player) {
        return Ok(());
    }
    if state.organisers().len() >= limits::ORGANISERS {
        return Err(Error::too_many("organisers", limits::ORGANISERS));
    }
    let mut edit = state.edit();
    edit.newcomers.push(player.clone());
    edit.new_organiser = Some(player);
    state.save(edit).await
}

/// Gives the entrant's name, results and game in play to `bearer`.
async fn transfer_entrant(
    tournament: &mut LoadedTournament,
    number: EntrantNumber,
    bearer: Player,
) -> Result<()> {
    let state = &tournament.state;
    let mut entrant = state.entrants()[number].clone();
    check_transferable(state, &entrant)?;
    state.header().check_kind_of(&bearer)?;
    let mut edit = state.edit();
    // A pupil often enters again on the new tablet before asking for help. That second entry is
    // withdrawn, and goes to the old tablet's player.
    if let Some(second) = state.entrant_of(&bearer.id)
        && second.number != number
    {
        if state.has_been_paired(second.number) {
            return Err(Code::AlreadyEntered.into());
        }
        let player = entrant.player.clone();
        edit.entrants.push(Entrant { player, ..second.in_state(EntrantState::Withdrawn) });
    }
    if entrant.state == EntrantState::Paused {
        entrant.state = EntrantState::Active;
    }
    edit.newcomers.push(bearer.id.clone());
    edit.entrants.push(Entrant { player: bearer, ..entrant });
    tournament.state.save(edit).await?;
    // This seats the bearer in the game in play.
    tournament.try_to_advance().await;
    Ok(())
}
