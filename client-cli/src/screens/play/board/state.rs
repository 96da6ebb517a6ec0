//! What the board knows besides the game itself: what the user is looking at, and in the middle of.

use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{ClientMessage, GameId, Tally, WallId};
use catchme_rules::House;
use tokio::time::Instant;

use super::live_game::LiveGame;
use crate::connection::Connection;
use crate::job::Job;
use crate::server::Api;
use crate::ui::{Destination, Navigation};
use crate::widgets::plan_view::PlanView;
use crate::widgets::replay::Replay;
use crate::widgets::wall_picker::WallPicker;

const OPENING_STEP: Duration = Duration::from_millis(350);

pub struct Board {
    /// The game that the socket should watch. It is ahead of `live` while the next game is on its way.
    pub watched_game_id: GameId,
    pub(super) live: LiveGame,
    pub(super) plan: PlanView,
    /// `None` in an offline game.
    pub(super) api: Option<Api>,
    pub(super) picker: WallPicker,
    pub(super) mode: Mode,
    /// How many moves are on the board, if the user has stepped back or the opening is being shown.
    pub(super) earlier_ply: Option<usize>,
    /// While the opening is being played out: when its next move is shown.
    pub(super) opening_step_at: Option<Instant>,
    /// A move that the user has made, and that the server has not announced yet.
    pub(super) pending_move: Option<WallId>,
    /// Whether the user's last move was sent more than once.
    pub(super) move_was_resent: bool,
    /// Shown until the next key.
    pub(super) notice: Option<String>,
    /// How the game before this one ended. A duel's second game begins too soon for that to be read.
    pub(super) previous_ending: Option<String>,
    /// Takes the board's place. The game is still watched, so that a rematch can be agreed.
    pub(super) review: Option<Replay>,
    /// All the Gangster's games against the Sheriff, once this game is over.
    pub(super) score: Option<Tally>,
    pub(super) fetching_score: Job<Tally>,
    pub(super) has_asked_for_score: bool,
    /// When the user is taken back to their tournament, unless a key or the next game comes first.
    pub(super) return_to_tournament_at: Option<Instant>,
}

pub enum Mode {
    Playing,
    /// The user is typing this line.
    Chatting(String),
    Confirming(Question),
}

/// Something that is not done without a yes.
pub enum Question {
    /// Crossing this wall, which leads straight to the Sheriff although another does not.
    Surrender(WallId),
    Resign,
    Abort,
    Leave(Box<Navigation>),
}

impl Board {
    pub fn new(live: LiveGame, house: Arc<House>, api: Option<Api>) -> Board {
        let mut board = Board {
            watched_game_id: live.game.id.clone(),
            live,
            plan: PlanView::new(house),
            api,
            picker: WallPicker::default(),
            mode: Mode::Playing,
            earlier_ply: None,
            opening_step_at: None,
            pending_move: None,
            move_was_resent: false,
            notice: None,
            previous_ending: None,
            review: None,
            score: None,
            fetching_score: Job::default(),
            has_asked_for_score: false,
            return_to_tournament_at: None,
        };
        board.start_showing_opening();
        board
    }

    pub(super) fn is_online(&self) -> bool {
        self.api.is_some()
    }

    /// How many moves are on the board.
    pub(super) fn shown_plies(&self) -> usize {
        self.earlier_ply.unwrap_or(self.live.game.moves.len())
    }

    /// Shows a notice on the board, or in the review if that is open.
    pub(super) fn notify(&mut self, notice: String) {
        match &mut self.review {
            Some(review) => review.notice = Some(notice),
            None => self.notice = Some(notice),
        }
    }

    /// Asks for a snapshot of the watched game, and for all that happens in it afterwards.
    pub(super) fn watch(&self, connection: &Connection) {
        connection.send(ClientMessage::Watch { game_id: self.watched_game_id.clone() });
    }

    pub(super) fn go_on_to_game(&mut self, game_id: GameId, connection: &Connection) {
        self.watched_game_id = game_id;
        self.watch(connection);
    }

    pub(super) fn send_move(&self, wall: WallId, connection: &Connection) {
        let game = &self.live.game;
        connection.send(ClientMessage::Move {
            game_id: game.id.clone(),
            version: game.version,
            wall,
        });
    }

    /// `None` if the game is no tournament's.
    pub(super) fn way_to_tournament(&self) -> Option<Navigation> {
        Some(Navigation::Replace(Destination::tournament(self.live.tournament_id.as_ref()?)))
    }

    pub(super) fn fetch_score_if_over(&mut self) {
        if self.live.is_over()
            && !self.has_asked_for_score
            && let Some(api) = self.api.clone()
        {
            let gangster = self.live.game.players.gangster.id.clone();
            let sheriff = self.live.game.players.sheriff.id.clone();
            self.fetching_score = Job::start(async move { api.score(&gangster, &sheriff).await });
            self.has_asked_for_score = true;
        }
    }

    /// Plays the opening out from the empty house, if the game has one and has hardly begun.
    pub(super) fn start_showing_opening(&mut self) {
        let live = &self.live;
        if !live.game.opening.is_empty() && live.plies_after_opening() < 2 && !live.is_over() {
            self.earlier_ply = Some(0);
            self.opening_step_at = Some(Instant::now() + OPENING_STEP);
        } else {
            self.show_latest_position();
        }
    }

    /// Shows the opening's next move, if that is due.
    pub(super) fn advance_opening(&mut self) {
        if self.opening_step_at.is_none_or(|due| due > Instant::now()) {
            return;
        }
        let next_ply = self.shown_plies() + 1;
        if next_ply < self.live.game.moves.len() {
            self.earlier_ply = Some(next_ply);
            self.opening_step_at = Some(Instant::now() + OPENING_STEP);
        } else {
            self.show_latest_position();
        }
    }

    pub(super) fn is_showing_opening(&self) -> bool {
        self.opening_step_at.is_some()
    }

    pub(super) fn show_latest_position(&mut self) {
        self.earlier_ply = None;
        self.opening_step_at = None;
    }
}
