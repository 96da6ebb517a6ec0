//! A duel's second game, or a rematch, is stored a moment before the followers of the last game are
//! handed over to it. Until then it must not be mentioned to them, or they would take it for a game
//! that is being played elsewhere.

use std::sync::Arc;

use catchme_protocol::GameId;

use super::Matches;

/// Held from before the game's commit until its followers have its snapshot.
pub struct Handover {
    matches: Arc<Matches>,
    game: GameId,
}

impl Handover {
    pub(super) fn to(matches: &Arc<Matches>, game: &str) -> Handover {
        matches.handovers.lock().insert(game.into());
        Handover { matches: matches.clone(), game: game.into() }
    }
}

impl Drop for Handover {
    fn drop(&mut self) {
        self.matches.handovers.lock().remove(&self.game);
    }
}

impl Matches {
    /// If so, the news that the game has started is still to come.
    pub fn is_handing_over_to(&self, game: &str) -> bool {
        self.handovers.lock().contains(game)
    }
}
