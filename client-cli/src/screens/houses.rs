//! The server's houses, beside the plan of the one under the cursor.

use std::sync::Arc;

use catchme_protocol::{House, HouseId};
use crossterm::event::KeyCode;
use ratatui::style::Stylize;

use crate::failure::Result;
use crate::offline_server::OfflineServer;
use crate::phrases;
use crate::plan::Scene;
use crate::server::{User, parse_house};
use crate::ui::{Destination, Navigation, NewGameKind, StoredHouse, Ui, UserEvent};
use crate::widgets::frame::ScreenFrame;
use crate::widgets::input::Input;
use crate::widgets::menu::{Menu, Row, Section};
use crate::widgets::paged_list::PagedList;
use crate::widgets::plan_view::{PlanView, split_plan_and_panel};
use crate::widgets::search_box::SearchBox;
use crate::widgets::tabs;

const MAX_SEARCH_CHARS: usize = 60;

#[derive(Clone, Copy)]
enum Tab {
    Builtin,
    Published,
    Own,
}

const TABS: [Tab; 3] = [Tab::Builtin, Tab::Published, Tab::Own];

pub struct HousesScreen {
    tab_index: usize,
    /// The text of a search whose results are shown in place of the tab.
    search: Option<String>,
    search_box: SearchBox,
    houses: PagedList<House>,
    menu: Menu<HouseId>,
    /// The house under the cursor.
    preview: Option<(HouseId, PlanView)>,
}

impl HousesScreen {
    pub fn new(me: &User) -> HousesScreen {
        HousesScreen::showing(me, 0, None)
    }

    fn showing(me: &User, tab_index: usize, search: Option<String>) -> HousesScreen {
        let filter = match (&search, TABS[tab_index]) {
            (Some(text), _) => ("q", text.clone()),
            (None, Tab::Builtin) => ("builtin", "true".to_owned()),
            (None, Tab::Published) => ("builtin", "false".to_owned()),
            (None, Tab::Own) => ("author", me.player.id.to_string()),
        };
        HousesScreen {
            tab_index,
            search,
            search_box: SearchBox::closed(MAX_SEARCH_CHARS),
            houses: PagedList::new(&me.api, "houses", vec![filter]),
            menu: Menu::default(),
            preview: None,
        }
    }

    pub async fn run(&mut self, ui: &mut Ui) -> Result<Navigation> {
        loop {
            self.draw(ui)?;
            tokio::select! {
                received = self.houses.receive_page() => {
                    if let Err(failure) = received {
                        ui.notify(failure);
                    }
                }
                event = ui.next_user_event() => match event? {
                    UserEvent::Input(input) => {
                        if let Some(navigation) = self.handle_input(&input, ui.me()) {
                            return Ok(navigation);
                        }
                    }
                    UserEvent::GoTo(destination) => return Ok(Navigation::Push(destination)),
                },
            }
        }
    }

    fn handle_input(&mut self, input: &Input, me: &User) -> Option<Navigation> {
        if self.search_box.is_open() {
            let text = self.search_box.handle_input(input)?;
            let search = if text.trim().is_empty() { None } else { Some(text) };
            *self = HousesScreen::showing(me, self.tab_index, search);
            return None;
        }
        self.menu.move_cursor(input.key());
        if input.is_key() && self.menu.is_near_end() {
            self.houses.fetch_more();
        }
        match *input {
            _ if input.is_back() => return Some(Navigation::Back),
            Input::Key(KeyCode::Enter | KeyCode::Char('h')) => {
                return self.new_game(NewGameKind::Host);
            }
            Input::Key(KeyCode::Char('c')) => return self.new_game(NewGameKind::Computer),
            Input::Key(KeyCode::Char('o')) => {
                let server = OfflineServer::between_people(self.chosen_house()?.house);
                return Some(Navigation::Push(Destination::OfflineGame(server.into())));
            }
            Input::Key(KeyCode::Char('s' | '/')) => self.search_box.open(),
            Input::Key(key) => {
                let next_index = tabs::after_key(key, self.tab_index, TABS.len())?;
                // From a search's results, either arrow returns to the tab that was being shown.
                let index = if self.search.is_some() { self.tab_index } else { next_index };
                *self = HousesScreen::showing(me, index, None);
            }
            Input::Slide(by) => {
                let (_, plan) = self.preview.as_mut()?;
                plan.slide(by);
            }
            _ => {}
        }
        None
    }

    fn chosen_house(&self) -> Option<StoredHouse> {
        let (id, plan) = self.preview.as_ref()?;
        Some(StoredHouse { id: id.clone(), house: plan.house.clone() })
    }

    fn new_game(&self, kind: NewGameKind) -> Option<Navigation> {
        Some(Navigation::Push(Destination::NewGame(kind, Some(self.chosen_house()?))))
    }

    fn draw(&mut self, ui: &mut Ui) -> Result<()> {
        let row = |house: &House| Row::new(house.id.clone(), [phrases::listed_house_name(house)]);
        let rows = self.houses.items.iter().map(row);
        self.menu.set_sections([Section::new(rows).if_empty(self.houses.empty_text())]);

        let chosen_id = self.menu.chosen();
        let chosen = self.houses.items.iter().find(|house| Some(&house.id) == chosen_id.as_ref());
        if self.preview.as_ref().map(|(id, _)| id) != chosen_id.as_ref() {
            self.preview = chosen.and_then(preview);
        }
        let mut frame = ScreenFrame {
            title: say!("houses-title"),
            prompt: chosen.map(description).unwrap_or_default().dim(),
            keys: vec![
                ("←→", "list"),
                ("s", "search"),
                ("h", "host"),
                ("c", "computer"),
                ("q", "back"),
                ("o", "local"),
                ("↑↓", "choose"),
            ],
            ..ScreenFrame::default()
        };
        self.search_box.show_in(&mut frame);
        let tab_name = match (&self.search, TABS[self.tab_index]) {
            (Some(text), _) => say!("tab-found", text = text),
            (None, Tab::Builtin) => say!("tab-builtin"),
            (None, Tab::Published) => say!("tab-published"),
            (None, Tab::Own) => say!("tab-own"),
        };
        ui.draw(frame, |buffer, area| {
            let [plan_area, panel_area] = split_plan_and_panel(area, 5);
            self.menu.draw(buffer, panel_area, vec![tabs::line(&[tab_name], 0, panel_area.width)]);
            if let Some((_, plan)) = &mut self.preview {
                plan.draw(buffer, plan_area, &Scene::default());
            }
        })
    }
}

fn preview(house: &House) -> Option<(HouseId, PlanView)> {
    let parsed = parse_house(house).ok()?;
    Some((house.id.clone(), PlanView::new(Arc::new(parsed))))
}

fn description(house: &House) -> String {
    let size = phrases::room_and_wall_count(house.rooms.len(), house.walls.len());
    format!("{}: {size} · {}", phrases::listed_house_name(house), phrases::house_origin(house))
}
