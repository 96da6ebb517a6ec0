//! Lists of players: those whom the user follows, a search, the bots and the leaderboards.

use catchme_protocol::{Contact, Player, PlayerId};
use crossterm::event::KeyCode;
use futures_util::future::try_join_all;

use super::actions::{self, REFRESH_INTERVAL, bare_contact};
use crate::failure::Result;
use crate::job::Job;
use crate::phrases;
use crate::server::{Api, User};
use crate::ui::{Destination, Navigation, Ui, UserEvent};
use crate::widgets::frame::{KeyHint, ScreenFrame};
use crate::widgets::input::Input;
use crate::widgets::menu::{Menu, Row, Section};
use crate::widgets::search_box::SearchBox;
use crate::widgets::tabs;

const MAX_SEARCH_CHARS: usize = 32;

#[derive(Clone, PartialEq)]
enum List {
    Following,
    Search,
    OnlineBots,
    Leaderboard,
    BotLeaderboard,
    /// Just these players, such as the two in a game. It is not one of the tabs.
    Given(Vec<PlayerId>),
}

/// Each tab's list, and the key of its name.
const TABS: [(List, &str); 5] = [
    (List::Following, "tab-following"),
    (List::Search, "tab-search"),
    (List::OnlineBots, "tab-bots"),
    (List::Leaderboard, "tab-leaders"),
    (List::BotLeaderboard, "tab-bot-leaders"),
];

pub struct PeopleScreen {
    list: List,
    /// The last search. It is kept while other tabs are shown.
    search: String,
    search_box: SearchBox,
    /// `None` until they have been fetched.
    contacts: Option<Result<Vec<Contact>>>,
    menu: Menu<PlayerId>,
    fetching: Job<Vec<Contact>>,
    following: Job<()>,
}

impl PeopleScreen {
    pub fn with_tabs() -> PeopleScreen {
        PeopleScreen::new(List::Following)
    }

    pub fn of_players(ids: Vec<PlayerId>) -> PeopleScreen {
        PeopleScreen::new(List::Given(ids))
    }

    fn new(list: List) -> PeopleScreen {
        PeopleScreen {
            list,
            search: String::new(),
            search_box: SearchBox::closed(MAX_SEARCH_CHARS),
            contacts: None,
            menu: Menu::default(),
            fetching: Job::default(),
            following: Job::default(),
        }
    }

    pub async fn run(&mut self, ui: &mut Ui) -> Result<Navigation> {
        // Its first tick comes at once.
        let mut refresh = tokio::time::interval(REFRESH_INTERVAL);
        loop {
            self.draw(ui)?;
            tokio::select! {
                _ = refresh.tick(), if !self.fetching.is_running() => self.refresh(ui.me()),
                fetched = self.fetching.result() => match (fetched, &self.contacts) {
                    // A list that is on show stays there through an outage.
                    (Err(_), Some(Ok(_))) => {}
                    (fetched, _) => self.contacts = Some(fetched),
                },
                followed = self.following.result() => match followed {
                    Ok(()) => self.refresh(ui.me()),
                    Err(failure) => ui.notify(failure),
                },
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

    fn refresh(&mut self, me: &User) {
        self.fetching = Job::start(fetch(me.api.clone(), self.list.clone(), self.search.clone()));
    }

    fn switch_to(&mut self, list: List, me: &User) {
        self.list = list;
        self.contacts = None;
        self.menu = Menu::default();
        self.refresh(me);
    }

    fn handle_input(&mut self, input: &Input, me: &User) -> Option<Navigation> {
        if self.search_box.is_open() {
            self.search = self.search_box.handle_input(input)?.trim().to_owned();
            self.switch_to(List::Search, me);
            return None;
        }
        let key = input.key();
        self.menu.move_cursor(key);
        match key {
            _ if input.is_back() => Some(Navigation::Back),
            KeyCode::Char('s' | '/') => {
                self.search_box.open();
                None
            }
            KeyCode::Left | KeyCode::Right => {
                let index = tabs::after_key(key, self.tab_index()?, TABS.len())?;
                let (list, _) = TABS[index].clone();
                self.switch_to(list, me);
                None
            }
            KeyCode::Enter => {
                Some(Navigation::Push(Destination::Profile(self.chosen_contact()?.player.clone())))
            }
            _ => {
                let contact = self.chosen_contact()?.clone();
                actions::handle_key(key, &contact, me, &mut self.following).map(Navigation::Push)
            }
        }
    }

    fn tab_index(&self) -> Option<usize> {
        TABS.iter().position(|(list, _)| *list == self.list)
    }

    fn listed_contacts(&self) -> &[Contact] {
        match &self.contacts {
            Some(Ok(contacts)) => contacts,
            _ => &[],
        }
    }

    fn chosen_contact(&self) -> Option<&Contact> {
        let id = self.menu.chosen()?;
        self.listed_contacts().iter().find(|contact| contact.player.id == id)
    }

    fn draw(&mut self, ui: &mut Ui) -> Result<()> {
        self.menu.set_sections([Section::new(self.rows()).if_empty(self.empty_text())]);
        let mut frame = ScreenFrame {
            title: say!("people-title"),
            keys: self.keys(&ui.me().player.id),
            ..ScreenFrame::default()
        };
        self.search_box.show_in(&mut frame);
        ui.draw(frame, |buffer, area| {
            let mut header = Vec::new();
            if let Some(index) = self.tab_index() {
                header.push(tabs::line(&TABS.map(|(_, key)| say!(key)), index, area.width));
            }
            self.menu.draw(buffer, area, header);
        })
    }

    fn rows(&self) -> Vec<Row<PlayerId>> {
        let is_ranked = matches!(self.list, List::Leaderboard | List::BotLeaderboard);
        let mut rows = Vec::new();
        for (index, contact) in self.listed_contacts().iter().enumerate() {
            let cells = if is_ranked {
                vec![format!("{:>3}.", index + 1), phrases::rated_name(&contact.player)]
            } else {
                phrases::people::contact_row(contact)
            };
            rows.push(Row::new(contact.player.id.clone(), cells));
        }
        rows
    }

    fn empty_text(&self) -> String {
        match (&self.contacts, &self.list) {
            (None, _) => say!("loading"),
            (Some(Err(failure)), _) => failure.to_string(),
            (_, List::Following) => say!("nobody-followed"),
            (_, List::Search) if self.search.is_empty() => say!("how-to-search"),
            (_, List::Search) => say!("nobody-named", name = self.search),
            (_, List::OnlineBots) => say!("no-bots"),
            _ => say!("nobody-rated"),
        }
    }

    fn keys(&self, my_id: &PlayerId) -> Vec<KeyHint> {
        let mut keys = Vec::new();
        if let Some(contact) = self.chosen_contact() {
            keys.extend(actions::keys(contact, my_id));
            keys.push(("Enter", "open"));
        }
        keys.extend([("s", "search"), ("q", "back")]);
        if self.tab_index().is_some() {
            keys.push(("←→", "list"));
        }
        keys.push(("↑↓", "choose"));
        keys
    }
}

async fn fetch(api: Api, list: List, search: String) -> Result<Vec<Contact>> {
    match list {
        List::Following => api.followed_players().await,
        List::Search if search.is_empty() => Ok(Vec::new()),
        List::Search => api.search_players(&search).await,
        List::OnlineBots => api.online_bots().await,
        List::Leaderboard => fetch_leaderboard(&api, &["leaderboard"]).await,
        List::BotLeaderboard => fetch_leaderboard(&api, &["leaderboard", "bots"]).await,
        List::Given(ids) => try_join_all(ids.iter().map(|id| api.contact(id))).await,
    }
}

async fn fetch_leaderboard(api: &Api, route: &[&str]) -> Result<Vec<Contact>> {
    let page = api.list::<Player>(route, &[]).await?;
    Ok(page.items.into_iter().map(bare_contact).collect())
}
