//! What the board does with the server's messages.

use std::time::Duration;

use catchme_protocol::{Game, Problem, ServerMessage};
use tokio::time::Instant;

use super::live_game::MissedMove;
use super::state::{Board, Mode, Question};
use crate::connection::{Connection, ConnectionEvent};
use crate::failure::Failure;
use crate::job::Job;
use crate::widgets::plan_view::PlanView;
use crate::words::catalog;

/// How long the end of a tournament's duel stays on screen.
const RETURN_TO_TOURNAMENT_AFTER: Duration = Duration::from_secs(5);

impl Board {
    /// Whether `event` is a snapshot of neither the watched game nor the one that follows it.
    pub(super) fn is_snapshot_of_another_game(&self, event: &ConnectionEvent) -> bool {
        let ConnectionEvent::Message(ServerMessage::Snapshot { game, previous_game_id }) = event
        else {
            return false;
        };
        game.id != self.watched_game_id && previous_game_id.as_ref() != Some(&self.watched_game_id)
    }

    pub(super) async fn handle_connection_event(
        &mut self,
        event: ConnectionEvent,
        connection: &Connection,
    ) {
        let version_before = self.live.game.version;
        let was_playing = self.live.is_playing();
        match event {
            ConnectionEvent::Connected => self.watch(connection),
            ConnectionEvent::Disconnected => {}
            ConnectionEvent::Message(message) => self.handle_message(message, connection).await,
        }
        let is_over = self.live.is_over();
        if !is_over || matches!(self.mode, Mode::Chatting(_)) {
            self.return_to_tournament_at = None;
        } else if was_playing && self.live.tournament_id.is_some() {
            self.return_to_tournament_at = Some(Instant::now() + RETURN_TO_TOURNAMENT_AFTER);
        }
        if is_over || self.live.game.version != version_before {
            self.drop_what_is_outdated();
        }
        if self.live.is_paused_by_organiser()
            && matches!(self.mode, Mode::Confirming(Question::Surrender(_)))
        {
            self.mode = Mode::Playing;
        }
    }

    async fn handle_message(&mut self, message: ServerMessage, connection: &Connection) {
        match message {
            ServerMessage::Snapshot { game, .. } => self.handle_snapshot(*game, connection).await,
            ServerMessage::Error { problem, .. } => self.handle_refusal(&problem, connection),
            ServerMessage::WaitingForHouse { ahead } => {
                self.notify(say!("waiting-for-house", ahead = ahead));
            }
            message => {
                if let Err(MissedMove) = self.live.apply(message) {
                    self.watch(connection);
                }
            }
        }
    }

    /// The position has changed or the game is over, so what the user was doing may no longer apply.
    fn drop_what_is_outdated(&mut self) {
        let is_over = self.live.is_over();
        self.pending_move = None;

        // A player who is looking back must see a new move at once. A spectator is left where they
        // are, and the opening is played out to its end unless the game is over first.
        let must_see_latest =
            if self.is_showing_opening() { is_over } else { self.live.is_playing() };
        let was_taken_back = self.shown_plies() > self.live.game.moves.len();
        if must_see_latest || was_taken_back {
            self.show_latest_position();
        }

        if let Mode::Confirming(question) = &self.mode
            && (is_over || matches!(question, Question::Surrender(_)))
        {
            self.mode = Mode::Playing;
        }
    }

    fn handle_refusal(&mut self, problem: &Problem, connection: &Connection) {
        match (problem.code.as_str(), self.pending_move) {
            // The move stays pending. The next snapshot shows whether it must be sent again.
            ("server_paused" | "interrupted", Some(_)) => self.watch(connection),
            // The move has landed, and this is the refusal of its second copy.
            ("stale_move" | "game_over", None) if self.move_was_resent => {}
            _ => {
                self.pending_move = None;
                self.notify(catalog().problem(problem));
            }
        }
    }

    /// `game` is the one on the board, or the one that follows it.
    async fn handle_snapshot(&mut self, game: Game, connection: &Connection) {
        self.watched_game_id = game.id.clone();
        let is_same_game = game.id == self.live.game.id;
        // Offline games all have the same id, so there a rematch shows only by its new opening.
        let has_new_opening = !is_same_game || game.opening != self.live.game.opening;
        if is_same_game {
            self.resend_move_if_lost(&game, connection);
            // The next game began while the connection was down.
            if let (Some(next_id), None) = (&game.next_game_id, &self.live.game.next_game_id) {
                self.go_on_to_game(next_id.clone(), connection);
            }
        } else {
            match self.fetch_plan_for(&game).await {
                Ok(()) => self.reset_for_next_game(),
                // The snapshot will come again once the socket has reconnected.
                Err(Failure::Unreachable(_)) => return,
                Err(failure) => {
                    self.notice = Some(failure.to_string());
                    return;
                }
            }
        }
        self.live.apply_snapshot(game);
        if has_new_opening {
            self.start_showing_opening();
        }
    }

    /// This is safe even if the first copy was only slow. A move names the game's version, so it
    /// lands at most once.
    fn resend_move_if_lost(&mut self, snapshot: &Game, connection: &Connection) {
        let shown = &self.live.game;
        let is_unchanged = snapshot.version == shown.version && snapshot.moves == shown.moves;
        if is_unchanged && let Some(wall) = self.pending_move {
            self.send_move(wall, connection);
            self.move_was_resent = true;
        }
    }

    /// Changes the plan, if the next game is in another house.
    async fn fetch_plan_for(&mut self, next_game: &Game) -> Result<(), Failure> {
        if next_game.house_id != self.live.game.house_id
            && let Some(api) = &self.api
        {
            self.plan = PlanView::new(api.house(&next_game.house_id).await?);
        }
        Ok(())
    }

    fn reset_for_next_game(&mut self) {
        let outcome = self.live.game.position.result;
        self.previous_ending =
            outcome.map(|outcome| say!("last-game", ending = catalog().outcome(outcome)));
        self.picker.clear();
        self.pending_move = None;
        self.notice = None;
        self.review = None;
        self.score = None;
        self.fetching_score = Job::default();
        self.has_asked_for_score = false;
    }
}
