//! Other players: those whom the user follows, a search, the bots and the leaderboards.

mod profile;

use std::time::Duration;

use catchme_protocol::{Contact, Game, Player, PlayerId, PlayerKind, Role};
use crossterm::event::KeyCode;
pub use profile::Profile;

use super::Screen;
use super::form::{Start, Wish};
use super::input::{self, Input};
use super::menu::{self, Menu, Row, Section};
use super::outing::Outing;
use super::page::{Key, Page};
use super::places::{Go, Place};
use super::screen::Event;
use crate::failure::Result;
use crate::job::Job;
use crate::phrases;
use crate::server::Api;

/// Nothing announces that somebody has come or gone.
const REFRESH: Duration = Duration::from_secs(5);
const NAME_CHARS: usize = 32;

#[derive(Clone, Copy, Default, PartialEq)]
enum List {
    #[default]
    Following,
    Search,
    Bots,
    Leaders,
    BotLeaders,
    /// The players of one game. It is not a tab.
    Seated,
}

const TABS: [List; 5] =
    [List::Following, List::Search, List::Bots, List::Leaders, List::BotLeaders];

#[derive(Default)]
pub struct People {
    list: List,
    searched: String,
    seated: Vec<PlayerId>,
    typing: Option<String>,
    /// `None` until they have been fetched.
    contacts: Option<Result<Vec<Contact>>>,
    menu: Menu<PlayerId>,
    fetch: Job<Vec<Contact>>,
    change: Job<()>,
}

impl People {
    pub fn place() -> Place {
        Place::People(Box::default())
    }

    /// The way to those in `game` who are neither the user nor the computer, if there are any.
    pub fn of(game: &Game, my_id: &PlayerId) -> Option<Place> {
        match others(game, my_id)[..] {
            [] => None,
            [one] => Some(Profile::place(one)),
            ref both => {
                let seated = both.iter().map(|player| player.id.clone()).collect();
                Some(Place::People(
                    People { list: List::Seated, seated, ..People::default() }.into(),
                ))
            }
        }
    }

    pub(super) async fn visit(&mut self, screen: &mut Screen) -> Result<Go> {
        let mut refresh = tokio::time::interval(REFRESH);
        loop {
            self.show(screen)?;
            tokio::select! {
                _ = refresh.tick(), if !self.fetch.is_running() => self.refresh(&screen.me().api),
                fetched = self.fetch.done() => {
                    // A list that has been fetched outlasts an outage.
                    if fetched.is_ok() || !matches!(self.contacts, Some(Ok(_))) {
                        self.contacts = Some(fetched);
                    }
                }
                changed = self.change.done() => match changed {
                    Ok(()) => self.refresh(&screen.me().api),
                    Err(failure) => screen.say(failure),
                },
                event = screen.next() => match event? {
                    Event::Input(input) => if let Some(go) = self.take(&input, screen) {
                        return Ok(go);
                    },
                    Event::News(news) => screen.overhear(news),
                    Event::Go(place) => return Ok(Go::To(place)),
                },
            }
        }
    }

    fn refresh(&mut self, api: &Api) {
        let (api, list) = (api.clone(), self.list);
        let (text, seated) = (self.searched.clone(), self.seated.clone());
        self.fetch = Job::start(async move {
            let ranked = async |route| {
                let players = api.list::<Player>(route, &[]).await?.items;
                Ok(players.into_iter().map(bare_contact).collect())
            };
            match list {
                List::Following => api.following().await,
                List::Search if text.is_empty() => Ok(Vec::new()),
                List::Search => api.search(&text).await,
                List::Bots => api.bots().await,
                List::Leaders => ranked(&["leaderboard"]).await,
                List::BotLeaders => ranked(&["leaderboard", "bots"]).await,
                List::Seated => {
                    futures_util::future::try_join_all(seated.iter().map(|id| api.contact(id)))
                        .await
                }
            }
        });
    }

    fn open(&mut self, list: List, api: &Api) {
        (self.list, self.contacts, self.menu) = (list, None, Menu::default());
        self.refresh(api);
    }

    fn take(&mut self, input: &Input, screen: &mut Screen) -> Option<Go> {
        let (key, me) = (input.key(), screen.me());
        if let Some(mut text) = self.typing.take() {
            match key {
                KeyCode::Esc => {}
                KeyCode::Enter => {
                    self.searched = text.trim().to_owned();
                    self.open(List::Search, &me.api);
                }
                _ => {
                    input::edit(&mut text, input, NAME_CHARS);
                    self.typing = Some(text);
                }
            }
            return None;
        }
        self.menu.steer(key);
        match key {
            _ if input.is_back() => return Some(Go::Back),
            KeyCode::Char('s' | '/') => self.typing = Some(String::new()),
            KeyCode::Left | KeyCode::Right => {
                self.open(TABS[menu::turn(key, self.tab()?, TABS.len())?], &me.api);
            }
            KeyCode::Enter => return Some(Go::To(Profile::place(&self.chosen()?.player))),
            _ => {
                let contact = self.chosen()?.clone();
                return act(key, &contact, screen, &mut self.change).map(Go::To);
            }
        }
        None
    }

    fn tab(&self) -> Option<usize> {
        TABS.iter().position(|&list| list == self.list)
    }

    fn listed(&self) -> &[Contact] {
        self.contacts.as_ref().and_then(|found| found.as_deref().ok()).unwrap_or_default()
    }

    fn chosen(&self) -> Option<&Contact> {
        let id = self.menu.chosen()?;
        self.listed().iter().find(|contact| contact.player.id == id)
    }

    fn show(&mut self, screen: &mut Screen) -> Result<()> {
        let ranked = matches!(self.list, List::Leaders | List::BotLeaders);
        let row = |(index, contact): (usize, &Contact)| {
            let cells = match ranked {
                true => vec![format!("{:>3}.", index + 1), phrases::player(&contact.player)],
                false => phrases::people::contact(contact).into(),
            };
            Row::new(contact.player.id.clone(), cells)
        };
        let emptiness = match (&self.contacts, self.list) {
            (None, _) => say!("loading"),
            (Some(Err(failure)), _) => failure.to_string(),
            (_, List::Following) => say!("nobody-followed"),
            (_, List::Search) if self.searched.is_empty() => say!("how-to-search"),
            (_, List::Search) => say!("nobody-named", name = self.searched),
            (_, List::Bots) => say!("no-bots"),
            _ => say!("nobody-rated"),
        };
        self.menu
            .fill([Section::new(None, self.listed().iter().enumerate().map(row)).or(emptiness)]);

        let mut page = Page { title: say!("people-title"), ..Page::default() };
        if let Some(text) = &self.typing {
            page.prompt = format!("{} {text}_", say!("search-prompt")).into();
            (page.keys, page.typing) = (vec![("Enter", "search"), ("Esc", "cancel")], true);
        } else {
            if let Some(contact) = self.chosen() {
                page.keys = keys(contact, &screen.me().player.id);
                page.keys.push(("Enter", "open"));
            }
            page.keys.extend([("s", "search"), ("q", "back")]);
            page.keys.extend(self.tab().map(|_| ("←→", "list")));
            page.keys.push(("↑↓", "choose"));
        }
        let names = ["following", "search", "bots", "leaders", "bot-leaders"];
        let names = names.map(|name| say!(format!("tab-{name}")));
        screen.show(page, |buffer, area| {
            let tabs = self.tab().map(|tab| menu::tabs(&names, tab, area.width));
            self.menu.draw(buffer, area, Vec::from_iter(tabs));
        })
    }
}

/// Those in `game` who can be followed and challenged.
pub fn others<'a>(game: &'a Game, my_id: &PlayerId) -> Vec<&'a Player> {
    let players = Role::BOTH.into_iter().map(|role| &game.players[role]);
    players.filter(|player| is_other(player, my_id)).collect()
}

fn is_other(player: &Player, my_id: &PlayerId) -> bool {
    let kinds = [PlayerKind::Guest, PlayerKind::Account, PlayerKind::Bot];
    kinds.contains(&player.kind) && ![my_id.as_str(), ""].contains(&&*player.id)
}

/// What can be done about a player. Following has two keys, so that a double press undoes nothing.
fn keys(contact: &Contact, my_id: &PlayerId) -> Vec<Key> {
    if !is_other(&contact.player, my_id) {
        return Vec::new();
    }
    let mut keys = vec![("c", "challenge")];
    keys.extend(contact.game_id.as_ref().map(|_| ("w", "watch")));
    keys.push(if contact.followed { ("u", "unfollow") } else { ("f", "follow") });
    keys
}

/// Does what one of those keys says. `change` is started if there is something to store.
fn act(
    key: KeyCode,
    contact: &Contact,
    screen: &mut Screen,
    change: &mut Job<()>,
) -> Option<Place> {
    let (KeyCode::Char(letter), me) = (key, screen.me()) else { return None };
    keys(contact, &me.player.id).iter().find(|key| key.0.chars().eq([letter]))?;
    let (api, id) = (me.api.clone(), contact.player.id.clone());
    match letter {
        'c' => return Some(Wish::place(Start::Challenge(id), None)),
        'w' => return contact.game_id.clone().map(|id| Place::Outing(Outing::Watch(id))),
        _ if change.is_running() => {}
        _ => *change = Job::start(async move { api.follow(&id, letter == 'f').await }),
    }
    None
}

/// A player of whom nothing more is known yet.
fn bare_contact(player: Player) -> Contact {
    Contact {
        player,
        online: false,
        playing: false,
        game_id: None,
        followed: false,
        challengeable: false,
    }
}
