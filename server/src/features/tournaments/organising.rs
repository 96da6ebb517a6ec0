//! An organiser's switches, rulings, and end to the event.

use std::sync::Arc;

use catchme_protocol::{PlayerId, Ruling, TournamentChange, TournamentId};
use serde_json::json;

use super::Dependencies;
use super::loaded::TournamentState;
use super::registry::Registry;
use super::rules::Pairing;
use crate::base::error::{Code, Result};
use crate::features::matches::{Command, Matches};

pub struct Organising {
    matches: Arc<Matches>,
    registry: Arc<Registry>,
}

impl Organising {
    pub fn new(dependencies: &Dependencies, registry: Arc<Registry>) -> Organising {
        Organising { matches: dependencies.matches.clone(), registry }
    }

    /// Locks or unlocks entry, and switches chat on or off.
    pub async fn change(
        &self,
        id: &TournamentId,
        organiser: &PlayerId,
        change: TournamentChange,
    ) -> Result<()> {
        let mut tournament = self.registry.lock_for_organiser(id, organiser).await?;
        let mut edit = tournament.state.edit();
        edit.header.locked = change.locked.unwrap_or(edit.header.locked);
        edit.header.chat = change.chat.unwrap_or(edit.header.chat);
        tournament.state.save(edit).await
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
        let state = &tournament.state;
        let pairing = find_pairing(state, ruling.pairing)?;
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
                let winner = pairing.entrants[place];
                edit.pairings.push(pairing.forfeited(|entrant| entrant != winner));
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

/// On the wire, pairings are numbered from 1.
fn find_pairing(state: &TournamentState, wire_number: u32) -> Result<&Pairing> {
    let number = (wire_number as usize).checked_sub(1);
    let pairing = number.and_then(|number| state.pairings().get(number));
    pairing.ok_or_else(|| Code::BadRequest.because("there is no such pairing"))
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
