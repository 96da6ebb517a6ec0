//! Players who are away when a game needs them: noting who is, and calling them.

use catchme_protocol::{Role, ServerMessage};

use super::live::Match;
use super::{Happening, Matches, News};
use crate::delivery::{Caller, Frame, Recipient};
use crate::features::games;
use crate::game::scoresheet::Scoresheet;

impl Matches {
    /// A player none of whose sockets would follow `game` if it started now, from `previous` and for
    /// `callers`. Of two it is the Sheriff, since the Gangster is called by having the turn.
    pub(super) fn absentee(
        &self,
        game: &Scoresheet,
        previous: Option<&Scoresheet>,
        callers: &[Caller],
    ) -> Option<Role> {
        let previous = previous.map_or("", |it| &it.id);
        [Role::Sheriff, Role::Gangster].into_iter().find(|&role| {
            let player = &game.players[role];
            let sockets = self.parts.hub.attention(&player.id, previous);
            player.level.is_none()
                && !is_among(callers, &player.id)
                && !sockets.iter().any(|socket| socket.follows_topic || !socket.selective)
        })
    }

    pub(super) fn announce_start(&self, game: &Scoresheet, callers: &[Caller]) {
        self.announce(game, Happening::Started);
        for role in
            Role::BOTH.into_iter().filter(|&role| !is_among(callers, &game.players[role].id))
        {
            self.announce(game, Happening::Called(role));
        }
    }

    /// The player's sockets that follow new games by themselves.
    pub(super) fn unselective_sockets(&self, player: &str, game_id: &str) -> Vec<Recipient> {
        let sockets = self.parts.hub.attention(player, game_id).into_iter();
        sockets.filter(|socket| !socket.selective).map(|socket| socket.recipient).collect()
    }

    /// Tells the player's sockets that do not follow new games by themselves.
    pub(super) fn summon(&self, game: &Scoresheet, role: Role) {
        let is_urgent = game.time_control.is_some() || game.tournament.is_some();
        let summons = ServerMessage::GameReady { game_id: game.id.clone(), timed: is_urgent };
        let frame = Frame::new(&summons);
        let sockets = self.parts.hub.attention(&game.players[role].id, &game.id);
        for socket in sockets.iter().filter(|socket| socket.selective) {
            self.parts.hub.send(socket.recipient.socket, &frame);
        }
    }
}

pub(super) fn is_among(callers: &[Caller], player: &str) -> bool {
    callers.iter().any(|caller| caller.client.player.as_deref() == Some(player))
}

impl Match {
    /// Stores who is missed, if that has changed. No answer depends on it, so nothing waits for it.
    pub(super) fn note_absences(&mut self) {
        let sheet = &self.state.sheet;
        let before = std::mem::replace(&mut self.absences, sheet.absences);
        if before == sheet.absences {
            return;
        }
        let called = sheet.absences.awaited.filter(|&role| before.awaited != Some(role));
        called.into_iter().for_each(|role| self.matches.summon(sheet, role));
        let news = News::of(sheet, called.map_or(Happening::Settled, Happening::Called));
        self.matches.announce_after(games::set_absences(&self.parts().db, sheet), news);
    }
}
