//! The first page: ways to start a game, games to join, resume, watch or replay, and the way to
//! every other page.

use std::time::Duration;

use catchme_protocol::{
    self as protocol, ClientMessage, Game, GameId, Player, PlayerId, ServerMessage,
};
use crossterm::event::KeyCode;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::Screen;
use super::account::Account;
use super::form::{Start, Wish};
use super::history::{self, History};
use super::houses::Houses;
use super::input::Input;
use super::menu::{Menu, Row, Section};
use super::outing::Outing;
use super::page::{Key, Page, hint};
use super::people::People;
use super::places::{Go, Place};
use super::puzzles::{Puzzles, WhichPuzzle};
use super::screen::Event;
use super::tournament::Tournaments;
use crate::args::Who;
use crate::failure::Result;
use crate::job::Job;
use crate::link::News;
use crate::phrases;
use crate::server::Member;

/// The socket does not follow the player's own games from here, so their list is asked for anew.
const REFRESH: Duration = Duration::from_secs(10);
const STARTS: [(char, Start); 4] =
    [('h', Start::Host), ('c', Start::Computer), ('p', Start::Pair), ('o', Start::Local)];
const PAGES: [Key; 8] = [
    ("i", "inbox"),
    ("t", "tournaments"),
    ("z", "puzzles"),
    ("f", "people"),
    ("v", "history"),
    ("b", "houses"),
    ("a", "account"),
    ("r", "rules"),
];

/// Something to open, by its id.
#[derive(Clone, PartialEq)]
enum Entry {
    Start(Start),
    Lobby(GameId),
    Game(GameId),
}

pub struct Lobby {
    who: Who,
    menu: Menu<Entry>,
    lobbies: Vec<protocol::Lobby>,
    live: Vec<Game>,
    unfinished: Vec<Game>,
    finished: Vec<Game>,
}

impl Lobby {
    pub fn place(who: &Who) -> Place {
        let (menu, lobbies, live, unfinished, finished) = Default::default();
        Place::Lobby(Lobby { who: who.clone(), menu, lobbies, live, unfinished, finished }.into())
    }

    pub(super) async fn visit(&mut self, screen: &mut Screen) -> Result<Go> {
        screen.notice = screen.session().me.notice.take().or(screen.notice.take());
        // They may be out of date, or even another player's.
        (self.menu, self.unfinished, self.finished) = Default::default();
        screen.session().link.send(ClientMessage::WatchLobbies);
        let go = self.choose(screen).await;
        screen.session().link.send(ClientMessage::UnwatchLobbies);
        go
    }

    async fn choose(&mut self, screen: &mut Screen) -> Result<Go> {
        let (mut refresh, mut own) = (tokio::time::interval(REFRESH), Job::default());
        let mut inbox = screen.session().inbox.clone();
        loop {
            if inbox != screen.session().inbox {
                inbox.clone_from(&screen.session().inbox);
                refresh.reset_immediately();
            }
            self.show(screen)?;
            tokio::select! {
                _ = refresh.tick(), if !own.is_running() => own = Job::start(fetch_own(screen.me().clone())),
                fetched = own.done() => if let Ok(fetched) = fetched {
                    (screen.session().me.player, self.unfinished, self.finished) = fetched;
                },
                event = screen.next() => match event? {
                    Event::News(News::Up) => screen.session().link.send(ClientMessage::WatchLobbies),
                    Event::News(News::Message(ServerMessage::Lobbies { lobbies, live })) => (self.lobbies, self.live) = (lobbies, live),
                    Event::News(news) => screen.overhear(news),
                    Event::Go(place) => return Ok(Go::To(place)),
                    Event::Input(Input::Key(KeyCode::Char('q'))) => return Ok(Go::Back),
                    Event::Input(input) => if let Some(place) = self.take(input.key(), screen.me()) {
                        return Ok(Go::To(place));
                    },
                },
            }
        }
    }

    fn take(&mut self, key: KeyCode, me: &Member) -> Option<Place> {
        self.menu.steer(key);
        let entry = match key {
            KeyCode::Enter => self.menu.chosen()?,
            KeyCode::Char('t') => return Some(Tournaments::place()),
            KeyCode::Char('z') => {
                return Some(Puzzles::place(WhichPuzzle::Next(None), Default::default()));
            }
            KeyCode::Char('f') => return Some(People::place()),
            KeyCode::Char('v') => return Some(History::place(me, &me.player)),
            KeyCode::Char('b') => return Some(Houses::place(me)),
            KeyCode::Char('a') => return Some(Account::place(&self.who)),
            KeyCode::Char('r') => return Some(Place::Rules),
            KeyCode::Char(c) => Entry::Start(STARTS.into_iter().find(|start| start.0 == c)?.1),
            _ => return None,
        };
        Some(match entry {
            Entry::Start(start) => Wish::place(start, None),
            Entry::Lobby(id) => Place::Outing(Outing::Join(id)),
            Entry::Game(id) => {
                let mut games = self.finished.iter().chain(&self.unfinished).chain(&self.live);
                history::open(games.find(|game| game.id == id)?)
            }
        })
    }

    fn show(&mut self, screen: &mut Screen) -> Result<()> {
        let me = screen.me();
        self.menu.fill(self.sections(&me.player.id));
        let page = Page {
            title: say!("game-title"),
            corner: format!("{} · {}", phrases::player(&me.player), me.api.address),
            keys: vec![("↑↓", "choose"), ("Enter", "open"), ("q", "exit")],
            more_keys: PAGES[1..].into(),
            at_leisure: true,
            ..Page::default()
        };
        screen.show(page, |buffer, area| {
            let mut head = vec![Line::default()];
            for [key, does] in PAGES.iter().map(hint) {
                let hint = [key, does.not_dim()];
                let line = head.last_mut().expect("a line");
                match line.width() + hint[0].width() + hint[1].width() > usize::from(area.width) + 2
                {
                    true => head.push(Line::from_iter(hint)),
                    false => line.extend(hint),
                }
            }
            self.menu.draw(buffer, area, head);
        })
    }

    fn sections(&self, my_id: &PlayerId) -> [Section<Entry>; 5] {
        let start = |(key, start): (char, Start)| {
            let about = say!(format!("start-{}-about", start.name()));
            let name = format!("{key}  {}", say!(format!("start-{}", start.name())));
            Row::new(Entry::Start(start), [name, about])
        };
        let lobby = |open: &protocol::Lobby| {
            let ([house, terms], host) = (phrases::offer(open, my_id), &open.host);
            let host = if host.id == *my_id { say!("you") } else { phrases::player(host) };
            Row::new(Entry::Lobby(open.id.clone()), [host, house, terms])
        };
        let game =
            |game: &Game| Row::new(Entry::Game(game.id.clone()), history::cells(game, my_id));
        // The public lists can be a second behind the player's own.
        let untaken =
            |open: &&protocol::Lobby| self.unfinished.iter().all(|game| game.id != open.id);
        let others = |game: &&Game| game.players.find(|player| player.id == *my_id).is_none();
        let heading = |name| Some(say!(format!("section-{name}")));
        [
            Section::new(heading("play"), STARTS.map(start)),
            Section::new(heading("unfinished"), self.unfinished.iter().map(game)),
            Section::new(heading("open"), self.lobbies.iter().filter(untaken).map(lobby))
                .or(say!("no-lobbies")),
            Section::new(heading("live"), self.live.iter().filter(others).map(game)),
            Section::new(heading("finished"), self.finished.iter().map(game)),
        ]
    }
}

/// The player with their latest rating, their unfinished games, and their last finished ones.
async fn fetch_own(me: Member) -> Result<(Player, Vec<Game>, Vec<Game>)> {
    let games = async |status, limit| {
        let filters =
            [("player", Some(&*me.player.id)), ("status", Some(status)), ("limit", Some(limit))];
        me.api.list::<Game>(&["games"], &filters).await.map(|page| page.items)
    };
    let (player, mut unfinished, finished) =
        tokio::try_join!(me.api.get(&["me"]), games("live", "20"), games("finished", "5"))?;
    unfinished.retain(|game| finished.iter().all(|ended| ended.id != game.id));
    Ok((player, unfinished, finished))
}
