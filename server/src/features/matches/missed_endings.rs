//! Who was away when a slow game ended. The ending stays in their inbox until they have seen it.

use catchme_protocol::{ByRole, Role};

use super::live::Match;
use super::{GameEvent, GameNews};
use crate::delivery::Caller;
use crate::features::games;

impl Match {
    /// Who would miss the ending if it came now, at the request of `caller`.
    pub fn would_miss_ending(&self, caller: Option<&Caller>) -> ByRole<bool> {
        // A game against the computer ends without its player only if they have lost interest in it.
        let is_news = self.state.sheet.is_slow() && self.state.sheet.computer_role().is_none();
        ByRole::from_fn(|role| is_news && !self.sees_game(role, caller))
    }

    /// Takes the ending out of the inbox of each player who has come to the game, or is the `caller`.
    pub fn note_ending_seen(&mut self, caller: Option<&Caller>) {
        for role in Role::BOTH {
            if !self.state.sheet.missed_ending[role] || !self.sees_game(role, caller) {
                continue;
            }
            self.state.sheet.missed_ending[role] = false;
            let news = GameNews::of(&self.state.sheet, GameEvent::NoLongerWaiting);
            let game_id = news.game_id.clone();
            let player_id = news.players[role].clone();
            let write = self
                .matches
                .db
                .write(move |tx| games::clear_missed_ending(tx, &game_id, &player_id));
            self.matches.announce_after(write, news);
        }
    }

    /// Whether `role` is the caller or is looking at the game. A page in the background is not enough.
    fn sees_game(&self, role: Role, caller: Option<&Caller>) -> bool {
        let player_id = &self.state.sheet.players[role].id;
        let is_caller =
            caller.is_some_and(|caller| caller.client.player.as_ref() == Some(player_id));
        if is_caller {
            return true;
        }
        let sockets = self.matches.hub.attention(player_id, &self.topic);
        sockets.iter().any(|socket| socket.follows_topic && socket.looking)
    }
}
