//! The full-screen pages, and the loop that goes from one to the next.
//!
//! A screen's `run` draws it and handles events until the user leaves, and then returns a
//! [`Navigation`]. No screen imports another. To add one, give it a variant in [`Destination`] and
//! in [`Screen`], and follow the compiler.

mod account;
mod challenge;
mod history;
mod houses;
mod inbox;
mod lobby;
mod new_game;
mod people;
mod play;
mod puzzles;
mod replay;
mod rules;
mod tournament;
mod tournament_list;

use catchme_protocol::Lobby;

use self::account::AccountScreen;
use self::history::HistoryScreen;
use self::houses::HousesScreen;
use self::inbox::InboxScreen;
use self::lobby::LobbyScreen;
use self::new_game::NewGameScreen;
use self::people::{PeopleScreen, ProfileScreen};
use self::puzzles::PuzzlesScreen;
use self::replay::ReplayScreen;
pub use self::rules::rules_text;
use self::tournament::TournamentScreen;
use self::tournament_list::TournamentListScreen;
use crate::failure::Result;
use crate::offline_server::OfflineServer;
use crate::server::User;
use crate::ui::{Destination, GameRequest, Loaded, Navigation, Ui};

/// An open screen, with its state.
enum Screen {
    Lobby(Box<LobbyScreen>),
    Account(Box<AccountScreen>),
    Inbox(InboxScreen),
    Challenge(Box<Lobby>),
    People(Box<PeopleScreen>),
    Profile(Box<ProfileScreen>),
    History(Box<HistoryScreen>),
    Houses(Box<HousesScreen>),
    TournamentList(TournamentListScreen),
    Tournament(Box<TournamentScreen>),
    Rules,
    Puzzles(Box<PuzzlesScreen>),
    NewGame(NewGameScreen),
    OnlineGame(GameRequest),
    OfflineGame(Box<OfflineServer>),
    Replay(Box<ReplayScreen>),
}

impl Screen {
    /// Some screens have to fetch something first, and the user may leave while they do.
    async fn open(destination: Destination, ui: &mut Ui) -> Result<Loaded<Screen>> {
        let screen = match destination {
            Destination::Lobby(global) => Screen::Lobby(LobbyScreen::new(global).into()),
            Destination::Account(global) => Screen::Account(AccountScreen::new(global).into()),
            Destination::Inbox => Screen::Inbox(InboxScreen::default()),
            Destination::Challenge(lobby) => Screen::Challenge(lobby),
            Destination::People => Screen::People(PeopleScreen::with_tabs().into()),
            Destination::Players(ids) => Screen::People(PeopleScreen::of_players(ids).into()),
            Destination::Profile(player) => Screen::Profile(ProfileScreen::new(player).into()),
            Destination::History(player) => {
                Screen::History(HistoryScreen::new(ui.me(), player).into())
            }
            Destination::Houses => Screen::Houses(HousesScreen::new(ui.me()).into()),
            Destination::TournamentList => Screen::TournamentList(TournamentListScreen::default()),
            Destination::Tournament { id, asks_for_name } => {
                Screen::Tournament(TournamentScreen::new(id, asks_for_name).into())
            }
            Destination::Rules => Screen::Rules,
            Destination::OnlineGame(request) => Screen::OnlineGame(request),
            Destination::OfflineGame(server) => Screen::OfflineGame(server),
            Destination::Replay { game, annotations, analyst, notice } => {
                Screen::Replay(ReplayScreen::new(*game, *annotations, analyst, notice).into())
            }
            Destination::StoredReplay { game_id, house_id } => {
                let fetch = ReplayScreen::fetch(ui.me().api.clone(), game_id, house_id);
                return ui.load(async { Ok(Screen::Replay(fetch.await?.into())) }).await;
            }
            Destination::Puzzles(first, filter) => {
                let fetch = PuzzlesScreen::fetch(ui.me().api.clone(), first, filter);
                return ui.load(async { Ok(Screen::Puzzles(fetch.await?.into())) }).await;
            }
            Destination::NewGame(kind, house) => {
                let fetch = NewGameScreen::fetch(ui.me().clone(), kind, house);
                return ui.load(async { Ok(Screen::NewGame(fetch.await?)) }).await;
            }
        };
        Ok(Loaded::Done(screen))
    }

    async fn run(&mut self, ui: &mut Ui) -> Result<Navigation> {
        match self {
            Screen::Lobby(screen) => screen.run(ui).await,
            Screen::Account(screen) => screen.run(ui).await,
            Screen::Inbox(screen) => screen.run(ui).await,
            Screen::Challenge(lobby) => challenge::run(ui, lobby).await,
            Screen::People(screen) => screen.run(ui).await,
            Screen::Profile(screen) => screen.run(ui).await,
            Screen::History(screen) => screen.run(ui).await,
            Screen::Houses(screen) => screen.run(ui).await,
            Screen::TournamentList(screen) => screen.run(ui).await,
            Screen::Tournament(screen) => screen.run(ui).await,
            Screen::Rules => rules::run(ui).await,
            Screen::Puzzles(screen) => screen.run(ui).await,
            Screen::NewGame(screen) => screen.run(ui).await,
            Screen::OnlineGame(request) => play::run_online(ui, request).await,
            Screen::OfflineGame(server) => {
                play::run_offline(ui, OfflineServer::clone(server)).await
            }
            Screen::Replay(screen) => screen.run(ui).await,
        }
    }
}

/// Takes over the terminal, and shows `first` and all that it leads to, until the user leaves the
/// last screen. Without a `user`, it is offline.
///
/// Returns any notice that was left with no screen to show it, such as a game's link.
pub async fn show(user: Option<User>, first: Destination) -> Result<Option<String>> {
    let mut ui = Ui::open(user)?;
    let mut stack = Vec::new();
    let mut destination = Some(first);
    let mut last_failure = None;
    while destination.is_some() || !stack.is_empty() {
        if let Some(session) = &mut ui.session {
            session.connection.begin_screen();
        }
        match show_one(&mut ui, &mut stack, destination.take()).await {
            Ok(next) => destination = next,
            Err(failure) if stack.is_empty() => last_failure = Some(failure),
            // The screen is closed, and the one under it says why.
            Err(failure) => ui.notify(failure),
        }
        if let Some(session) = &mut ui.session {
            session.set_game_on_screen(None);
        }
    }
    if let Some(session) = ui.session.take() {
        session.connection.close().await;
    }
    match last_failure {
        Some(failure) => Err(failure),
        None => Ok(ui.notice.take()),
    }
}

/// Runs the screen for `destination` or, without one, the screen on top of the `stack`. Returns where
/// it leads, or `None` to go back.
async fn show_one(
    ui: &mut Ui,
    stack: &mut Vec<Screen>,
    destination: Option<Destination>,
) -> Result<Option<Destination>> {
    if let Some(destination) = destination {
        ui.notice = None;
        if !unwind_to(stack, &destination) {
            match Screen::open(destination, ui).await? {
                Loaded::Done(screen) => stack.push(screen),
                Loaded::Left(elsewhere) => return Ok(elsewhere),
            }
        }
    }
    let Some(mut screen) = stack.pop() else { return Ok(None) };
    match screen.run(ui).await? {
        Navigation::Back => Ok(None),
        Navigation::Replace(next) => Ok(Some(next)),
        Navigation::Push(next) => {
            // Going through one's games with `g` should not pile them up.
            let is_game_to_game =
                matches!((&screen, &next), (Screen::OnlineGame(_), Destination::OnlineGame(_)));
            if !is_game_to_game {
                stack.push(screen);
            }
            Ok(Some(next))
        }
    }
}

/// The stack holds the inbox, and each tournament, only once. Going to one again closes whatever was
/// opened from it. Returns whether the screen for `destination` is now on top.
fn unwind_to(stack: &mut Vec<Screen>, destination: &Destination) -> bool {
    for (index, screen) in stack.iter().enumerate() {
        match (screen, destination) {
            // The inbox is opened afresh, with the cursor on whatever is now the most pressing.
            (Screen::Inbox(_), Destination::Inbox) => {
                stack.truncate(index);
                return false;
            }
            // A tournament is kept, so that its table stays at the page that was being read.
            (Screen::Tournament(screen), Destination::Tournament { id, .. })
                if screen.id() == id =>
            {
                stack.truncate(index + 1);
                return true;
            }
            _ => {}
        }
    }
    false
}
