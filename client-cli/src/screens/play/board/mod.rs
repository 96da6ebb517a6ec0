//! A game's board, for its players and for spectators. It goes on to any game that follows, such as
//! a rematch.

mod keys;
mod live_game;
mod messages;
mod panel;
mod state;
mod view;

use futures_util::future::OptionFuture;
use tokio::time::Instant;

pub use self::live_game::LiveGame;
pub use self::state::Board;
use crate::connection::Connection;
use crate::failure::Result;
use crate::tty;
use crate::ui::{Event, Navigation, Ui};
use crate::widgets::replay::Replay;

impl Board {
    /// `offline` is the connection to the offline server, if that runs the game. The user may be
    /// online all the same, and then still has their inbox.
    pub async fn run(
        &mut self,
        ui: &mut Ui,
        mut offline: Option<Connection>,
    ) -> Result<Navigation> {
        let mut was_waiting_for_absent_player = false;
        loop {
            // The user may have gone to another window during the wait, and a first move is now due.
            let is_waiting = self.live.waits_for_absent_player();
            if was_waiting_for_absent_player && !is_waiting {
                tty::ring_bell();
            }
            was_waiting_for_absent_player = is_waiting;

            if self.return_to_tournament_at.is_some_and(|due| due <= Instant::now())
                && let Some(navigation) = self.way_to_tournament()
            {
                return Ok(navigation);
            }
            self.fetch_score_if_over();
            if offline.is_none() {
                ui.online().set_game_on_screen(Some(&self.watched_game_id));
                self.live.paused_at = ui.connection().paused_at();
            }
            self.draw(ui)?;
            if let Some(navigation) = self.handle_next_event(ui, offline.as_mut()).await? {
                return Ok(navigation);
            }
        }
    }

    async fn handle_next_event(
        &mut self,
        ui: &mut Ui,
        mut offline: Option<&mut Connection>,
    ) -> Result<Option<Navigation>> {
        // With nothing to wait for, each of these gives `None` at once, which turns its branch off.
        let from_offline_server =
            OptionFuture::from(offline.as_deref_mut().map(Connection::receive));
        let from_review = OptionFuture::from(self.review.as_mut().map(Replay::receive_analysis));
        let (event, is_from_offline_server) = tokio::select! {
            // Messages go first, so that a key always acts on the latest position.
            biased;
            Some(incoming) = from_offline_server => (Event::Connection(incoming?.event), true),
            Some(()) = from_review => return Ok(None),
            score = self.fetching_score.result() => {
                self.score = score.ok();
                return Ok(None);
            }
            event = ui.next_event() => (event?, false),
        };
        let connection = offline.as_deref().unwrap_or_else(|| ui.connection());
        match event {
            Event::Input(input) => return Ok(self.handle_input(input, connection)),
            Event::GoTo(destination) => return Ok(self.leave_or_ask(Navigation::Push(destination))),
            Event::Connection(event) => {
                let is_from_games_server = is_from_offline_server || offline.is_none();
                if is_from_games_server && !self.is_snapshot_of_another_game(&event) {
                    self.handle_connection_event(event, connection).await;
                } else {
                    ui.handle_unwanted(event);
                }
            }
        }
        Ok(None)
    }
}
