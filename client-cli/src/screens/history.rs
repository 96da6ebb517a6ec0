//! One player's games, or everybody's.

use catchme_protocol::{Game, GameId, Player};
use crossterm::event::KeyCode;
use ratatui::style::Stylize;

use crate::failure::Result;
use crate::phrases;
use crate::server::User;
use crate::ui::{Destination, Navigation, Ui, UserEvent};
use crate::widgets::frame::ScreenFrame;
use crate::widgets::input::Input;
use crate::widgets::menu::{Menu, Row, Section};
use crate::widgets::paged_list::PagedList;
use crate::widgets::tabs;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    All,
    Won,
    Lost,
    Everybody,
}

const TABS: [Tab; 4] = [Tab::All, Tab::Won, Tab::Lost, Tab::Everybody];

impl Tab {
    fn name(self) -> String {
        match self {
            Tab::All => say!("tab-games"),
            Tab::Won => say!("tab-won"),
            Tab::Lost => say!("tab-lost"),
            Tab::Everybody => say!("tab-everybody"),
        }
    }

    fn fetch(self, me: &User, player: &Player) -> PagedList<Game> {
        let of_player = ("player", player.id.to_string());
        let filters = match self {
            Tab::All => vec![of_player],
            Tab::Won => vec![of_player, ("result", "won".to_owned())],
            Tab::Lost => vec![of_player, ("result", "lost".to_owned())],
            Tab::Everybody => Vec::new(),
        };
        PagedList::new(&me.api, "games", filters)
    }
}

pub struct HistoryScreen {
    player: Player,
    tab_index: usize,
    games: PagedList<Game>,
    menu: Menu<GameId>,
}

impl HistoryScreen {
    pub fn new(me: &User, player: Player) -> HistoryScreen {
        let games = TABS[0].fetch(me, &player);
        HistoryScreen { player, tab_index: 0, games, menu: Menu::default() }
    }

    pub async fn run(&mut self, ui: &mut Ui) -> Result<Navigation> {
        loop {
            self.draw(ui)?;
            tokio::select! {
                received = self.games.receive_page() => {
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
        if input.is_back() {
            return Some(Navigation::Back);
        }
        let key = input.key();
        if key == KeyCode::Enter {
            return Some(Navigation::Push(Destination::replay_or_board(self.chosen_game()?)));
        }
        if let Some(index) = tabs::after_key(key, self.tab_index, TABS.len()) {
            self.tab_index = index;
            self.games = TABS[index].fetch(me, &self.player);
            self.menu = Menu::default();
        }
        self.menu.move_cursor(key);
        if input.is_key() && self.menu.is_near_end() {
            self.games.fetch_more();
        }
        None
    }

    fn chosen_game(&self) -> Option<&Game> {
        let id = self.menu.chosen()?;
        self.games.items.iter().find(|game| game.id == id)
    }

    fn draw(&mut self, ui: &mut Ui) -> Result<()> {
        let my_id = &ui.me().player.id;
        let row = |game: &Game| Row::new(game.id.clone(), phrases::game_row(game, my_id));
        let rows = self.games.items.iter().map(row);
        self.menu.set_sections([Section::new(rows).if_empty(self.games.empty_text())]);

        let mut frame = ScreenFrame {
            title: say!("history-title"),
            keys: vec![("↑↓", "choose"), ("Enter", "open"), ("←→", "list"), ("q", "back")],
            ..ScreenFrame::default()
        };
        if TABS[self.tab_index] != Tab::Everybody {
            frame.title += &format!(" · {}", phrases::name(&self.player));
        }
        if let Some(game) = self.chosen_game() {
            let started = phrases::date_and_time(game.started_at);
            frame.prompt = format!("{started} · {}", phrases::both_players(game)).dim();
        }
        ui.draw(frame, |buffer, area| {
            let tabs = tabs::line(&TABS.map(Tab::name), self.tab_index, area.width);
            self.menu.draw(buffer, area, vec![tabs]);
        })
    }
}
