//! Announcing moves, endings and offers.

use std::sync::Arc;

use catchme_protocol::{Moved, Outcome, Role, ServerMessage};
use tokio::time::Instant;

use super::play::Match;
use crate::game::scoresheet::Ply;
use crate::web::socket::{Asker, Frame, Socket, announce};

impl Match {
    pub(super) fn tell_move(&self, ply: Ply, now: Instant, asker: Option<&Asker>) {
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
        let bystanders = self.audience.of(role).iter().chain(self.audience.spectators());
        self.tell_bystanders(&frame, bystanders, asker, now);
    }

    pub(super) fn tell_ending(&self, result: Outcome, now: Instant, asker: Option<&Asker>) {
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
        self.tell_bystanders(&frame, self.audience.spectators(), None, now);
        self.reveal_spectators_chat();
    }

    pub(super) fn tell_offers(&self, asker: Option<&Asker>) {
        let frame = Frame::new(&ServerMessage::Offers {
            game_id: self.own.id().to_owned(),
            offers: self.table.offers,
        });
        let Some(role) = asker.and_then(|asker| self.role_of(&asker.socket)) else {
            return announce(&frame, self.audience.players(), asker);
        };
        announce(&frame, self.audience.of(role.other()), None);
        self.tell_bystanders(&frame, self.audience.of(role), asker, Instant::now());
    }

    /// Tells those who have nothing to answer. In a flood, a program's game bundles their events.
    fn tell_bystanders<'a>(
        &self,
        frame: &Frame,
        sockets: impl IntoIterator<Item = &'a Arc<Socket>>,
        asker: Option<&Asker>,
        now: Instant,
    ) {
        let is_rushed = self.table.sheet.plies.last().is_some_and(Ply::is_rushed);
        if is_rushed && self.app.store.is_flooded(now) {
            self.app.bundler.announce(frame, sockets, asker);
        } else {
            announce(frame, sockets, asker);
        }
    }
}
