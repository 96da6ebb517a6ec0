//! Tells other features what has happened in games.
//!
//! News comes after the commit, so a crash can lose it. A feature that stores something about a
//! game must therefore be able to work it out again from the stored games.

use std::sync::Arc;

use catchme_protocol::{ByRole, GameId, PlayerId, Role, TournamentId};

use super::Matches;
use crate::base::listeners::NewsQueue;
use crate::db::Pending;
use crate::game::scoresheet::Scoresheet;

/// Making this allocates nothing, since ids are shared.
#[derive(Clone, Debug)]
pub struct GameNews {
    pub event: GameEvent,
    pub game_id: GameId,
    pub players: ByRole<PlayerId>,
    pub tournament_id: Option<TournamentId>,
    pub version: u32,
    pub is_timed: bool,
}

/// Each role here is that of the player who should now do something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameEvent {
    Started,
    /// This is announced before the players are sent `ended`.
    Ended,
    /// A move or a takeback has been made.
    Turn(Role),
    /// The game has started without the player's asking, or their opponent has come to wait for them.
    Called(Role),
    DeadlineNear(Role),
    RematchOffered(Role),
    /// Something that waited for a player has gone: they have come to the game or seen its ending, or
    /// an offer of a rematch is no longer open.
    NoLongerWaiting,
    /// A tournament's game has been paused or let go on, or there is a change in whom it waits for.
    HaltChanged,
}

impl GameNews {
    pub(super) fn of(sheet: &Scoresheet, event: GameEvent) -> GameNews {
        GameNews {
            event,
            game_id: sheet.id.clone(),
            players: ByRole::from_fn(|role| sheet.players[role].id.clone()),
            tournament_id: sheet.tournament.as_ref().map(|tournament| tournament.id.clone()),
            version: sheet.version,
            is_timed: sheet.is_timed(),
        }
    }
}

impl Matches {
    /// All news from now on that `is_wanted`. That test runs in the match's task for every move, so
    /// it must be quick. In return, a move that nobody wants to hear of wakes no other task.
    pub fn listen(
        &self,
        is_wanted: impl Fn(&GameNews) -> bool + Send + 'static,
    ) -> NewsQueue<GameNews> {
        self.listeners.listen(is_wanted)
    }

    pub(super) fn announce(&self, sheet: &Scoresheet, event: GameEvent) {
        self.listeners.announce(&GameNews::of(sheet, event));
    }

    /// Announces `news` once `write` is done, without the match waiting for that.
    pub(super) fn announce_after(self: &Arc<Self>, write: Pending<()>, news: GameNews) {
        let matches = self.clone();
        tokio::spawn(async move {
            // A failure has been logged, and the players are still better off told.
            let _ = write.await;
            matches.listeners.announce(&news);
        });
    }
}
