//! Keeping up with players who are renamed, registered, banned or deleted, or who move to an account.

use catchme_protocol::{EntrantState, Player, PlayerKind};

use super::loaded::Loaded;
use super::rules::Entrant;
use super::{Tournaments, sql};
use crate::base::error::Result;
use crate::features::players;

/// Takes the place of the name that a deleted player gave their tournament.
const UNNAMED: &str = "Tournament";

impl Tournaments {
    /// Shows a player's new name or kind.
    pub async fn refresh_player(&self, player_id: &str) -> Result<()> {
        for id in sql::lists::tournaments_of(&self.parts.db, player_id).await? {
            if self.slots.lock().contains_key(&id) {
                self.open_as_it_is(&id).await?.refresh_player(player_id).await?;
            }
        }
        Ok(())
    }

    /// For a moderator, who can rename anybody, in a finished tournament too.
    pub async fn rename_entrant(&self, id: &str, player_id: &str, name: &str) -> Result<()> {
        let mut opened = self.open(id).await?;
        opened.refresh_player(player_id).await?;
        let entrant = opened.entrant(player_id).filter(|it| it.player.kind != PlayerKind::Deleted);
        let Some(mut entrant) = entrant.cloned() else { return Ok(()) };
        entrant.name = opened.distinct_name(&entrant, name).await?;
        let mut edit = opened.edit();
        edit.entrants.push(entrant);
        opened.save(edit).await
    }

    /// Gives an account the seats of a guest whose rights as an organiser it has in storage already.
    pub async fn move_player(&self, guest_id: &str, account_id: &str) -> Result<()> {
        let db = &self.parts.db;
        let account = players::find(&db, &account_id.into()).await?;
        for id in sql::lists::tournaments_of(&db, account_id).await? {
            if self.slots.lock().contains_key(&id) {
                self.open_as_it_is(&id).await?.show_moved_rights(guest_id, &account);
            }
        }
        for id in sql::lists::tournaments_of(&db, guest_id).await? {
            self.open(&id).await?.move_seat(guest_id, &account).await?;
        }
        Ok(())
    }

    /// Takes a banned or deleted player out of all that are unfinished. Of a deleted one, no name stays.
    pub async fn remove_player(&self, player_id: &str) -> Result<()> {
        let is_deleted =
            players::find(&self.parts.db, &player_id.into()).await?.kind == PlayerKind::Deleted;
        for id in sql::lists::tournaments_of(&self.parts.db, player_id).await? {
            let mut opened = self.open(&id).await?;
            opened.refresh_player(player_id).await?;
            let mut edit = opened.edit();
            if let Some(mut entrant) = opened.entrant(player_id).cloned() {
                entrant.name.take_if(|_| is_deleted);
                if !opened.is_finished() {
                    entrant.state = EntrantState::Removed;
                }
                edit.entrants.push(entrant);
            }
            if is_deleted && edit.header.maker.as_ref().is_some_and(|it| it.id == player_id) {
                UNNAMED.clone_into(&mut edit.header.terms.name);
            }
            opened.save(edit).await?;
        }
        Ok(())
    }
}

impl Loaded {
    fn show_moved_rights(&mut self, guest_id: &str, account: &Player) {
        if !self.is_organiser(guest_id) {
            return;
        }
        self.stored.organisers.retain(|id| id != guest_id && *id != account.id);
        self.stored.organisers.push(account.id.clone());
        if let Some(maker) = self.stored.header.maker.as_mut().filter(|it| it.id == guest_id) {
            maker.clone_from(account);
        }
        self.version += 1;
    }

    /// Nobody has two seats. If the account has one too, it ends up with the one that is still in the
    /// tournament, or else the one that has played, or else its own. The guest keeps the other, which is
    /// paired no more.
    async fn move_seat(&mut self, guest_id: &str, account: &Player) -> Result<()> {
        let Some(seat) = self.entrant(guest_id).cloned() else { return Ok(()) };
        if self.check_kind(account).is_err() {
            return Ok(());
        }
        let has_played = |entrant: &Entrant| self.latest_pairing(entrant.number).is_some();
        let worth = |entrant: &Entrant| (!entrant.has_gone(), has_played(entrant));
        let retired = |entrant: &Entrant| match entrant.state {
            _ if self.is_finished() || entrant.has_gone() => entrant.state,
            _ if !has_played(entrant) => EntrantState::Withdrawn,
            // Unlike a withdrawal, a pause forfeits no duel that is in play.
            EntrantState::Active => EntrantState::Paused,
            state => state,
        };
        // A guest's seat is no way round an organiser who has held or removed the account.
        let is_barred =
            |own: &Entrant| matches!(own.state, EntrantState::Held | EntrantState::Removed);
        let mut edit = self.edit();
        match self.entrant(&account.id) {
            Some(own) if is_barred(own) || worth(own) >= worth(&seat) => {
                edit.entrants.push(seat.in_state(retired(&seat)));
            }
            own => {
                let to_guest = |own: &Entrant| Entrant {
                    player: seat.player.clone(),
                    ..own.in_state(retired(own))
                };
                edit.entrants.extend(own.map(to_guest));
                edit.entrants.push(Entrant { player: account.clone(), ..seat });
                edit.newcomer = Some(account.id.clone());
            }
        }
        self.save(edit).await?;
        // This moves a game in play. Should it fail, the director does so on its next round.
        let _ = self.advance().await;
        Ok(())
    }

    async fn refresh_player(&mut self, player_id: &str) -> Result<()> {
        if let Some(maker) = self.stored.header.maker.as_mut().filter(|it| it.id == player_id) {
            *maker = players::find(&self.parts.db, &player_id.into()).await?;
        }
        let entrant = self.entrant(player_id).map(|entrant| entrant.number);
        self.refresh_players(entrant.as_slice()).await
    }

    /// Reads these entrants' players again, with their ratings.
    pub async fn refresh_players(&mut self, numbers: &[usize]) -> Result<()> {
        let entrants = &mut self.stored.entrants;
        let ids: Vec<_> = numbers.iter().map(|&it| &entrants[it].player.id).collect();
        let mut players = players::find_many(&self.parts.db, &ids).await?;
        for &number in numbers {
            if let Some(player) = players.remove(&entrants[number].player.id) {
                entrants[number].player = player;
            }
        }
        self.version += 1;
        Ok(())
    }
}
