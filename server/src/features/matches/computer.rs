//! The computer's turn. Its search runs beside the match, which goes on taking commands.

use catchme_protocol::WallId;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::time::{Instant, sleep};

use super::live::Match;
use crate::game::state::Action;

pub struct ComputerSearch {
    /// The version of the position that is being searched.
    pub version: u32,
    /// `None` if the search failed.
    pub wall: BoxFuture<'static, Option<WallId>>,
}

impl Match {
    /// Starts a search if the computer is to move, and drops a search whose position has gone.
    pub fn prompt_computer(&mut self) {
        let Some(level) = self.state.computer_to_move() else {
            self.computer_search = None;
            return;
        };
        let version = self.state.sheet.version;
        if self.computer_search.as_ref().is_some_and(|search| search.version == version) {
            return;
        }
        let reply = self.matches.computer.reply(&self.state.sheet, level);
        let is_storage_failing = self.matches.db.is_failing();
        // The pauses keep a move that cannot be stored, or found, from being tried without a break.
        let pause = self.matches.waits.tick;
        let wall = async move {
            if is_storage_failing {
                sleep(pause).await;
            }
            let wall = reply.await;
            if wall.is_none() {
                sleep(pause).await;
            }
            wall
        };
        self.computer_search = Some(ComputerSearch { version, wall: wall.boxed() });
    }

    /// If the move cannot be made, it is still the computer's turn, and so it is prompted again.
    pub async fn make_computer_move(&mut self, version: u32, wall: WallId, now: Instant) {
        if let Some(mover) = self.state.sheet.turn()
            && let Ok(step) = self.state.decide(mover, Action::Move { version, wall }, now)
        {
            let _ = self.take_step(step, now, None).await;
        }
    }
}
