//! Tournaments: their list, and the hall in which a player reads the table and waits for a game.

mod keys;
mod list;
mod view;

use catchme_protocol::{
    ClientMessage, Entrant, GameId, PlayerId, ServerMessage, Tournament, TournamentId,
};
pub use list::Tournaments;
use tokio::time::Instant;

use super::Screen;
use super::menu::Menu;
use super::places::{Go, Place};
use super::screen::Event;
use crate::entry;
use crate::failure::{Failure, Result};
use crate::job::Job;
use crate::link::{Link, News};

/// As many rows as fit a terminal of 80 by 24.
const PAGE_ROWS: u32 = 15;

/// One tournament's page.
#[derive(Default)]
pub struct Hall {
    pub id: TournamentId,
    /// The rows before the page that is wanted.
    offset: u32,
    /// The latest page of the table, and when it came.
    table: Option<(Box<Tournament>, Instant)>,
    me: Option<Box<Entrant>>,
    menu: Menu<PlayerId>,
    mode: Mode,
    /// Entering, pausing, resuming or leaving.
    change: Job<()>,
}

#[derive(Default)]
enum Mode {
    #[default]
    Reading,
    /// Typing a name to enter under.
    Naming(String),
    /// Being asked whether to leave.
    Leaving,
}

impl Hall {
    /// With `naming`, it begins by asking for a name to enter under.
    pub fn place(id: &TournamentId, naming: bool) -> Place {
        let mode = if naming { Mode::Naming(String::new()) } else { Mode::Reading };
        Place::Hall(Hall { id: id.to_owned(), mode, ..Hall::default() }.into())
    }

    pub(super) async fn visit(&mut self, screen: &mut Screen) -> Result<Go> {
        self.watch(&screen.session().link);
        let go = self.stay(screen).await;
        screen.session().link.send(ClientMessage::UnwatchTournament);
        // Games may have been played by the time that the user is back.
        (self.me, self.mode) = Default::default();
        go
    }

    async fn stay(&mut self, screen: &mut Screen) -> Result<Go> {
        loop {
            self.show(screen)?;
            tokio::select! {
                changed = self.change.done() => match changed {
                    Ok(()) => {
                        self.mode = Mode::Reading;
                        // Asking again is answered at once, where news may take a second.
                        self.watch(&screen.session().link);
                    }
                    Err(failure) => screen.say(failure),
                },
                event = screen.next() => match event? {
                    Event::Input(input) => if let Some(go) = self.take(&input, screen) {
                        return Ok(go);
                    },
                    Event::News(news) => self.hear(news, screen)?,
                    Event::Go(place) => return Ok(Go::To(place)),
                },
            }
        }
    }

    fn watch(&self, link: &Link) {
        link.send(ClientMessage::WatchTournament {
            tournament_id: self.id.clone(),
            offset: self.offset,
            limit: Some(PAGE_ROWS),
        });
        link.watch_own_entrant(&self.id);
    }

    fn hear(&mut self, news: News, screen: &mut Screen) -> Result<()> {
        match news {
            News::Up => self.watch(&screen.session().link),
            News::Message(ServerMessage::Tournament { tournament: table })
                if table.summary.id == self.id =>
            {
                if self.table().is_some_and(|before| before.offset != table.offset) {
                    self.menu = Menu::default();
                }
                self.table = Some((table, Instant::now()));
            }
            News::Message(ServerMessage::Entrant { entrant: me })
                if me.tournament.id == self.id =>
            {
                self.me = Some(me)
            }
            News::Message(ServerMessage::Error { problem, .. }) if self.table.is_none() => {
                return Err(Failure::Refused(problem));
            }
            news => screen.overhear(news),
        }
        Ok(())
    }

    fn table(&self) -> Option<&Tournament> {
        self.table.as_ref().map(|table| &*table.0)
    }

    fn my_game(&self) -> Option<&GameId> {
        entry::game_in_play(self.me.as_ref()?)
    }
}
