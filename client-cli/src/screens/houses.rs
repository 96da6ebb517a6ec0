//! The server's houses, beside the plan of the chosen one.

use std::sync::Arc;

use catchme_protocol::{House, HouseId};
use crossterm::event::KeyCode;
use ratatui::style::Stylize;

use super::Screen;
use super::form::{Start, Wish};
use super::input::{self, Input};
use super::menu::{self, Menu, Row, Section};
use super::page::Page;
use super::paged::Paged;
use super::places::{Go, Place};
use super::plan_view::{self, PlanView};
use super::screen::Event;
use crate::failure::Result;
use crate::phrases;
use crate::plan::Scene;
use crate::referee::Referee;
use crate::server::{self, Member};

const TABS: [&str; 3] = ["builtin", "published", "own"];
const SEARCH_CHARS: usize = 60;

pub struct Houses {
    tab: usize,
    /// What the list was searched for, in the tab's place.
    searched: Option<String>,
    typing: Option<String>,
    houses: Paged<House>,
    menu: Menu<HouseId>,
    /// The chosen house's id and plan.
    board: Option<(HouseId, PlanView)>,
}

impl Houses {
    pub fn place(me: &Member) -> Place {
        Place::Houses(Houses::new(me, 0, None).into())
    }

    fn new(me: &Member, tab: usize, searched: Option<String>) -> Houses {
        let filter = match (&searched, TABS[tab]) {
            (Some(text), _) => ("q", text.clone()),
            (_, "own") => ("author", me.player.id.to_string()),
            (_, name) => ("builtin", (name == "builtin").to_string()),
        };
        let houses = Paged::new(&me.api, "houses", vec![filter]);
        Houses { tab, searched, typing: None, houses, menu: Menu::default(), board: None }
    }

    pub(super) async fn visit(&mut self, screen: &mut Screen) -> Result<Go> {
        loop {
            self.show(screen)?;
            tokio::select! {
                arrived = self.houses.arrival() => arrived.unwrap_or_else(|failure| screen.say(failure)),
                event = screen.next() => match event? {
                    Event::Input(input) => if let Some(go) = self.take(input, screen.me()) {
                        return Ok(go);
                    },
                    Event::News(news) => screen.overhear(news),
                    Event::Go(place) => return Ok(Go::To(place)),
                },
            }
        }
    }

    fn take(&mut self, input: Input, me: &Member) -> Option<Go> {
        let key = input.key();
        if let Some(mut text) = self.typing.take() {
            match key {
                KeyCode::Esc => {}
                KeyCode::Enter => {
                    *self =
                        Houses::new(me, self.tab, Some(text).filter(|it| !it.trim().is_empty()));
                }
                _ => {
                    input::edit(&mut text, &input, SEARCH_CHARS);
                    self.typing = Some(text);
                }
            }
            return None;
        }
        self.menu.steer(key);
        if key != KeyCode::Null && self.menu.is_near_end() {
            self.houses.fetch_more();
        }
        let house = self.board.as_ref().map(|(id, board)| (id.clone(), board.house.clone()));
        match (key, input) {
            (_, input) if input.is_back() => return Some(Go::Back),
            (_, Input::Slide(by)) => self.board.as_mut()?.1.slide(by),
            (KeyCode::Char('s' | '/'), _) => self.typing = Some(String::new()),
            (KeyCode::Enter | KeyCode::Char('h'), _) => {
                return Some(Go::To(Wish::place(Start::Host, Some(house?))));
            }
            (KeyCode::Char('c'), _) => {
                return Some(Go::To(Wish::place(Start::Computer, Some(house?))));
            }
            (KeyCode::Char('o'), _) => {
                let house = house?.1;
                return Some(Go::To(Place::Offline(
                    house.clone(),
                    Referee::between_people(house).into(),
                )));
            }
            _ => {
                let tab = menu::turn(key, self.tab, TABS.len())?;
                *self = Houses::new(me, if self.searched.is_some() { self.tab } else { tab }, None);
            }
        }
        None
    }

    fn show(&mut self, screen: &mut Screen) -> Result<()> {
        let row = |house: &House| Row::new(house.id.clone(), [phrases::listed_house(house)]);
        self.menu.fill([
            Section::new(None, self.houses.items.iter().map(row)).or(self.houses.emptiness())
        ]);
        let id = self.menu.chosen();
        let chosen = self.houses.items.iter().find(|house| Some(&house.id) == id.as_ref());
        if self.board.as_ref().map(|board| &board.0) != id.as_ref() {
            let plan = chosen.and_then(|house| server::plan(house).ok());
            self.board = id.zip(plan.map(|plan| PlanView::new(Arc::new(plan))));
        }
        let about = |house: &House| {
            let extent = phrases::extent(house.rooms.len(), house.walls.len());
            format!("{}: {extent} · {}", phrases::listed_house(house), phrases::origin(house))
        };
        let mut page = Page { title: say!("houses-title"), ..Page::default() };
        if let Some(text) = &self.typing {
            page.prompt = format!("{} {text}_", say!("search-prompt")).into();
            (page.keys, page.typing) = (vec![("Enter", "search"), ("Esc", "cancel")], true);
        } else {
            page.prompt = chosen.map(about).unwrap_or_default().dim();
            page.keys = vec![("←→", "list"), ("s", "search"), ("h", "host"), ("c", "computer")];
            page.keys.extend([("q", "back"), ("o", "local"), ("↑↓", "choose")]);
        }
        let name = match &self.searched {
            Some(text) => say!("tab-found", text = text),
            None => say!(format!("tab-{}", TABS[self.tab])),
        };
        screen.show(page, |buffer, area| {
            let [plan, panel] = plan_view::split(area, 5);
            self.menu.draw(buffer, panel, vec![menu::tabs(&[name], 0, panel.width)]);
            self.board.iter_mut().for_each(|board| board.1.draw(buffer, plan, &Scene::default()));
        })
    }
}
