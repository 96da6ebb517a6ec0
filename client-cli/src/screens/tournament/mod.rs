//! One tournament's screen, where a player joins, reads the table and waits for their next game.

mod keys;
mod state;
mod view;

use catchme_protocol::{ClientMessage, ServerMessage};
use tokio::time::Instant;

use self::state::Mode;
pub use self::state::TournamentScreen;
use crate::connection::ConnectionEvent;
use crate::failure::{Failure, Result};
use crate::ui::{Event, Navigation, Ui};
use crate::widgets::menu::Menu;

impl TournamentScreen {
    pub async fn run(&mut self, ui: &mut Ui) -> Result<Navigation> {
        self.watch(ui.connection());
        let navigation = self.handle_events(ui).await;
        ui.connection().send(ClientMessage::UnwatchTournament);
        // By the time that the user is back, their part in the tournament will have changed.
        self.entrant = None;
        self.mode = Mode::Reading;
        navigation
    }

    async fn handle_events(&mut self, ui: &mut Ui) -> Result<Navigation> {
        loop {
            self.draw(ui)?;
            tokio::select! {
                changed = self.changing_entry.result() => match changed {
                    Ok(()) => {
                        self.mode = Mode::Reading;
                        // Watching again is answered at once. An update could take a second to come.
                        self.watch(ui.connection());
                    }
                    // A name that is refused stays in the prompt, to be corrected.
                    Err(failure) => ui.notify(failure),
                },
                event = ui.next_event() => match event? {
                    Event::Input(input) => {
                        if let Some(navigation) = self.handle_input(&input, ui) {
                            return Ok(navigation);
                        }
                    }
                    Event::Connection(event) => self.handle_connection_event(event, ui)?,
                    Event::GoTo(destination) => return Ok(Navigation::Push(destination)),
                },
            }
        }
    }

    fn handle_connection_event(&mut self, event: ConnectionEvent, ui: &mut Ui) -> Result<()> {
        use ConnectionEvent::{Connected, Message};

        match event {
            Connected => self.watch(ui.connection()),
            Message(ServerMessage::Tournament { tournament })
                if tournament.summary.id == self.id =>
            {
                let is_another_page =
                    self.tournament.as_ref().is_some_and(|shown| shown.offset != tournament.offset);
                if is_another_page {
                    self.menu = Menu::default();
                }
                self.tournament = Some(tournament);
                self.received_at = Instant::now();
            }
            Message(ServerMessage::Entrant { entrant }) if entrant.tournament.id == self.id => {
                self.entrant = Some(entrant);
            }
            // The tournament itself has been refused, so there is nothing to show.
            Message(ServerMessage::Error { problem, .. }) if self.tournament.is_none() => {
                return Err(Failure::Refused(problem));
            }
            event => ui.handle_unwanted(event),
        }
        Ok(())
    }
}
