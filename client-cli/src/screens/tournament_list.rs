//! The tournaments that can be chosen, and the way into any other by its code.

use std::time::Duration;

use catchme_protocol::{TournamentId, TournamentSummary};
use crossterm::event::KeyCode;
use ratatui::style::Stylize;
use tokio::time::{Instant, interval_at};

use crate::failure::Result;
use crate::job::Job;
use crate::phrases;
use crate::server::{User, is_code_or_pass};
use crate::ui::{Destination, Navigation, Ui, UserEvent};
use crate::widgets::frame::{OpensNewGames, ScreenFrame, typing_prompt};
use crate::widgets::input::{Input, edit_line};
use crate::widgets::menu::{Menu, Row, Section};
use crate::widgets::paged_list::PagedList;
use crate::widgets::tabs;

const MAX_CODE_CHARS: usize = 12;
/// The socket has no message for changes in this list, so it is fetched this often.
const REFRESH_INTERVAL: Duration = Duration::from_secs(5);

type Tournaments = PagedList<TournamentSummary>;

#[derive(Clone, Copy)]
enum Tab {
    Current,
    Own,
    Finished,
}

const TABS: [Tab; 3] = [Tab::Current, Tab::Own, Tab::Finished];

impl Tab {
    fn name(self) -> String {
        match self {
            Tab::Current => say!("tab-current"),
            Tab::Own => say!("tab-own"),
            Tab::Finished => say!("tab-finished"),
        }
    }

    fn fetch(self, me: &User) -> Tournaments {
        let filter = match self {
            Tab::Current => ("status", "current".to_owned()),
            Tab::Own => ("player", me.player.id.to_string()),
            Tab::Finished => ("status", "finished".to_owned()),
        };
        PagedList::new(&me.api, "tournaments", vec![filter])
    }
}

#[derive(Default)]
pub struct TournamentListScreen {
    tab_index: usize,
    menu: Menu<TournamentId>,
    /// The code or the pass, while one is being typed.
    typed_code: Option<String>,
    looking_up_code: Job<TournamentId>,
}

impl TournamentListScreen {
    pub async fn run(&mut self, ui: &mut Ui) -> Result<Navigation> {
        let mut tournaments = TABS[self.tab_index].fetch(ui.me());
        let mut refresh = interval_at(Instant::now() + REFRESH_INTERVAL, REFRESH_INTERVAL);
        loop {
            self.draw(ui, &tournaments)?;
            tokio::select! {
                _ = refresh.tick() => tournaments.refresh(),
                received = tournaments.receive_page() => {
                    if let Err(failure) = received {
                        ui.notify(failure);
                    }
                }
                found = self.looking_up_code.result() => match found {
                    Ok(id) => {
                        self.typed_code = None;
                        return Ok(Navigation::Push(Destination::tournament(&id)));
                    }
                    // The code stays in the prompt, to be corrected.
                    Err(failure) => ui.notify(failure),
                },
                event = ui.next_user_event() => match event? {
                    UserEvent::Input(input) if self.typed_code.is_some() => {
                        self.type_code(&input, ui);
                    }
                    UserEvent::Input(input) => {
                        let navigation = self.handle_input(&input, &mut tournaments, ui.me());
                        if let Some(navigation) = navigation {
                            return Ok(navigation);
                        }
                    }
                    UserEvent::GoTo(destination) => return Ok(Navigation::Push(destination)),
                },
            }
        }
    }

    fn type_code(&mut self, input: &Input, ui: &mut Ui) {
        let Some(code) = &mut self.typed_code else { return };
        match input.key() {
            KeyCode::Esc => self.typed_code = None,
            KeyCode::Enter if self.looking_up_code.is_running() => {}
            KeyCode::Enter if !is_code_or_pass(code) => ui.notify(say!("code-is-digits")),
            KeyCode::Enter => {
                let api = ui.me().api.clone();
                let code = code.clone();
                self.looking_up_code = Job::start(async move { api.find_tournament(&code).await });
            }
            _ => edit_line(code, input, MAX_CODE_CHARS),
        }
    }

    fn handle_input(
        &mut self,
        input: &Input,
        tournaments: &mut Tournaments,
        me: &User,
    ) -> Option<Navigation> {
        let key = input.key();
        self.menu.move_cursor(key);
        if input.is_key() && self.menu.is_near_end() {
            tournaments.fetch_more();
        }
        match key {
            _ if input.is_back() => return Some(Navigation::Back),
            KeyCode::Enter => {
                return Some(Navigation::Push(Destination::tournament(&self.menu.chosen()?)));
            }
            KeyCode::Char('c') => self.typed_code = Some(String::new()),
            KeyCode::Char(digit @ '0'..='9') => self.typed_code = Some(digit.into()),
            _ => {
                self.tab_index = tabs::after_key(key, self.tab_index, TABS.len())?;
                self.menu = Menu::default();
                *tournaments = TABS[self.tab_index].fetch(me);
            }
        }
        None
    }

    fn draw(&mut self, ui: &mut Ui, tournaments: &Tournaments) -> Result<()> {
        let row = |summary: &TournamentSummary| {
            Row::new(summary.id.clone(), phrases::tournament::list_row(summary))
        };
        let rows = tournaments.items.iter().map(row);
        self.menu.set_sections([Section::new(rows).if_empty(tournaments.empty_text())]);

        let mut frame = ScreenFrame {
            title: say!("tournaments-title"),
            keys: vec![("c", "code"), ("←→", "list"), ("q", "back"), ("↑↓", "choose")],
            opens_new_games: OpensNewGames::IfAttended,
            ..ScreenFrame::default()
        };
        if let Some(code) = &self.typed_code {
            frame.prompt = typing_prompt(&say!("code-prompt"), code);
            frame.keys = vec![("Enter", "open"), ("Esc", "cancel")];
            frame.is_typing = true;
        } else if let Some(id) = self.menu.chosen()
            && let Some(chosen) = tournaments.items.iter().find(|summary| summary.id == id)
        {
            frame.prompt = phrases::tournament::terms(chosen).dim();
            frame.keys.insert(0, ("Enter", "open"));
        }
        ui.draw(frame, |buffer, area| {
            let tabs = tabs::line(&TABS.map(Tab::name), self.tab_index, area.width);
            self.menu.draw(buffer, area, vec![tabs]);
        })
    }
}
