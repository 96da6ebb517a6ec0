//! Tells features what has happened in games.
//!
//! News comes after the commit, so a crash can lose it. A feature that stores something about a
//! game must therefore be able to work it out again from the stored games.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use catchme_protocol::{ByRole, GameId, PlayerId, Role};
use tokio::sync::mpsc::UnboundedReceiver;

use super::Matches;
use crate::db::Pending;
use crate::game::scoresheet::Scoresheet;

#[derive(Clone, Debug)]
pub struct News {
    pub event: Happening,
    pub game: GameId,
    pub players: ByRole<PlayerId>,
    pub version: u32,
    pub timed: bool,
}

/// A role here is that of the player whom it calls on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    Started,
    Ended,
    /// A move or a takeback has been made.
    Turn(Role),
    /// The game has started without their asking, or their opponent has come to wait for them.
    Called(Role),
    DeadlineNear(Role),
    RematchOffered(Role),
    /// An offer of a rematch has gone, or a player who was missed has come.
    Settled,
}

impl News {
    pub(super) fn of(sheet: &Scoresheet, event: Happening) -> News {
        News {
            event,
            game: sheet.id.as_str().into(),
            players: ByRole::from_fn(|role| sheet.players[role].id.as_str().into()),
            version: sheet.version,
            timed: sheet.time_control.is_some(),
        }
    }
}

impl Matches {
    /// All news from now on. No match waits for a listener, so read it without delay.
    pub fn listen(&self) -> UnboundedReceiver<News> {
        self.listeners.listen()
    }

    pub(super) fn announce(&self, sheet: &Scoresheet, event: Happening) {
        match event {
            Happening::Started => drop(self.parts.metrics.games_started.inc()),
            Happening::Ended => drop(self.parts.metrics.games_ended.inc()),
            _ => {}
        }
        if event == Happening::Ended && sheet.tournament.is_some() {
            self.tournament_endings.fetch_add(1, Ordering::Release);
        }
        self.listeners.announce(&News::of(sheet, event));
    }

    /// Announces `news` once `write` is done, without the match waiting for it.
    pub(super) fn announce_after(self: &Arc<Self>, write: Pending<()>, news: News) {
        let matches = self.clone();
        tokio::spawn(async move {
            // A failure has been logged, and the players are still better off told.
            let _ = write.await;
            matches.listeners.announce(&news);
        });
    }
}
