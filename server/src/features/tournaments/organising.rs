//! An organiser's switches, rulings, and end to the event.

use catchme_protocol::{PlayerId, Role, Ruling, TournamentChange};
use jiff::Timestamp;
use serde_json::json;

use super::loaded::Loaded;
use super::rules::Pairing;
use super::{Tournaments, sql};
use crate::base::error::{Code, Result};
use crate::features::matches::Command;

impl Tournaments {
    pub async fn change(&self, id: &str, organiser: &str, change: TournamentChange) -> Result<()> {
        let mut opened = self.open_for(id, organiser).await?;
        let mut edit = opened.edit();
        edit.header.locked = change.locked.unwrap_or(edit.header.locked);
        edit.header.chat = change.chat.unwrap_or(edit.header.chat);
        opened.save(edit).await
    }

    /// Changes nothing if the game or the duel that is meant has ended meanwhile.
    pub async fn rule(&self, id: &str, organiser: &str, ruling: Ruling) -> Result<()> {
        let mut opened = self.open_for(id, organiser).await?;
        let index = (ruling.pairing as usize).checked_sub(1);
        let pairing = index.and_then(|index| opened.stored.pairings.get(index)).cloned();
        let pairing =
            pairing.ok_or_else(|| Code::BadRequest.because("there is no such pairing"))?;
        let place_of = |id: &PlayerId| {
            let place = opened.sides(&pairing).position(|entrant| entrant.player.id == *id);
            place.ok_or_else(|| Code::BadRequest.because("the winner is not in that pairing"))
        };
        let winner = ruling.winner_id.as_ref().map(place_of).transpose()?;
        if winner.is_some() && opened.header().terms.rated {
            return Err(Code::BadTerms.with(json!({"why": "rated_ruling"})));
        } else if ruling.game_id.as_ref().is_some_and(|id| !pairing.game_ids.contains(id)) {
            return Err(Code::GameNotFound.into());
        }
        let latest = pairing.game_ids.last();
        if pairing.points.is_some() || ruling.game_id.is_some_and(|id| Some(&id) != latest) {
            return Ok(());
        }
        let mut edit = opened.edit();
        match (winner, latest) {
            (None, _) => edit.pairings.push(Pairing { called_off: true, ..pairing }),
            (Some(place), None) => {
                edit.pairings.push(pairing.forfeited(|it| it != pairing.entrants[place]));
            }
            (Some(place), Some(game)) => {
                // The roles are swapped in the second game.
                let role = Role::BOTH[(place + pairing.game_ids.len() - 1) % 2];
                self.parts.matches.send_and_wait(game, Command::EndByRuling(Some(role))).await;
            }
        }
        opened.save(edit).await?;
        opened.advance().await
    }

    pub async fn end(&self, id: &str, organiser: &str) -> Result<()> {
        self.open_for(id, organiser).await?.end().await
    }

    pub async fn end_for_operator(&self, id: &str) -> Result<()> {
        self.open(id).await?.end().await
    }

    /// Call it when the player has been deleted or banned. A tournament in which nobody is left to
    /// start a round pairs no more, and is finished once its duels in play are over.
    pub async fn wind_up_without(&self, organiser: &str) -> Result<()> {
        for id in sql::lists::tournaments_without_organisers(&self.parts.db, organiser).await? {
            let mut opened = self.open(&id).await?;
            let header = opened.header();
            let runs_by_itself = header.terms.starts_at.is_some() || header.ends_at.is_some();
            if !runs_by_itself {
                let mut edit = opened.edit();
                edit.header.ends_at = Some(Timestamp::now());
                opened.save(edit).await?;
                opened.advance().await?;
            }
        }
        Ok(())
    }
}

impl Loaded {
    async fn end(&mut self) -> Result<()> {
        if self.is_finished() {
            return Ok(());
        }
        let mut edit = self.edit();
        edit.header.ends_at = Some(Timestamp::now());
        let call_off = |pairing: &Pairing| Pairing { called_off: true, ..pairing.clone() };
        edit.pairings = self.unscored().map(call_off).collect();
        self.save(edit).await?;
        self.advance().await
    }
}
