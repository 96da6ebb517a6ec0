//! Keeping up with players who are renamed, registered, banned or deleted.

use catchme_protocol::{EntrantState, PlayerKind};

use super::Tournaments;
use super::loaded::Loaded;
use crate::base::error::Result;

/// Takes the place of the name that a deleted player gave their tournament.
const UNNAMED: &str = "Tournament";

impl Tournaments {
    /// Shows a player's new name or kind.
    pub async fn refresh_player(&self, player_id: &str) -> Result<()> {
        for id in self.parts.store.tournaments_of(player_id).await? {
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

    /// Takes a banned or deleted player out of all that are unfinished. Of a deleted one, no name stays.
    pub async fn remove_player(&self, player_id: &str) -> Result<()> {
        let is_deleted = self.parts.store.player(player_id).await?.kind == PlayerKind::Deleted;
        for id in self.parts.store.tournaments_of(player_id).await? {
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
    async fn refresh_player(&mut self, player_id: &str) -> Result<()> {
        if let Some(maker) = self.stored.header.maker.as_mut().filter(|it| it.id == player_id) {
            *maker = self.parts.store.player(player_id).await?;
        }
        let entrant = self.entrant(player_id).map(|entrant| entrant.number);
        self.refresh_players(entrant.as_slice()).await
    }

    /// Reads these entrants' players again, with their ratings.
    pub async fn refresh_players(&mut self, numbers: &[usize]) -> Result<()> {
        let entrants = &mut self.stored.entrants;
        let ids: Vec<_> = numbers.iter().map(|&it| entrants[it].player.id.as_str()).collect();
        let mut players = self.parts.store.players(&ids).await?;
        for &number in numbers {
            if let Some(player) = players.remove(&entrants[number].player.id) {
                entrants[number].player = player;
            }
        }
        self.version += 1;
        Ok(())
    }
}
