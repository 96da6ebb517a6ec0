//! Entering, pausing, renaming and leaving.

use catchme_protocol::{self as wire, EntrantChange, EntrantState as State, Player, PlayerKind};
use jiff::Timestamp;
use serde_json::json;

use super::Tournaments;
use super::loaded::Loaded;
use super::rules::Entrant;
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::base::names::Name;
use crate::features::moderation_log;

/// About what an entrant takes on disk.
const BYTES: usize = 200;

impl Tournaments {
    pub async fn enter(
        &self,
        id: &str,
        client: &Client,
        player: Player,
        name: Option<&str>,
    ) -> Result<wire::Entrant> {
        let mut opened = self.open(id).await?;
        let before = opened.entrant(&player.id).cloned();
        if before.as_ref().is_some_and(|entrant| !entrant.has_gone()) {
            return Ok(opened.entrant_view(Some(&player.id)));
        }
        opened.check_admission(&player, before.as_ref(), opened.is_organiser(&player.id))?;
        let mut entrant = match before {
            Some(before) => Entrant { player, state: State::Active, ..before },
            None => {
                self.parts.rates.disk.spend(client, BYTES)?;
                let number = opened.stored.entrants.len();
                Entrant { number, player, name: None, state: State::Active, final_rank: None }
            }
        };
        // Whoever has played keeps their name, which an organiser may have had reason to change.
        let has_played = opened.table.rows.get(entrant.number).is_some_and(|row| row.rank > 0);
        if !has_played && !opened.is_name_fixed(&entrant) {
            let wanted = name.unwrap_or(entrant.name()).to_owned();
            self.check_name(&entrant, &wanted).await?;
            entrant.name = opened.distinct_name(&entrant, &wanted).await?;
        }
        opened.change_entrant(entrant).await
    }

    /// `asker` is that player or an organiser.
    pub async fn change_entrant(
        &self,
        id: &str,
        asker: &str,
        player_id: &str,
        EntrantChange { name, state, .. }: EntrantChange,
    ) -> Result<wire::Entrant> {
        let mut opened = self.open(id).await?;
        let mut entrant = opened.entrant_for(asker, player_id)?;
        if let Some(state) = state {
            entrant.state = opened.state_after(&entrant, asker, state)?;
        }
        if let Some(name) = &name {
            opened.check_organiser(asker)?;
            self.parts.rename_rule.check_may_rename(&asker.into()).await?;
            if opened.is_name_fixed(&entrant) || entrant.player.kind == PlayerKind::Deleted {
                return Err(Code::NameFixed.into());
            }
            self.check_name(&entrant, name).await?;
            entrant.name = opened.distinct_name(&entrant, name).await?;
        }
        let view = opened.change_entrant(entrant).await?;
        if name.is_some() {
            let _ = self.parts.matches.refresh_player(&player_id.into()).await;
        }
        Ok(view)
    }

    /// Refuses a name that the entrant's player could not take either.
    async fn check_name(&self, entrant: &Entrant, wanted: &str) -> Result<()> {
        let (name, player) = (Name::new(wanted)?, &entrant.player);
        if name.text == player.name || name.text == entrant.name() {
            return Ok(());
        }
        name.check_unreserved(player.kind)?;
        moderation_log::check_not_taken_away(&self.parts.db, &player.id, &name).await
    }

    /// The player withdraws, or an organiser removes them.
    pub async fn leave(&self, id: &str, asker: &str, player_id: &str) -> Result<wire::Entrant> {
        let mut opened = self.open(id).await?;
        let entrant = opened.entrant_for(asker, player_id)?;
        opened.header().check_unfinished()?;
        // Leaving and entering again is no way round an organiser.
        let is_own_choice =
            asker == player_id && !matches!(entrant.state, State::Held | State::Removed);
        let state = if is_own_choice { State::Withdrawn } else { State::Removed };
        opened.change_entrant(entrant.in_state(state)).await
    }
}

impl Loaded {
    fn entrant_for(&self, asker: &str, player_id: &str) -> Result<Entrant> {
        if asker != player_id {
            self.check_organiser(asker)?;
        }
        Ok(self.entrant(player_id).ok_or(Code::NotEntered)?.clone())
    }

    fn state_after(&self, entrant: &Entrant, asker: &str, wanted: State) -> Result<State> {
        self.header().check_unfinished()?;
        let by_organiser = self.is_organiser(asker);
        match (wanted, entrant.state) {
            (State::Active, State::Held) if !by_organiser => Err(closed("held")),
            (State::Active, _) if entrant.has_gone() => {
                self.check_admission(&entrant.player, Some(entrant), by_organiser).map(|()| wanted)
            }
            (State::Active, _) => Ok(wanted),
            (State::Paused, _) if entrant.has_gone() => Err(Code::NotEntered.into()),
            (State::Paused, now) if now == State::Held || entrant.player.id != asker => {
                Ok(State::Held)
            }
            (State::Paused, _) => Ok(wanted),
            _ => Err(Code::BadRequest.because("`state` must be `active` or `paused`")),
        }
    }

    /// Whether a newcomer can enter, or somebody who has gone can come back.
    fn check_admission(
        &self,
        player: &Player,
        before: Option<&Entrant>,
        by_organiser: bool,
    ) -> Result<()> {
        let header = self.header();
        header.check_unfinished()?;
        self.check_kind(player)?;
        if !by_organiser && before.is_some_and(|it| it.state == State::Removed) {
            Err(closed("removed"))
        } else if !by_organiser && header.locked {
            Err(closed("locked"))
        } else if before.is_none() && self.stored.entrants.len() >= limits::ENTRIES {
            Err(Error::too_many("entrants", limits::ENTRIES))
        } else if before.is_some_and(|it| self.has_row(it.number)) {
            Ok(())
        } else {
            header.check_room(Timestamp::now())
        }
    }

    pub fn check_kind(&self, player: &Player) -> Result<()> {
        let terms = &self.header().terms;
        if player.kind == PlayerKind::Bot && !terms.bots {
            Err(closed("bots"))
        } else if terms.rated && player.rating.is_none() {
            Err(Code::AccountRequired.into())
        } else {
            Ok(())
        }
    }

    /// Stores the entrant as they now are, and ends their duel if they have gone.
    async fn change_entrant(&mut self, entrant: Entrant) -> Result<wire::Entrant> {
        let (player_id, has_gone) = (entrant.player.id.clone(), entrant.has_gone());
        let before = self.stored.entrants.get(entrant.number);
        if before != Some(&entrant) {
            let mut edit = self.edit();
            let is_arriving = !has_gone && before.is_none_or(Entrant::has_gone);
            edit.newcomer = is_arriving.then(|| player_id.clone());
            edit.entrants.push(entrant);
            self.save(edit).await?;
            if has_gone {
                let _ = self.advance().await;
            }
        }
        Ok(self.entrant_view(Some(&player_id)))
    }
}

fn closed(why: &str) -> Error {
    Code::EntryClosed.with(json!({"why": why}))
}
