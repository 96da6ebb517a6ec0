//! Nobody holds two timed games.

use std::collections::HashMap;

use catchme_protocol::{GameId, PlayerId};

use crate::base::error::{Code, Result};
use crate::base::lock::Lock;
use crate::game::scoresheet::Scoresheet;

/// The [sitting](Scoresheet::sitting) that each player in a timed game is in.
#[derive(Default)]
pub struct Seats(Lock<HashMap<PlayerId, GameId>>);

impl Seats {
    /// Refuses if the player is in a timed game.
    pub fn check_free(&self, player_id: &str) -> Result<()> {
        if self.0.lock().contains_key(player_id) {
            Err(Code::AlreadyPlaying.into())
        } else {
            Ok(())
        }
    }

    /// Seats both players or neither. The refusal is worded for `caller_id`.
    pub fn take(&self, sheet: &Scoresheet, caller_id: &str) -> Result<()> {
        let mut seats = self.0.lock();
        let busy: Vec<_> = people(sheet).filter(|id| seats.contains_key(*id)).collect();
        if !busy.is_empty() {
            return Err(if busy.contains(&caller_id) {
                Code::AlreadyPlaying
            } else {
                Code::OpponentBusy
            }
            .into());
        }
        seats.extend(people(sheet).map(|id| (id.into(), sheet.sitting().clone())));
        Ok(())
    }

    pub fn restore(&self, sheet: &Scoresheet) {
        self.0.lock().extend(people(sheet).map(|id| (id.into(), sheet.sitting().clone())));
    }

    pub fn release(&self, sheet: &Scoresheet) {
        people(sheet).for_each(|id| self.release_one(sheet, id));
    }

    /// Seats one of the game's players, unless they are in a timed game.
    pub fn take_one(&self, sheet: &Scoresheet, player_id: &str) -> Result<()> {
        let mut seats = self.0.lock();
        if let Some(id) = people(sheet).find(|&id| id == player_id) {
            if seats.contains_key(id) {
                return Err(Code::AlreadyPlaying.into());
            }
            seats.insert(id.into(), sheet.sitting().clone());
        }
        Ok(())
    }

    pub fn release_one(&self, sheet: &Scoresheet, player_id: &str) {
        let mut seats = self.0.lock();
        if seats.get(player_id).is_some_and(|sitting| sitting == sheet.sitting()) {
            seats.remove(player_id);
        }
    }
}

/// Who needs a seat: nobody in an untimed game, and never the computer.
fn people(sheet: &Scoresheet) -> impl Iterator<Item = &str> {
    let players = [&sheet.players.gangster, &sheet.players.sheriff].into_iter();
    players
        .filter(|player| sheet.time_control.is_some() && player.level.is_none())
        .map(|player| player.id.as_str())
}
