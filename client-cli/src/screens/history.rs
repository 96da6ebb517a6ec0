//! One player's games, or everybody's.

use catchme_protocol::{Game, GameId, Player, PlayerId};
use crossterm::event::KeyCode;
use ratatui::style::Stylize;

use super::Screen;
use super::menu::{self, Menu, Row, Section};
use super::outing::Outing;
use super::page::Page;
use super::paged::Paged;
use super::places::{Go, Place};
use super::screen::Event;
use crate::failure::Result;
use crate::phrases;
use crate::server::Member;
use crate::words::catalog;

/// Each tab's name, and the `result` that it asks for.
const TABS: [(&str, Option<&str>); 4] =
    [("games", None), ("won", Some("won")), ("lost", Some("lost")), (EVERYBODY, None)];
const EVERYBODY: &str = "everybody";

pub struct History {
    player: Player,
    tab: usize,
    games: Paged<Game>,
    menu: Menu<GameId>,
}

impl History {
    pub fn place(me: &Member, player: &Player) -> Place {
        Place::History(History::new(me, player.clone(), 0).into())
    }

    fn new(me: &Member, player: Player, tab: usize) -> History {
        let (name, result) = TABS[tab];
        let whose = (name != EVERYBODY).then(|| ("player", player.id.to_string()));
        let filters = whose.into_iter().chain(result.map(|result| ("result", result.to_owned())));
        History {
            games: Paged::new(&me.api, "games", filters.collect()),
            player,
            tab,
            menu: Menu::default(),
        }
    }

    pub(super) async fn visit(&mut self, screen: &mut Screen) -> Result<Go> {
        loop {
            self.show(screen)?;
            let key = tokio::select! {
                arrived = self.games.arrival() => {
                    arrived.unwrap_or_else(|failure| screen.say(failure));
                    continue;
                }
                event = screen.next() => match event? {
                    Event::Input(input) if input.is_back() => return Ok(Go::Back),
                    Event::Input(input) => input.key(),
                    Event::Go(place) => return Ok(Go::To(place)),
                    Event::News(news) => {
                        screen.overhear(news);
                        continue;
                    }
                },
            };
            self.menu.steer(key);
            if let Some(tab) = menu::turn(key, self.tab, TABS.len()) {
                *self = History::new(screen.me(), self.player.clone(), tab);
            } else if let (KeyCode::Enter, Some(game)) = (key, self.chosen()) {
                return Ok(Go::To(open(game)));
            } else if key != KeyCode::Null && self.menu.is_near_end() {
                self.games.fetch_more();
            }
        }
    }

    fn chosen(&self) -> Option<&Game> {
        let id = self.menu.chosen()?;
        self.games.items.iter().find(|game| game.id == id)
    }

    fn show(&mut self, screen: &mut Screen) -> Result<()> {
        let row = |game: &Game| Row::new(game.id.clone(), cells(game, &screen.me().player.id));
        self.menu.fill([
            Section::new(None, self.games.items.iter().map(row)).or(self.games.emptiness())
        ]);
        let about = |game: &Game| {
            format!("{} · {}", phrases::moment(game.started_at), phrases::pairing(game))
        };
        let page = Page {
            title: match TABS[self.tab].0 {
                EVERYBODY => say!("history-title"),
                _ => format!("{} · {}", say!("history-title"), catalog().player(&self.player)),
            },
            prompt: self.chosen().map(about).unwrap_or_default().dim(),
            keys: vec![("↑↓", "choose"), ("Enter", "open"), ("←→", "list"), ("q", "back")],
            ..Page::default()
        };
        let names = TABS.map(|tab| say!(format!("tab-{}", tab.0)));
        screen.show(page, |buffer, area| {
            self.menu.draw(buffer, area, vec![menu::tabs(&names, self.tab, area.width)]);
        })
    }
}

/// A game in a list: who, where, and how it stands.
pub fn cells(game: &Game, my_id: &PlayerId) -> [String; 3] {
    let my_turn = game.position.turn.is_some_and(|role| game.players[role].id == *my_id);
    let standing = if my_turn { say!("your-turn") } else { phrases::standing(game) };
    [phrases::pairing(game), phrases::house_name(&game.house_id, &game.house_name), standing]
}

/// The replay of a finished game, or else its board.
pub fn open(game: &Game) -> Place {
    match game.position.result {
        Some(_) => Place::Finished(game.clone().into()),
        None => Place::Outing(Outing::Watch(game.id.clone())),
    }
}
