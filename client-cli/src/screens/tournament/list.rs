//! The tournaments that can be chosen, and the way into any other by its code.

use std::time::Duration;

use catchme_protocol::{TournamentId, TournamentSummary};
use crossterm::event::KeyCode;
use ratatui::style::Stylize;
use tokio::time::{Instant, interval_at};

use super::Hall;
use crate::failure::Result;
use crate::job::Job;
use crate::phrases::tournament as words;
use crate::screens::Screen;
use crate::screens::input::{self, Input};
use crate::screens::menu::{self, Menu, Row, Section};
use crate::screens::page::Page;
use crate::screens::paged::Paged;
use crate::screens::places::{Go, Place};
use crate::screens::screen::Event;
use crate::server::{self, Member};

const TABS: [&str; 3] = ["current", "own", "finished"];
const CODE_CHARS: usize = 12;
/// The socket tells of no list, so it is asked for anew.
const REFRESH: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Tournaments {
    tab: usize,
    menu: Menu<TournamentId>,
    /// The code that is being typed.
    typing: Option<String>,
    /// Ends with the id that a code stands for.
    finding: Job<TournamentId>,
}

type List = Paged<TournamentSummary>;

impl Tournaments {
    pub fn place() -> Place {
        Place::Tournaments(Box::default())
    }

    pub(in crate::screens) async fn visit(&mut self, screen: &mut Screen) -> Result<Go> {
        let mut list = self.fetch(screen.me());
        let mut refresh = interval_at(Instant::now() + REFRESH, REFRESH);
        loop {
            self.show(screen, &list)?;
            tokio::select! {
                _ = refresh.tick() => list.refresh(),
                arrived = list.arrival() => arrived.unwrap_or_else(|failure| screen.say(failure)),
                found = self.finding.done() => match found {
                    Ok(id) => {
                        self.typing = None;
                        return Ok(Go::To(Hall::place(&id, false)));
                    }
                    Err(failure) => screen.say(failure),
                },
                event = screen.next() => match event? {
                    Event::Input(input) if self.typing.is_some() => self.type_code(&input, screen),
                    Event::Input(input) => if let Some(go) = self.take(&input, &mut list, screen.me()) {
                        return Ok(go);
                    },
                    Event::News(news) => screen.overhear(news),
                    Event::Go(place) => return Ok(Go::To(place)),
                },
            }
        }
    }

    fn fetch(&self, me: &Member) -> List {
        let filter = match TABS[self.tab] {
            "own" => ("player", me.player.id.to_string()),
            status => ("status", status.to_owned()),
        };
        Paged::new(&me.api, "tournaments", vec![filter])
    }

    /// A code that is refused stays, to be corrected.
    fn type_code(&mut self, input: &Input, screen: &mut Screen) {
        let Some(code) = &mut self.typing else { return };
        match input.key() {
            KeyCode::Esc => self.typing = None,
            KeyCode::Enter if self.finding.is_running() => {}
            KeyCode::Enter if !server::is_code(code) => screen.say(say!("code-is-digits")),
            KeyCode::Enter => {
                let (api, code) = (screen.me().api.clone(), code.clone());
                self.finding = Job::start(async move { api.find_tournament(&code).await });
            }
            _ => input::edit(code, input, CODE_CHARS),
        }
    }

    fn take(&mut self, input: &Input, list: &mut List, me: &Member) -> Option<Go> {
        let key = input.key();
        self.menu.steer(key);
        if key != KeyCode::Null && self.menu.is_near_end() {
            list.fetch_more();
        }
        match key {
            _ if input.is_back() => return Some(Go::Back),
            KeyCode::Enter => return Some(Go::To(Hall::place(&self.menu.chosen()?, false))),
            KeyCode::Char('c') => self.typing = Some(String::new()),
            KeyCode::Char(digit @ '0'..='9') => self.typing = Some(digit.into()),
            _ => {
                (self.tab, self.menu) = (menu::turn(key, self.tab, TABS.len())?, Menu::default());
                *list = self.fetch(me);
            }
        }
        None
    }

    fn show(&mut self, screen: &mut Screen, list: &List) -> Result<()> {
        let row = |it: &TournamentSummary| Row::new(it.id.clone(), words::row(it));
        self.menu.fill([Section::new(None, list.items.iter().map(row)).or(list.emptiness())]);
        let mut page =
            Page { title: say!("tournaments-title"), at_leisure: true, ..Page::default() };
        if let Some(code) = &self.typing {
            page.prompt = format!("{} {code}_", say!("code-prompt")).into();
            (page.keys, page.typing) = (vec![("Enter", "open"), ("Esc", "cancel")], true);
        } else {
            let id = self.menu.chosen();
            let chosen = list.items.iter().find(|it| Some(&it.id) == id.as_ref());
            page.prompt = chosen.map(words::terms).unwrap_or_default().dim();
            page.keys.extend(chosen.map(|_| ("Enter", "open")));
            page.keys.extend([("c", "code"), ("←→", "list"), ("q", "back"), ("↑↓", "choose")]);
        }
        let names = TABS.map(|tab| say!(format!("tab-{tab}")));
        screen.show(page, |buffer, area| {
            self.menu.draw(buffer, area, vec![menu::tabs(&names, self.tab, area.width)]);
        })
    }
}
