//! What keys, and the passing of time, do during the wait.

use catchme_protocol::Terms;
use crossterm::event::KeyCode;
use tokio::time::Instant;

use super::state::{WaitEnd, Waiting};
use crate::args::DEFAULT_HOUSE;
use crate::failure::{Failure, Result};
use crate::server::{PuzzleFilter, WhichPuzzle};
use crate::ui::{Destination, GameRequest, Navigation, Ui};
use crate::widgets::input::Input;

/// The computer's level until the server has offered one for the user's rating.
const USUAL_LEVEL: u8 = 2;

impl Waiting<'_> {
    pub async fn handle_input(&mut self, input: Input, ui: &mut Ui) -> Result<Option<WaitEnd>> {
        match input {
            _ if input.is_back() => {
                self.leave(input.key(), ui).await;
                return Ok(Some(WaitEnd::Left(Navigation::Back)));
            }
            Input::Key(KeyCode::Char('c')) => {
                return Ok(self.pass_time(self.game_against_computer(), ui));
            }
            Input::Key(KeyCode::Char('z')) => {
                let next = WhichPuzzle::Next { leaving: None };
                return Ok(self.pass_time(Destination::Puzzles(next, PuzzleFilter::default()), ui));
            }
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

    /// Goes to a pastime, under which quick pairing goes on. Does nothing in any other wait.
    fn pass_time(&mut self, pastime: Destination, ui: &mut Ui) -> Option<WaitEnd> {
        let GameRequest::QuickPair(pairing) = self.request else { return None };
        pairing.resume = true;
        let session = ui.online();
        session.search.begin(*pairing, &session.connection);
        Some(WaitEnd::Left(Navigation::Push(pastime)))
    }

    /// The game has no clock, so that it can wait when an opponent comes.
    fn game_against_computer(&self) -> Destination {
        let level = self.offered_computer_level.unwrap_or(USUAL_LEVEL);
        let terms = Terms { house_id: Some(DEFAULT_HOUSE.into()), ..Terms::default() };
        Destination::OnlineGame(GameRequest::Computer { level, terms })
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
