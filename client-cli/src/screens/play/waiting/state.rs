//! A request for a game, and sending it or calling it off.
//!
//! The connection may drop or pause at any point, so the request is sent again whenever it is back.
//! Watching and joining are safe to repeat. A request that *creates* a lobby, a search or a game is
//! not, and is sent again only when it is certain that the server does not have it.

use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{ClientMessage, Game, GameId, Lobby};
use catchme_rules::House;
use tokio::time::Instant;

use crate::connection::Connection;
use crate::failure::{Failure, Result};
use crate::phrases;
use crate::server::User;
use crate::session::OnlineSession;
use crate::ui::{GameRequest, Navigation};
use crate::widgets::plan_view::PlanView;

const RETRY_DELAY: Duration = Duration::from_secs(1);

pub enum WaitEnd {
    GameBegun(Box<Game>, Arc<House>),
    Left(Navigation),
}

pub struct Waiting<'a> {
    pub me: User,
    /// Changed as things move on, so that it always says what to send next.
    pub request: &'a mut GameRequest,
    pub started_at: Instant,
    /// The lobby that the user is hosting, once it is open.
    pub own_lobby: Option<Lobby>,
    /// The house of `own_lobby`, unless that is a fresh one.
    pub plan: Option<PlanView>,
    /// The user's games from before this wait. Any other must have begun while the connection was down.
    pub earlier_games: Option<Vec<GameId>>,
    /// The level at which the computer has offered to play, since nobody has come.
    pub offered_computer_level: Option<u8>,
    /// While the game is agreed and its house is being generated: how many are ahead in the queue.
    pub ahead_in_house_queue: Option<u32>,
    /// When to send the request again.
    pub retry_at: Option<Instant>,
    /// Whether a creating request has been sent that the server may have.
    has_sent_creating_request: bool,
    /// When to decide that the creating request was lost in a pause.
    pub give_up_at: Option<Instant>,
}

impl<'a> Waiting<'a> {
    pub fn new(me: User, request: &'a mut GameRequest) -> Waiting<'a> {
        Waiting {
            me,
            request,
            started_at: Instant::now(),
            own_lobby: None,
            plan: None,
            earlier_games: None,
            offered_computer_level: None,
            ahead_in_house_queue: None,
            retry_at: None,
            has_sent_creating_request: false,
            give_up_at: None,
        }
    }

    /// The lobby that is being joined or waited in.
    pub fn lobby_id(&self) -> Option<&GameId> {
        if let GameRequest::Join(id) = &*self.request { Some(id) } else { None }
    }

    /// Whether the server will make a game without naming a lobby first.
    pub fn is_game_id_unknown(&self) -> bool {
        matches!(self.request, GameRequest::QuickPair(_) | GameRequest::Computer { .. })
    }

    pub fn lobby_link(&self, lobby: &Lobby) -> String {
        self.me.api.address.page_url(&["lobbies", &lobby.id]).into()
    }

    pub fn retry_soon(&mut self) {
        self.retry_at = Some(Instant::now() + RETRY_DELAY);
    }

    /// Sends the request, or finds out what has become of it.
    pub async fn send_request(&mut self, connection: &Connection) -> Result<()> {
        match self.request.clone() {
            GameRequest::Host(terms) => self.create(ClientMessage::CreateLobby(terms), connection),
            GameRequest::QuickPair(terms) => {
                self.create(ClientMessage::QuickPair(terms), connection)
            }
            GameRequest::Computer { level, terms } => {
                self.create(ClientMessage::PlayComputer { level, terms }, connection);
            }
            GameRequest::Watch(game_id) | GameRequest::AcceptRematch(game_id) => {
                connection.send(ClientMessage::Watch { game_id });
            }
            GameRequest::Join(lobby_id) => return self.join(lobby_id, connection).await,
        }
        Ok(())
    }

    /// Sends a creating request, unless the server may have it already.
    fn create(&mut self, request: ClientMessage, connection: &Connection) {
        if !self.has_sent_creating_request {
            self.has_sent_creating_request = true;
            connection.send(request);
        }
    }

    pub fn has_sent_creating_request(&self) -> bool {
        self.has_sent_creating_request
    }

    /// Notes that nothing more can come of the last creating request, so that another may be sent.
    pub fn forget_creating_request(&mut self) {
        self.has_sent_creating_request = false;
        self.give_up_at = None;
    }

    async fn join(&mut self, lobby_id: GameId, connection: &Connection) -> Result<()> {
        match self.me.api.lobby(&lobby_id).await {
            Ok(lobby) if lobby.host.id == self.me.player.id => {
                if let Some(house_id) = &lobby.terms.house_id {
                    self.plan = Some(PlanView::new(self.me.api.house(house_id).await?));
                }
                self.own_lobby = Some(lobby);
            }
            Ok(_) => connection.send(ClientMessage::JoinLobby { lobby_id }),
            // The lobby has become a game, which has the same id.
            Err(failure) if failure.has_code("lobby_taken") => {
                connection.send(ClientMessage::Watch { game_id: lobby_id });
            }
            Err(failure) if failure.has_code("lobby_not_found") => match self.own_lobby.take() {
                // The server drops a public lobby when its host's socket closes, so it is opened anew.
                Some(lobby) if !lobby.terms.private => {
                    *self.request = GameRequest::Host(lobby.terms.clone());
                    self.create(ClientMessage::CreateLobby(lobby.terms), connection);
                }
                _ => return Err(self.answer_in_inbox(&lobby_id).await.unwrap_or(failure)),
            },
            Err(failure) => return Err(failure),
        }
        Ok(())
    }

    /// Why a challenge of the user's was closed while this screen could not hear of it.
    async fn answer_in_inbox(&self, lobby_id: &GameId) -> Option<Failure> {
        let inbox = self.me.api.inbox().await.ok()?;
        let (_, text) =
            phrases::inbox::answers(&inbox).into_iter().find(|(id, _)| *id == lobby_id)?;
        Some(Failure::Other(text))
    }

    /// A timed challenge can be accepted hours later, and going to its board would start a clock. So
    /// a host who has left the keyboard stays here, and is only told of the game.
    pub fn must_stay_away_from_board(&self, session: &OnlineSession) -> bool {
        let Some(lobby) = &self.own_lobby else { return false };
        let is_timed_challenge = lobby.terms.opponent_id.is_some() && lobby.terms.clock.is_some();
        is_timed_challenge && !session.is_attended()
    }

    /// Asks for the game's snapshot once the user's own lobby has become a game.
    pub fn watch_game_if_lobby_is_taken(&mut self, session: &mut OnlineSession) {
        let Some(lobby) = &self.own_lobby else { return };
        let is_not_watched_yet = self.lobby_id() == Some(&lobby.id);
        if is_not_watched_yet
            && session.has_game_begun(&lobby.id)
            && !self.must_stay_away_from_board(session)
        {
            session.set_game_on_screen(Some(&lobby.id));
            session.connection.send(ClientMessage::Watch { game_id: lobby.id.clone() });
            *self.request = GameRequest::Watch(lobby.id.clone());
        }
    }

    /// Calls off whatever the server is doing for the request.
    pub async fn cancel(&self, session: &mut OnlineSession) {
        if let Some(lobby) = &self.own_lobby {
            session.connection.send(ClientMessage::CancelLobby { lobby_id: lobby.id.clone() });
            return;
        }
        // A request may be waiting for a fresh house, and only closing its socket ends that wait.
        match &*self.request {
            GameRequest::QuickPair(_) => {
                session.connection.send(ClientMessage::CancelPairing);
                session.reconnect().await;
            }
            GameRequest::Computer { .. } | GameRequest::Join(_) => session.reconnect().await,
            // The socket may be watching the game already. Counting the game as on screen has it
            // unwatched when this screen closes.
            GameRequest::Watch(id) | GameRequest::AcceptRematch(id) => {
                session.set_game_on_screen(Some(id))
            }
            // The lobby has no id yet. The session cancels it when `lobby_created` comes.
            GameRequest::Host(_) => {}
        }
    }
}
