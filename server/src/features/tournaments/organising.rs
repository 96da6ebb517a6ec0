//! An organiser's switches, rulings, and end to the event.

use std::sync::Arc;

use catchme_protocol::{
    Decision, PairingSystem, PlayerId, Ruling, TournamentChange, TournamentId, TournamentStatus,
};
use serde_json::json;

use super::Dependencies;
use super::loaded::TournamentState;
use super::registry::Registry;
use super::rules::{Header, Pairing};
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::features::matches::{Command, Matches};

pub struct Organising {
    matches: Arc<Matches>,
    registry: Arc<Registry>,
}

impl Organising {
    pub fn new(dependencies: &Dependencies, registry: Arc<Registry>) -> Organising {
        Organising { matches: dependencies.matches.clone(), registry }
    }

    /// Locks or unlocks entry, switches chat on or off, pauses or resumes all clocks, and sets a
    /// Swiss's number of rounds.
    pub async fn change(
        &self,
        id: &TournamentId,
        organiser: &PlayerId,
        change: TournamentChange,
    ) -> Result<()> {
        let mut tournament = self.registry.lock_for_organiser(id, organiser).await?;
        check_change(tournament.state.header(), &change)?;
        if let Some(is_paused) = change.paused {
            tournament.set_paused(is_paused).await?;
        }
        let mut edit = tournament.state.edit();
        edit.header.terms.rounds = change.rounds.or(edit.header.terms.rounds);
        edit.header.locked = change.locked.unwrap_or(edit.header.locked);
        edit.header.chat = change.chat.unwrap_or(edit.header.chat);
        tournament.state.save(edit).await?;
        tournament.try_to_advance().await;
        Ok(())
    }

    /// Gives a pairing's game in play to a winner. A pairing that has no game yet is won whole, and
    /// a ruling without a winner calls the duel off.
    ///
    /// Nothing changes if the game or the duel that the organiser means has ended meanwhile.
    pub async fn give_ruling(
        &self,
        id: &TournamentId,
        organiser: &PlayerId,
        ruling: Ruling,
    ) -> Result<()> {
        let mut tournament = self.registry.lock_for_organiser(id, organiser).await?;
        tournament.state.load_all_pairings().await?;
        let state = &tournament.state;
        let pairing = state.find_pairing(ruling.pairing)?;
        let winners_place = match &ruling.winner_id {
            Some(winner) => Some(place_of_winner(state, pairing, winner)?),
            None => None,
        };
        if ruling.game_id.as_ref().is_some_and(|meant| !pairing.game_ids.contains(meant)) {
            return Err(Code::GameNotFound.into());
        }
        let latest_game = pairing.game_ids.last();
        let means_earlier_game = ruling.game_id.is_some_and(|meant| Some(&meant) != latest_game);
        if pairing.points.is_some() || means_earlier_game {
            return Ok(());
        }
        let mut edit = state.edit();
        match (winners_place, latest_game) {
            (None, _) => edit.pairings.push(pairing.calling_off()),
            (Some(place), None) => {
                let points = if place == 0 { [2, 0] } else { [0, 2] };
                edit.pairings.push(pairing.scored(&points, Decision::Ruling));
            }
            (Some(place), Some(game)) => {
                let winner = pairing.role_in_latest_game(place);
                self.matches.send_and_wait(game, Command::EndByRuling(Some(winner))).await;
            }
        }
        tournament.state.save(edit).await?;
        tournament.advance().await
    }

    pub async fn end(&self, id: &TournamentId, organiser: &PlayerId) -> Result<()> {
        self.registry.lock_for_organiser(id, organiser).await?.end_now().await
    }

    pub async fn end_for_operator(&self, id: &TournamentId) -> Result<()> {
        self.registry.lock(id).await?.end_now().await
    }
}

fn check_change(header: &Header, change: &TournamentChange) -> Result<()> {
    if change.paused == Some(true) || change.rounds.is_some() {
        header.check_unfinished()?;
    }
    let has_clocks = header.status == TournamentStatus::Running && !header.terms.on_paper;
    let why = match change.rounds {
        _ if change.paused == Some(true) && !has_clocks => "not_running",
        Some(_) if header.terms.system != PairingSystem::Swiss => "not_swiss",
        Some(rounds) if !limits::SWISS_ROUNDS.contains(&rounds) => "rounds",
        Some(rounds) if rounds < header.round => "rounds_begun",
        _ => return Ok(()),
    };
    Err(Code::BadTerms.with(json!({"why": why})))
}

/// Whether the winner is the pairing's first entrant or its second. In a rated tournament, an
/// organiser cannot name a winner at all.
fn place_of_winner(state: &TournamentState, pairing: &Pairing, winner: &PlayerId) -> Result<usize> {
    let place = state.entrants_in(pairing).position(|entrant| entrant.player.id == *winner);
    let place =
        place.ok_or_else(|| Code::BadRequest.because("the winner is not in that pairing"))?;
    if state.header().terms.rated {
        return Err(Code::BadTerms.with(json!({"why": "rated_ruling"})));
    }
    Ok(place)
}
