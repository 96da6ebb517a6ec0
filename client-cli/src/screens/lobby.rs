//! The first screen: ways to start a game, games to join, resume, watch or replay, and the keys to
//! every other screen.

use std::time::Duration;

use catchme_protocol::{
    ClientMessage, Game, GameId, HouseSize, Lobby, Player, PlayerId, QuickPair, Search,
    ServerMessage,
};
use crossterm::event::KeyCode;

use crate::args::GlobalArgs;
use crate::connection::ConnectionEvent;
use crate::failure::Result;
use crate::job::Job;
use crate::phrases;
use crate::server::{PuzzleFilter, User, WhichPuzzle};
use crate::ui::{Destination, Event, GameRequest, Navigation, NewGameKind, Ui};
use crate::widgets::frame::{KeyHint, OpensNewGames, ScreenFrame, hint_lines};
use crate::widgets::menu::{Menu, Row, Section};

/// The socket does not watch the user's own games from here, so their list is fetched this often.
const REFRESH_INTERVAL: Duration = Duration::from_secs(10);
const NEW_GAME_KEYS: [(char, NewGameKind); 4] = [
    ('h', NewGameKind::Host),
    ('c', NewGameKind::Computer),
    ('p', NewGameKind::QuickPair),
    ('o', NewGameKind::Local),
];
const SCREEN_KEYS: [KeyHint; 7] = [
    ("t", "tournaments"),
    ("z", "puzzles"),
    ("f", "people"),
    ("v", "history"),
    ("b", "houses"),
    ("a", "account"),
    ("r", "rules"),
];

#[derive(Clone, PartialEq)]
enum Entry {
    NewGame(NewGameKind),
    Lobby(GameId),
    /// Somebody who waits in quick pairing, by the number of their search.
    Search(u32),
    Game(GameId),
}

#[derive(Default)]
struct OwnGames {
    unfinished: Vec<Game>,
    /// Only the last few.
    finished: Vec<Game>,
}

pub struct LobbyScreen {
    global: GlobalArgs,
    menu: Menu<Entry>,
    open_lobbies: Vec<Lobby>,
    searches: Vec<Search>,
    live_games: Vec<Game>,
    own_games: OwnGames,
}

impl LobbyScreen {
    pub fn new(global: GlobalArgs) -> LobbyScreen {
        LobbyScreen {
            global,
            menu: Menu::default(),
            open_lobbies: Vec::new(),
            searches: Vec::new(),
            live_games: Vec::new(),
            own_games: OwnGames::default(),
        }
    }

    pub async fn run(&mut self, ui: &mut Ui) -> Result<Navigation> {
        if let Some(notice) = ui.online().me.notice.take() {
            ui.notify(notice);
        }
        // Since this screen was last shown, the user may have played, or signed in as somebody else.
        self.own_games = OwnGames::default();
        self.menu = Menu::default();

        ui.connection().send(ClientMessage::WatchLobbies);
        let navigation = self.handle_events(ui).await;
        ui.connection().send(ClientMessage::UnwatchLobbies);
        navigation
    }

    async fn handle_events(&mut self, ui: &mut Ui) -> Result<Navigation> {
        let mut refresh = tokio::time::interval(REFRESH_INTERVAL);
        let mut fetching = Job::default();
        let mut last_inbox = ui.online().inbox.clone();
        loop {
            // A change in the inbox usually means that one of the user's games has changed too.
            if last_inbox != ui.online().inbox {
                last_inbox.clone_from(&ui.online().inbox);
                refresh.reset_immediately();
            }
            self.draw(ui)?;
            tokio::select! {
                _ = refresh.tick(), if !fetching.is_running() => {
                    fetching = Job::start(fetch_player_and_games(ui.me().clone()));
                }
                fetched = fetching.result() => {
                    if let Ok((player, games)) = fetched {
                        ui.online().me.player = player;
                        self.own_games = games;
                    }
                }
                event = ui.next_event() => match event? {
                    Event::Input(input) => {
                        if let Some(navigation) = self.handle_key(input.key(), ui.me()) {
                            return Ok(navigation);
                        }
                    }
                    Event::Connection(event) => self.handle_connection_event(event, ui),
                    Event::GoTo(destination) => return Ok(Navigation::Push(destination)),
                },
            }
        }
    }

    fn handle_connection_event(&mut self, event: ConnectionEvent, ui: &mut Ui) {
        match event {
            ConnectionEvent::Connected => ui.connection().send(ClientMessage::WatchLobbies),
            ConnectionEvent::Message(ServerMessage::Lobbies { lobbies, searches, live }) => {
                self.searches = searches;
                self.open_lobbies = lobbies;
                self.live_games = live;
            }
            event => ui.handle_unwanted(event),
        }
    }

    /// Only `q` goes back, and not Esc, because going back from here ends the program.
    fn handle_key(&mut self, key: KeyCode, me: &User) -> Option<Navigation> {
        self.menu.move_cursor(key);
        let destination = match key {
            KeyCode::Char('q') => return Some(Navigation::Back),
            KeyCode::Enter => self.chosen_destination(&me.player)?,
            KeyCode::Char('t') => Destination::TournamentList,
            KeyCode::Char('z') => {
                Destination::Puzzles(WhichPuzzle::Next { leaving: None }, PuzzleFilter::default())
            }
            KeyCode::Char('f') => Destination::People,
            KeyCode::Char('v') => Destination::History(me.player.clone()),
            KeyCode::Char('b') => Destination::Houses,
            KeyCode::Char('a') => Destination::Account(self.global.clone()),
            KeyCode::Char('r') => Destination::Rules,
            KeyCode::Char(pressed) => {
                let (_, kind) = NEW_GAME_KEYS.into_iter().find(|&(letter, _)| letter == pressed)?;
                Destination::NewGame(kind, None)
            }
            _ => return None,
        };
        Some(Navigation::Push(destination))
    }

    fn chosen_destination(&self, me: &Player) -> Option<Destination> {
        match self.menu.chosen()? {
            Entry::NewGame(kind) => Some(Destination::NewGame(kind, None)),
            Entry::Lobby(id) => Some(Destination::OnlineGame(GameRequest::Join(id))),
            Entry::Search(number) => {
                let search = self.searches.iter().find(|search| search.number == number)?;
                Some(Destination::OnlineGame(GameRequest::QuickPair(answer_to(search, me))))
            }
            Entry::Game(id) => {
                let OwnGames { unfinished, finished } = &self.own_games;
                let mut games = finished.iter().chain(unfinished).chain(&self.live_games);
                games.find(|game| game.id == id).map(Destination::replay_or_board)
            }
        }
    }

    fn draw(&mut self, ui: &mut Ui) -> Result<()> {
        let me = ui.me();
        self.menu.set_sections(self.sections(&me.player.id));
        let frame = ScreenFrame {
            title: say!("game-title"),
            corner: format!("{} · {}", phrases::rated_name(&me.player), me.api.address),
            keys: vec![("↑↓", "choose"), ("Enter", "open"), ("q", "exit")],
            more_keys: SCREEN_KEYS.into(),
            opens_new_games: OpensNewGames::IfAttended,
            ..ScreenFrame::default()
        };
        ui.draw(frame, |buffer, area| {
            let keys = [&[("i", "inbox")], &SCREEN_KEYS[..]].concat();
            self.menu.draw(buffer, area, hint_lines(&keys, area.width));
        })
    }

    fn sections(&self, my_id: &PlayerId) -> [Section<Entry>; 5] {
        let OwnGames { unfinished, finished } = &self.own_games;
        let game_row =
            |game: &Game| Row::new(Entry::Game(game.id.clone()), phrases::game_row(game, my_id));
        // The public list can be a second late, and still have a lobby that is now the user's game.
        let is_open = |lobby: &&Lobby| unfinished.iter().all(|game| game.id != lobby.id);
        let lobbies = self.open_lobbies.iter().filter(is_open).map(|lobby| lobby_row(lobby, my_id));
        let searches = self.searches.iter().filter(|search| !search.own).map(search_row);
        let is_somebody_elses =
            |game: &&Game| game.players.find(|player| player.id == *my_id).is_none();
        let live = self.live_games.iter().filter(is_somebody_elses).map(game_row);
        [
            Section::new(NEW_GAME_KEYS.map(new_game_row)).heading(say!("section-play")),
            Section::new(unfinished.iter().map(game_row)).heading(say!("section-unfinished")),
            Section::new(searches.chain(lobbies))
                .heading(say!("section-open"))
                .if_empty(say!("no-lobbies")),
            Section::new(live).heading(say!("section-live")),
            Section::new(finished.iter().map(game_row)).heading(say!("section-finished")),
        ]
    }
}

fn new_game_row((letter, kind): (char, NewGameKind)) -> Row<Entry> {
    let name = format!("{letter}  {}", say!(kind.title_key()));
    let description = say!(format!("{}-about", kind.title_key()));
    Row::new(Entry::NewGame(kind), [name, description])
}

fn lobby_row(lobby: &Lobby, my_id: &PlayerId) -> Row<Entry> {
    let host = if lobby.host.id == *my_id { say!("you") } else { phrases::rated_name(&lobby.host) };
    let cells = [host, phrases::lobby_house(lobby), phrases::lobby_terms(lobby, my_id)];
    Row::new(Entry::Lobby(lobby.id.clone()), cells)
}

fn search_row(search: &Search) -> Row<Entry> {
    let name = search.player.as_ref().map_or_else(|| say!("somebody"), phrases::rated_name);
    let kind = match (search.rated, search.flexible) {
        (true, true) => say!("kind-rated-if-possible"),
        (true, false) => say!("kind-rated"),
        (false, _) => say!("kind-duel"),
    };
    let mut terms = vec![phrases::time_control(search.clock), kind];
    if search.head_start {
        terms.push(say!("head-start"));
    }
    let cells = [name, phrases::fresh_house(HouseSize::Medium), terms.join(" · ")];
    Row::new(Entry::Search(search.number), cells)
}

/// The request that pairs `me` with a listed search. If that insists on a rated duel, a guest is refused
/// with the reason.
fn answer_to(search: &Search, me: &Player) -> QuickPair {
    QuickPair {
        clock: search.clock,
        rated: search.rated && (me.rating.is_some() || !search.flexible),
        head_start: search.head_start,
        flexible: true,
        search: Some(search.number),
        resume: false,
    }
}

/// The player is fetched again for their latest rating.
async fn fetch_player_and_games(me: User) -> Result<(Player, OwnGames)> {
    let fetch_games = async |status, limit| {
        let player = me.player.id.as_str();
        let filters = [("player", Some(player)), ("status", Some(status)), ("limit", Some(limit))];
        me.api.list::<Game>(&["games"], &filters).await.map(|page| page.items)
    };
    let (player, mut unfinished, finished) = tokio::try_join!(
        me.api.get(&["me"]),
        fetch_games("live", "20"),
        fetch_games("finished", "5")
    )?;
    // A game that ends between the two requests is in both lists.
    unfinished.retain(|game| finished.iter().all(|ended| ended.id != game.id));
    Ok((player, OwnGames { unfinished, finished }))
}
