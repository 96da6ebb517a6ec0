//! The replay of a finished game or of a record file. The [`Replay`] widget does most of the work.

use catchme_protocol::{Game, GameId, HouseId};
use crossterm::event::KeyCode;

use crate::analyst::Analyst;
use crate::annotations::Annotations;
use crate::failure::Result;
use crate::server::Api;
use crate::ui::{Destination, Navigation, Ui, UserEvent};
use crate::widgets::input::Input;
use crate::widgets::replay::Replay;

pub struct ReplayScreen {
    replay: Replay,
}

impl ReplayScreen {
    pub fn new(
        game: Game,
        annotations: Annotations,
        analyst: Analyst,
        notice: Option<String>,
    ) -> ReplayScreen {
        let mut replay = Replay::from_start(game, analyst);
        replay.annotate(annotations);
        replay.notice = notice;
        ReplayScreen { replay }
    }

    pub async fn fetch(api: Api, game_id: GameId, house_id: HouseId) -> Result<ReplayScreen> {
        let game_route = ["games", game_id.as_str()];
        let (game, house) = tokio::try_join!(api.get(&game_route), api.house(&house_id))?;
        Ok(ReplayScreen::new(game, Annotations::default(), Analyst { house, api: Some(api) }, None))
    }

    pub async fn run(&mut self, ui: &mut Ui) -> Result<Navigation> {
        loop {
            let mut frame = self.replay.frame();
            if self.other_players(ui).is_some() {
                frame.keys.push(("p", "player"));
            }
            ui.draw(frame, |buffer, area| self.replay.draw(buffer, area))?;
            tokio::select! {
                () = self.replay.receive_analysis() => {}
                event = ui.next_user_event() => match event? {
                    UserEvent::Input(input) => {
                        if let Some(navigation) = self.handle_input(&input, ui) {
                            return Ok(navigation);
                        }
                    }
                    UserEvent::GoTo(destination) => return Ok(Navigation::Push(destination)),
                },
            }
        }
    }

    fn handle_input(&mut self, input: &Input, ui: &Ui) -> Option<Navigation> {
        match input.key() {
            KeyCode::Char('q') => Some(Navigation::Back),
            KeyCode::Char('p') if let Some(players) = self.other_players(ui) => {
                Some(Navigation::Push(players))
            }
            KeyCode::Char('o') if let Some(server) = self.replay.game_from_here() => {
                Some(Navigation::Push(Destination::OfflineGame(server.into())))
            }
            _ => {
                self.replay.handle_input(input);
                None
            }
        }
    }

    /// `None` offline.
    fn other_players(&self, ui: &Ui) -> Option<Destination> {
        Destination::other_players(self.replay.game(), &ui.session.as_ref()?.me.player.id)
    }
}
