//! What the server's messages mean for the wait.

use std::time::Duration;

use catchme_protocol::{Game, GameId, LobbyEnd, Problem, ServerMessage};
use tokio::time::Instant;

use super::state::{WaitEnd, Waiting};
use crate::connection::{Connection, ConnectionEvent};
use crate::failure::{Failure, Result};
use crate::phrases;
use crate::session::{OnlineSession, paired_game};
use crate::ui::GameRequest;

/// After a pause, an answer that has not come in this time was lost in it.
const LATE_ANSWER_TIMEOUT: Duration = Duration::from_secs(3);

impl Waiting<'_> {
    pub async fn handle_connection_event(
        &mut self,
        event: ConnectionEvent,
        session: &mut OnlineSession,
    ) -> Result<Option<WaitEnd>> {
        match event {
            ConnectionEvent::Message(message) => {
                return self.handle_message(message, session).await;
            }
            // The server calls off whatever a closed socket was waiting for.
            ConnectionEvent::Disconnected => self.forget_creating_request(),
            // The request is sent on `your_games`, which follows.
            ConnectionEvent::Connected => {}
        }
        Ok(None)
    }

    async fn handle_message(
        &mut self,
        message: ServerMessage,
        session: &mut OnlineSession,
    ) -> Result<Option<WaitEnd>> {
        match message {
            ServerMessage::Snapshot { game, .. } => {
                return self.handle_snapshot(game, session).await;
            }
            ServerMessage::YourGames { game_ids } => {
                self.handle_greeting(game_ids, session).await?
            }
            ServerMessage::Error { problem, .. } => {
                self.handle_refusal(problem, &session.connection).await?;
            }
            ServerMessage::LobbyCreated { lobby_id, already_open } => {
                if already_open {
                    self.me.notice = Some(say!("challenge-already-open"));
                }
                self.forget_creating_request();
                *self.request = GameRequest::Join(lobby_id);
                self.send_request(&session.connection).await?;
            }
            ServerMessage::LobbyClosed { lobby_id, reason }
                if self.lobby_id() == Some(&lobby_id) =>
            {
                return Err(Failure::Other(self.why_lobby_closed(reason)));
            }
            ServerMessage::WaitingForHouse { ahead } => {
                self.ahead_in_house_queue = Some(ahead);
                self.give_up_at = None;
            }
            ServerMessage::Seeking { .. } => self.ahead_in_house_queue = None,
            ServerMessage::ComputerOffered { level } => self.offered_computer_level = Some(level),
            ServerMessage::SeekClosed { reason }
                if matches!(self.request, GameRequest::QuickPair(_)) =>
            {
                return Err(Failure::Other(say!("seek-closed", reason = reason)));
            }
            _ => {}
        }
        Ok(None)
    }

    /// `your_games` is the first message on every socket, and after every pause.
    async fn handle_greeting(
        &mut self,
        game_ids: Vec<GameId>,
        session: &OnlineSession,
    ) -> Result<()> {
        self.retry_at = None;
        self.ahead_in_house_queue = None;
        let lobby_is_taken = self.lobby_id().is_some_and(|id| game_ids.contains(id));
        if lobby_is_taken && self.must_stay_away_from_board(session) {
            return Ok(());
        }
        let earlier_games = self.earlier_games.get_or_insert_with(|| game_ids.clone());
        let new_game = game_ids.into_iter().find(|id| !earlier_games.contains(id));
        if self.is_game_id_unknown()
            && let Some(game_id) = new_game
        {
            *self.request = GameRequest::Watch(game_id);
        }
        // After a pause, quick pairing goes on by itself. Any other creating request is either about
        // to be answered, or was lost.
        let may_be_lost = self.has_sent_creating_request()
            && matches!(self.request, GameRequest::Host(_) | GameRequest::Computer { .. });
        self.give_up_at = may_be_lost.then(|| Instant::now() + LATE_ANSWER_TIMEOUT);
        self.send_request(&session.connection).await
    }

    async fn handle_snapshot(
        &mut self,
        game: Box<Game>,
        session: &mut OnlineSession,
    ) -> Result<Option<WaitEnd>> {
        if !self.is_awaited(&game) {
            session.unwatch_game_off_screen(&game);
            return Ok(None);
        }
        session.set_game_on_screen(Some(&game.id));
        *self.request = GameRequest::Watch(game.id.clone());
        let house = self.me.api.house(&game.house_id).await?;
        Ok(Some(WaitEnd::GameBegun(game, house)))
    }

    /// Whether `game` answers the request. A snapshot may also be of some other game of the user's.
    fn is_awaited(&self, game: &Game) -> bool {
        let is_duel = game.duel.is_some();
        // An open lobby that the server has taken for the user may be of a single game.
        let is_earlier = self.earlier_games.as_ref().is_some_and(|ids| ids.contains(&game.id));
        let is_new = !is_earlier && !game.has_computer() && game.moves.len() == game.opening.len();
        match &*self.request {
            GameRequest::Host(terms) => terms.or_join && is_new,
            GameRequest::Join(id) | GameRequest::Watch(id) | GameRequest::AcceptRematch(id) => {
                *id == game.id
            }
            GameRequest::QuickPair(_) => is_duel || is_new,
            GameRequest::Computer { .. } => game.has_computer(),
        }
    }

    /// Gets round the refusals that only mean too early or too late. Any other ends the wait.
    async fn handle_refusal(&mut self, problem: Problem, connection: &Connection) -> Result<()> {
        use GameRequest::{AcceptRematch, Join, QuickPair, Watch};

        match (problem.code.as_str(), &*self.request) {
            // The search has led to a game just as the user came back to it.
            ("already_paired", QuickPair(_)) if let Some(game_id) = paired_game(&problem) => {
                *self.request = Watch(game_id);
                return self.send_request(connection).await;
            }
            // `server_paused` means that the request was not done. `interrupted` means that it may
            // have been, so then only a request that is safe to repeat is sent again.
            ("server_paused", _) | ("interrupted", Join(_) | Watch(_) | AcceptRematch(_)) => {
                self.forget_creating_request();
                self.retry_soon();
            }
            // Quick pairing goes on by itself after the pause.
            ("interrupted", QuickPair(_)) => {}
            // Somebody else was quicker. Asking again opens their game, to watch.
            ("lobby_taken", Join(_)) => return self.send_request(connection).await,
            // A spectator may come while the game is still a lobby. Nobody tells them when it begins.
            ("game_not_found", Watch(id)) => {
                let lobby = self.me.api.lobby(id).await;
                if lobby.is_err_and(|failure| failure.has_code("lobby_not_found")) {
                    return Err(Failure::Refused(problem));
                }
                self.retry_soon();
            }
            _ => return Err(Failure::Refused(problem)),
        }
        Ok(())
    }

    fn why_lobby_closed(&self, reason: LobbyEnd) -> String {
        let challenged = self.own_lobby.as_ref().and_then(|lobby| lobby.opponent.as_ref());
        match (challenged, reason) {
            (Some(opponent), LobbyEnd::Declined | LobbyEnd::Expired) => {
                say!("challenge-closed", name = phrases::name(opponent), reason = reason)
            }
            _ => say!("lobby-closed", reason = reason),
        }
    }
}
