//! Announcing moves, endings and offers.

use catchme_protocol::{Moved, Outcome, Role, ServerMessage};
use tokio::time::Instant;

use super::play::Match;
use crate::scoresheet::Ply;
use crate::socket::{Asker, Frame, announce};

impl Match {
    pub(super) fn tell_move(&mut self, ply: Ply, now: Instant, asker: Option<&Asker>) {
        self.app.metrics.moves.inc();
        let sheet = &self.table.sheet;
        let (role, mut position) =
            (Role::to_move_after(sheet.plies.len() - 1), sheet.wire_position());
        let frame = Frame::new(&ServerMessage::Moved(Moved {
            game_id: sheet.id.clone(),
            version: sheet.version,
            role,
            wall: ply.wall,
            to: std::mem::take(&mut position.at[role]),
            turn: position.turn,
            legal: position.legal,
            surrenders: position.surrenders,
            clock: self.table.clock(now),
            took_ms: ply.took_ms,
        }));
        announce(&frame, self.audience.of(role.other()), None);
        self.tell_unhurried(&frame, Some(role), true, asker, now);
    }

    pub(super) fn tell_ending(&mut self, result: Outcome, now: Instant, asker: Option<&Asker>) {
        self.app.metrics.games_ended.inc();
        self.own.mark_over();
        let (game_id, duel) = (self.own.id().to_owned(), self.table.sheet.duel.clone());
        let frame = Frame::new(&ServerMessage::Ended {
            game_id,
            result,
            clock: self.table.clock(now),
            duel,
        });
        announce(&frame, self.audience.players(), asker);
        self.tell_unhurried(&frame, None, true, None, now);
        self.reveal_spectators_chat();
    }

    pub(super) fn tell_offers(&mut self, asker: Option<&Asker>) {
        let frame = Frame::new(&ServerMessage::Offers {
            game_id: self.own.id().to_owned(),
            offers: self.table.offers,
        });
        let Some(role) = asker.and_then(|asker| self.role_of(&asker.socket)) else {
            return announce(&frame, self.audience.players(), asker);
        };
        announce(&frame, self.audience.of(role.other()), None);
        self.tell_unhurried(&frame, Some(role), false, asker, Instant::now());
    }

    /// Tells those who have nothing to answer: the `player` who acted, and perhaps the spectators.
    fn tell_unhurried(
        &mut self,
        frame: &Frame,
        player: Option<Role>,
        spectators: bool,
        asker: Option<&Asker>,
        now: Instant,
    ) {
        let own = player.map_or(&[][..], |role| self.audience.of(role));
        let sockets = own.iter().chain(self.audience.spectators().take_while(|_| spectators));
        // A `ref` shows that somebody is waiting, and a socket that does not follow is never flushed.
        let is_awaited = asker.is_some_and(|asker| {
            asker.has_reference() || own.iter().all(|socket| socket.id != asker.socket.id)
        });
        if self.pace.may_hold(self.app.store.is_busy() && !is_awaited, now) {
            sockets.for_each(|socket| socket.hold(frame.clone()));
        } else {
            announce(frame, sockets, asker);
        }
    }
}
