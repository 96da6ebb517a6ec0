//! Who was away when a slow game ended. It stays in their inbox until they have seen it.

use catchme_protocol::{ByRole, Role};

use super::live::Match;
use super::{Happening, News};
use crate::delivery::Caller;
use crate::features::inbox;

impl Match {
    /// Who would miss the ending if it came now, at the request of `caller`.
    pub(super) fn would_miss_ending(&self, caller: Option<&Caller>) -> ByRole<bool> {
        let is_slow = self.state.sheet.days_per_move().is_some();
        ByRole::from_fn(|role| is_slow && !self.is_aware(role, caller))
    }

    /// Clears the ending from the inbox of each player who has come to the game, or is its `caller`.
    pub(super) fn note_ending_seen(&mut self, caller: Option<&Caller>) {
        for role in Role::BOTH {
            if self.state.sheet.missed_ending[role] && self.is_aware(role, caller) {
                self.state.sheet.missed_ending[role] = false;
                let sheet = &self.state.sheet;
                let player = sheet.players[role].id.as_str().into();
                let write = inbox::dismiss(&self.parts().db, player, sheet.id.clone());
                self.matches.announce_after(write, News::of(sheet, Happening::Settled));
            }
        }
    }

    /// Whether `role` is the caller or is looking at the game. A page in the background is not enough.
    fn is_aware(&self, role: Role, caller: Option<&Caller>) -> bool {
        let player = &self.state.sheet.players[role];
        let sockets = self.parts().hub.attention(&player.id, &self.topic);
        player.level.is_some()
            || caller.is_some_and(|caller| caller.client.player.as_deref() == Some(&player.id))
            || sockets.iter().any(|socket| socket.follows_topic && socket.looking)
    }
}
