//! What goes on under every online screen: the user's socket, their inbox, and games that begin
//! while they are looking at something else.

mod attention;
mod inbox_news;
mod search;

use std::time::Duration;

use catchme_protocol::{
    ClientMessage, Entrant, Game, GameId, Inbox, InboxGame, InboxItem, ServerMessage, TournamentId,
};
use tokio::time::Instant;

use self::attention::Attention;
use self::inbox_news::InboxNews;
use self::search::BackgroundSearch;
pub use self::search::paired_game;
use crate::connection::{Connection, ConnectionEvent, Incoming, Requester};
use crate::failure::{Failure, Result};
use crate::server::User;
use crate::{phrases, tournament_entry};

/// The wait before asking again, when the server refuses to send the inbox.
const INBOX_RETRY: Duration = Duration::from_secs(3);

pub struct OnlineSession {
    pub me: User,
    pub connection: Connection,
    /// `None` until the server has sent it.
    pub inbox: Option<Inbox>,
    /// Whether the present socket has had `your_games`, which is the server's first message.
    is_greeted: bool,
    /// The only game that the socket should watch. Watching a game makes its player present there.
    game_on_screen: Option<GameId>,
    /// The game that was on screen before. Messages about it may still be on their way.
    game_last_left: Option<GameId>,
    /// The latest game that the server has said is ready, timed or not.
    game_last_ready: Option<GameId>,
    urgent_game: Option<UrgentGame>,
    /// The last tournament whose table or game was shown. A new socket asks for the user's part in it.
    last_tournament: Option<TournamentId>,
    /// Quick pairing that goes on under another screen.
    pub search: BackgroundSearch,
    /// Shown until the next key.
    inbox_news: Option<InboxNews>,
    should_ring_bell: bool,
    attention: Attention,
    retry_inbox_at: Option<Instant>,
    /// Why the connection is gone for good. It is kept so that every open screen fails with it in turn.
    fatal_failure: Option<Failure>,
}

/// A game that has begun off screen and cannot wait, because it is timed or a tournament's.
struct UrgentGame {
    id: GameId,
    /// True until a screen has had the chance to open it.
    is_new: bool,
}

impl OnlineSession {
    pub fn open(me: User) -> OnlineSession {
        OnlineSession {
            connection: me.api.open_connection(),
            me,
            inbox: None,
            is_greeted: false,
            game_on_screen: None,
            game_last_left: None,
            game_last_ready: None,
            urgent_game: None,
            last_tournament: None,
            search: BackgroundSearch::default(),
            inbox_news: None,
            should_ring_bell: false,
            attention: Attention::new(Instant::now()),
            retry_inbox_at: None,
            fatal_failure: None,
        }
    }

    /// Changes to a new socket. The server calls off whatever the old one was waiting for.
    pub async fn reconnect(&mut self) {
        self.is_greeted = false;
        let old_connection = std::mem::replace(&mut self.connection, self.me.api.open_connection());
        old_connection.close().await;
    }

    /// Whether the socket is open and the server has greeted it, so that requests will be heard.
    pub fn is_greeted(&self) -> bool {
        self.is_greeted
    }

    /// Waits for the next event. `None` if it was of no concern to the screen. Safe to cancel.
    pub async fn receive(&mut self) -> Result<Option<ConnectionEvent>> {
        if let Some(failure) = &self.fatal_failure {
            return Err(failure.clone());
        }
        let Incoming { event, requester } = match self.connection.receive().await {
            Ok(incoming) => incoming,
            Err(failure) => return Err(self.fatal_failure.insert(failure).clone()),
        };
        match event {
            ConnectionEvent::Connected => {
                self.attention.reconnected();
                self.watch_inbox();
                self.search.send(&self.connection);
                if let Some(tournament_id) = &self.last_tournament {
                    self.connection.watch_own_entrant(tournament_id);
                }
            }
            ConnectionEvent::Disconnected => self.is_greeted = false,
            ConnectionEvent::Message(message) => {
                return Ok(self.handle_message(message, requester).map(ConnectionEvent::Message));
            }
        }
        Ok(Some(event))
    }

    /// Returns the message if the screen should have it too.
    fn handle_message(
        &mut self,
        message: ServerMessage,
        requester: Option<Requester>,
    ) -> Option<ServerMessage> {
        if self.search.is_answered_by(&message, requester) {
            if let Some(game_id) = self.search.take_answer(message, &self.connection) {
                self.note_game_ready(&game_id, true);
            }
            return None;
        }
        let answers_somebody_else =
            requester.is_some_and(|requester| requester != self.connection.current_screen());
        match message {
            ServerMessage::YourGames { .. } => self.is_greeted = true,
            ServerMessage::GameReady { ref game_id, timed } => self.note_game_ready(game_id, timed),
            ServerMessage::Entrant { ref entrant } => self.note_own_entrant(entrant),
            ServerMessage::InTournament { ref tournament_id, .. } => {
                self.last_tournament = Some(tournament_id.clone());
            }
            ServerMessage::Inbox(mut inbox) => {
                // A game against the computer without a clock keeps nobody waiting.
                inbox.items.retain(|item| {
                    item.game().is_none_or(|it| it.clock.is_some() || it.opponent.level.is_none())
                });
                self.replace_inbox(inbox);
                return None;
            }
            ServerMessage::Error { .. } if answers_somebody_else => {
                if requester == Some(Requester::INBOX) {
                    self.retry_inbox_at = Some(Instant::now() + INBOX_RETRY);
                }
                return None;
            }
            // The user backed out before their lobby had an id to cancel it by, so it is cancelled
            // now. A challenge that was open already is not theirs to lose by that.
            ServerMessage::LobbyCreated { lobby_id, already_open } if answers_somebody_else => {
                if !already_open {
                    self.connection.send(ClientMessage::CancelLobby { lobby_id });
                }
                return None;
            }
            _ => {}
        }
        Some(message)
    }

    /// Call this on every key, click or paste.
    pub fn note_user_input(&mut self) {
        self.attention.key_pressed(Instant::now());
        self.inbox_news = None;
    }

    /// Sends the messages whose time has come. Call this after every event, and so about once a second.
    pub fn send_due_messages(&mut self) {
        let now = Instant::now();
        if self.retry_inbox_at.is_some_and(|due| due <= now) {
            self.retry_inbox_at = None;
            self.watch_inbox();
        }
        if let Some(looking) = self.attention.take_change(now) {
            self.connection.send_as(Requester::INBOX, ClientMessage::Attention { looking });
        }
    }

    /// Whether a key was pressed in the last two minutes.
    pub fn is_attended(&self) -> bool {
        self.attention.is_attended(Instant::now())
    }

    /// Notes which game is on screen, and stops watching the one that was.
    pub fn set_game_on_screen(&mut self, game_id: Option<&GameId>) {
        if self.game_on_screen.as_ref() == game_id {
            return;
        }
        self.urgent_game.take_if(|urgent| Some(&urgent.id) == game_id);
        self.inbox_news.take_if(|news| Some(&news.id) == game_id);
        let Some(left) = std::mem::replace(&mut self.game_on_screen, game_id.cloned()) else {
            return;
        };
        self.connection.send(ClientMessage::Unwatch { game_id: left.clone() });
        // The server does not send the inbox again for each move of a timed game that is being
        // watched. So its item there may be stale, and is dropped until a fresh inbox comes.
        if self.games_to_play().any(|game| game.game_id == left && game.clock.is_some()) {
            if let Some(inbox) = &mut self.inbox {
                inbox.items.retain(|item| item.id() != Some(&left));
            }
            self.watch_inbox();
        }
        self.game_last_left = Some(left);
    }

    /// For a snapshot that no screen wants. The socket now watches that game, which would make the
    /// user seem present there. If it is a game of theirs, they are told that it has begun.
    pub fn unwatch_game_off_screen(&mut self, game: &Game) {
        self.connection.send(ClientMessage::Unwatch { game_id: game.id.clone() });
        let is_mine = game.players.find(|player| player.id == self.me.player.id).is_some();
        if is_mine && game.position.result.is_none() && !self.has_just_left(&game.id) {
            self.note_game_ready(&game.id, game.time_control.is_some());
        }
    }

    /// Whether the lobby of that id is known to have become a game.
    pub fn has_game_begun(&self, lobby_id: &GameId) -> bool {
        self.game_last_ready.as_ref() == Some(lobby_id) || self.is_game_to_play(lobby_id)
    }

    /// Whether anything has happened, since this was last called, that the bell should ring for.
    pub fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.should_ring_bell)
    }

    /// An urgent game that has just begun. Each is returned only once.
    pub fn take_new_urgent_game(&mut self) -> Option<GameId> {
        let urgent = self.urgent_game.as_mut().filter(|urgent| urgent.is_new)?;
        urgent.is_new = false;
        Some(urgent.id.clone())
    }

    /// How many things wait in the inbox, apart from the game on screen.
    pub fn inbox_count(&self) -> usize {
        let Some(inbox) = &self.inbox else { return 0 };
        let ids = inbox.items.iter().filter_map(InboxItem::id);
        let items = ids.filter(|id| !self.is_on_screen(id)).count();
        items + inbox.answers.len() + inbox.withdrawn.len()
    }

    /// A game off screen that cannot wait, and a sentence that says so. The inbox is asked first,
    /// because it knows the opponent's name.
    pub fn urgent_game(&self) -> Option<(&GameId, String)> {
        for game in self.games_to_play() {
            if game.clock.is_some() && !self.is_on_screen(&game.game_id) {
                let text = say!("urgent-game-with", name = phrases::name(&game.opponent));
                return Some((&game.game_id, text));
            }
        }
        let urgent = self.urgent_game.as_ref()?;
        Some((&urgent.id, say!("urgent-game-begun")))
    }

    /// Where `g` leads: to an urgent game, or else to the game that follows the one on screen in the
    /// inbox. Going round in order lets the user skip a hard position.
    pub fn next_game(&self) -> Option<&GameId> {
        if let Some((id, _)) = self.urgent_game() {
            return Some(id);
        }
        let mut ids: Vec<_> = self.games_to_play().map(|game| &game.game_id).collect();
        if let Some(index) = ids.iter().position(|id| self.is_on_screen(id)) {
            ids.remove(index);
            ids.rotate_left(index);
        }
        ids.first().copied()
    }

    /// The latest change in the inbox, unless [`OnlineSession::urgent_game`] tells of the same game.
    pub fn inbox_news(&self) -> Option<&str> {
        let news = self.inbox_news.as_ref()?;
        let is_about_urgent_game = self.urgent_game().is_some_and(|(id, _)| *id == news.id);
        if is_about_urgent_game { None } else { Some(&news.text) }
    }

    fn watch_inbox(&self) {
        self.connection.send_as(Requester::INBOX, ClientMessage::WatchInbox);
    }

    fn note_game_ready(&mut self, game_id: &GameId, is_urgent: bool) {
        self.game_last_ready = Some(game_id.clone());
        // A slow game is left for the inbox to announce, which can name the opponent.
        if is_urgent && !self.is_on_screen(game_id) {
            self.urgent_game = Some(UrgentGame { id: game_id.clone(), is_new: true });
            self.should_ring_bell = true;
            self.inbox_news = None;
        }
    }

    /// Catches a tournament's game whose `game_ready` was missed, as it is during an outage.
    fn note_own_entrant(&mut self, entrant: &Entrant) {
        self.last_tournament = Some(entrant.tournament.id.clone());
        if let Some(game_id) = tournament_entry::current_game(entrant)
            && self.game_last_ready.as_ref() != Some(game_id)
            && !self.has_just_left(game_id)
        {
            self.note_game_ready(game_id, true);
        }
    }

    fn replace_inbox(&mut self, inbox: Inbox) {
        // The first inbox is no news, however much is in it.
        if let Some(before) = &self.inbox
            && let Some(news) = InboxNews::between(before, &inbox, self.game_on_screen.as_ref())
        {
            self.inbox_news = Some(news);
            self.should_ring_bell = true;
        }
        self.inbox_news.take_if(|news| !news.is_still_in(&inbox));
        self.inbox = Some(inbox);

        // The urgent game is forgotten once the inbox no longer lists it. A new one is kept anyway,
        // because it may be newer than this inbox.
        if let Some(urgent) = &self.urgent_game
            && !urgent.is_new
            && !self.is_game_to_play(&urgent.id)
        {
            self.urgent_game = None;
        }
    }

    /// The inbox's games that wait for the user, the most pressing first.
    fn games_to_play(&self) -> impl Iterator<Item = &InboxGame> {
        self.inbox.iter().flat_map(|inbox| &inbox.items).filter_map(|item| match item {
            InboxItem::YourTurn(game) | InboxItem::Started(game) => Some(game),
            _ => None,
        })
    }

    fn is_game_to_play(&self, game_id: &GameId) -> bool {
        self.games_to_play().any(|game| game.game_id == *game_id)
    }

    fn is_on_screen(&self, game_id: &GameId) -> bool {
        self.game_on_screen.as_ref() == Some(game_id)
    }

    fn has_just_left(&self, game_id: &GameId) -> bool {
        self.game_last_left.as_ref() == Some(game_id)
    }
}
