//! Players who are away when a game needs them: noting who is, and calling them to it.
//!
//! An ordinary socket follows its player's new games by itself. A *selective* socket, such as a
//! browser's page, follows only what it asks for, and is sent `game_ready` instead.

use std::time::Duration;

use catchme_protocol::{GameId, PlayerId, Role, ServerMessage};

use super::live::Match;
use super::{GameEvent, GameNews, Matches};
use crate::delivery::{Caller, Frame, Recipient};
use crate::features::games;
use crate::game::scoresheet::Scoresheet;

impl Matches {
    /// A player none of whose sockets would follow the game if it started now.
    ///
    /// `callers` have asked for the game, and the followers of the `previous` game will be taken
    /// along. If both players are away, this is the Sheriff, since having the turn calls the Gangster.
    pub(super) fn absentee(
        &self,
        sheet: &Scoresheet,
        previous: Option<&Scoresheet>,
        callers: &[Caller],
    ) -> Option<Role> {
        let previous_topic = previous.map_or("", |previous| &previous.id);
        let would_follow = |role: Role| {
            let player_id = &sheet.players[role].id;
            let sockets = self.hub.attention(player_id, previous_topic);
            is_among(callers, player_id)
                || sockets.iter().any(|socket| socket.follows_topic || !socket.selective)
        };
        [Role::Sheriff, Role::Gangster]
            .into_iter()
            .find(|&role| !sheet.is_computer(role) && !would_follow(role))
    }

    /// Whether one of the player's sockets follows the game, and answers pings.
    pub fn is_at_game(&self, player: &PlayerId, game: &GameId) -> bool {
        let heard_at = self.hub.last_heard(player, game);
        heard_at.is_some_and(|heard_at| heard_at.elapsed() <= self.longest_silence())
    }

    /// A socket that has answered no ping for longer than this is probably dead.
    pub(super) fn longest_silence(&self) -> Duration {
        self.waits.ping * 4 / 3
    }

    /// The player's sockets that follow new games by themselves.
    pub(super) fn unselective_sockets(&self, player: &PlayerId, game: &GameId) -> Vec<Recipient> {
        let sockets = self.hub.attention(player, game).into_iter();
        sockets.filter(|socket| !socket.selective).map(|socket| socket.recipient).collect()
    }

    /// Sends `game_ready` to the selective sockets of the player who has that role.
    pub(super) fn call_to_game(&self, sheet: &Scoresheet, role: Role) {
        let message =
            ServerMessage::GameReady { game_id: sheet.id.clone(), timed: !sheet.is_slow() };
        let frame = Frame::new(&message);
        for socket in self.hub.attention(&sheet.players[role].id, &sheet.id) {
            if socket.selective {
                self.hub.send(socket.recipient.socket, &frame);
            }
        }
    }
}

pub(super) fn is_among(callers: &[Caller], player_id: &PlayerId) -> bool {
    callers.iter().any(|caller| caller.client.player.as_ref() == Some(player_id))
}

impl Match {
    /// If the game now misses somebody else, or nobody, stores that and calls whoever it waits for.
    /// No answer depends on the write, so the match does not wait for it.
    pub fn store_absences(&mut self) {
        let sheet = &self.state.sheet;
        let before = std::mem::replace(&mut self.stored_absences, sheet.absences);
        if before == sheet.absences {
            return;
        }
        let event = match sheet.absences.awaited {
            Some(role) if before.awaited != Some(role) => {
                self.matches.call_to_game(sheet, role);
                GameEvent::Called(role)
            }
            _ => GameEvent::NoLongerWaiting,
        };
        let write = games::set_absences(&self.matches.db, sheet);
        self.matches.announce_after(write, GameNews::of(sheet, event));
    }
}
