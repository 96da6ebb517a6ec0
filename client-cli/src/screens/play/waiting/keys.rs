//! What keys, and the passing of time, do during the wait.

use catchme_protocol::{ClientMessage, HouseSize, Terms};
use crossterm::event::KeyCode;
use tokio::time::Instant;

use super::state::{WaitEnd, Waiting};
use crate::connection::Connection;
use crate::failure::{Failure, Result};
use crate::ui::{GameRequest, Navigation, Ui};
use crate::widgets::input::Input;

impl Waiting<'_> {
    pub async fn handle_input(&mut self, input: Input, ui: &mut Ui) -> Result<Option<WaitEnd>> {
        match input {
            _ if input.is_back() => {
                self.leave(input.key(), ui).await;
                return Ok(Some(WaitEnd::Left(Navigation::Back)));
            }
            Input::Key(KeyCode::Char('c')) => self.accept_computer(ui.connection()).await?,
            Input::Slide(by) if let Some(plan) = &mut self.plan => plan.slide(by),
            Input::Tick if ui.connection().paused_at().is_none() => self.check_timers(ui).await?,
            _ => {}
        }
        Ok(None)
    }

    /// `q` leaves an invitation or a challenge open. So does Esc when a cancellation would not get
    /// through. Anything else is called off by either key.
    async fn leave(&self, key: KeyCode, ui: &mut Ui) {
        let can_cancel = key == KeyCode::Esc && ui.connection().trouble().is_none();
        match &self.own_lobby {
            Some(lobby) if lobby.terms.private && !can_cancel => {
                let link = self.lobby_link(lobby);
                ui.notify(match lobby.opponent {
                    Some(_) => say!("challenge-left-open", link = link),
                    None => say!("left-open", link = link),
                });
            }
            _ => self.cancel(ui.online()).await,
        }
    }

    /// Gives up quick pairing for a game against the computer, if the server has offered one.
    async fn accept_computer(&mut self, connection: &Connection) -> Result<()> {
        let (GameRequest::QuickPair(pairing), Some(level)) =
            (&*self.request, self.offered_computer_level)
        else {
            return Ok(());
        };
        let terms = Terms {
            clock: pairing.clock,
            head_start: pairing.head_start,
            fresh_house: Some(HouseSize::Medium),
            ..Terms::default()
        };
        *self.request = GameRequest::Computer { level, terms };
        connection.send(ClientMessage::CancelPairing);
        self.forget_creating_request();
        self.send_request(connection).await
    }

    async fn check_timers(&mut self, ui: &mut Ui) -> Result<()> {
        let now = Instant::now();
        if self.give_up_at.is_some_and(|due| due <= now) {
            self.cancel(ui.online()).await;
            return Err(Failure::Other(say!("error-interrupted")));
        }
        if self.retry_at.is_some_and(|due| due <= now) {
            self.retry_at = None;
            // A spectator keeps asking until the game has begun.
            if let GameRequest::Watch(_) = self.request {
                self.retry_soon();
            }
            self.send_request(ui.connection()).await?;
        }
        Ok(())
    }
}
