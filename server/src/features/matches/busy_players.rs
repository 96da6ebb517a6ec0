//! Nobody is in two timed games at once. A player who is in one is *busy*.

use std::collections::HashMap;

use catchme_protocol::{GameId, PlayerId, Role};

use crate::base::error::{Code, Result};
use crate::base::lock::Lock;
use crate::game::scoresheet::Scoresheet;

/// Each busy player, with the id of their game. In a duel that is its first game's id, so that the
/// players stay busy from one game to the next.
#[derive(Default)]
pub struct BusyPlayers(Lock<HashMap<PlayerId, GameId>>);

impl BusyPlayers {
    pub fn check_free(&self, player_id: &PlayerId) -> Result<()> {
        if self.0.lock().contains_key(player_id) {
            return Err(Code::AlreadyPlaying.into());
        }
        Ok(())
    }

    /// Makes the players of a new game busy. If one is busy already, nothing changes: the refusal is
    /// `already_playing` if that is the `asker`, and otherwise `opponent_busy`.
    pub fn add_both(&self, sheet: &Scoresheet, asker: Option<&PlayerId>) -> Result<()> {
        let mut busy = self.0.lock();
        let clashing: Vec<&PlayerId> =
            players_kept_busy(sheet).filter(|&id| busy.contains_key(id)).collect();
        if asker.is_some_and(|asker| clashing.contains(&asker)) {
            return Err(Code::AlreadyPlaying.into());
        } else if !clashing.is_empty() {
            return Err(Code::OpponentBusy.into());
        }
        for id in players_kept_busy(sheet) {
            busy.insert(id.clone(), sheet.first_game_id().clone());
        }
        Ok(())
    }

    /// Makes the players of a stored game busy again after a restart.
    pub fn restore(&self, sheet: &Scoresheet) {
        for id in players_kept_busy(sheet) {
            self.0.lock().insert(id.clone(), sheet.first_game_id().clone());
        }
    }

    /// Makes a player busy who is about to take over a role in the game. Refuses if they are busy.
    pub fn add_one(&self, sheet: &Scoresheet, player_id: &PlayerId) -> Result<()> {
        if !sheet.is_timed() {
            return Ok(());
        }
        let mut busy = self.0.lock();
        if busy.contains_key(player_id) {
            return Err(Code::AlreadyPlaying.into());
        }
        busy.insert(player_id.clone(), sheet.first_game_id().clone());
        Ok(())
    }

    pub fn release_both(&self, sheet: &Scoresheet) {
        for id in players_kept_busy(sheet) {
            self.release_one(sheet, id);
        }
    }

    /// Does nothing if it is another game that keeps the player busy.
    pub fn release_one(&self, sheet: &Scoresheet, player_id: &PlayerId) {
        let mut busy = self.0.lock();
        if busy.get(player_id) == Some(sheet.first_game_id()) {
            busy.remove(player_id);
        }
    }
}

/// A game without a clock keeps nobody busy, and the computer is never busy.
fn players_kept_busy(sheet: &Scoresheet) -> impl Iterator<Item = &PlayerId> {
    let roles = Role::BOTH.into_iter().filter(|&role| sheet.is_timed() && !sheet.is_computer(role));
    roles.map(|role| &sheet.players[role].id)
}
