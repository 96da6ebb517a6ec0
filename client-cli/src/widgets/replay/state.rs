//! What a replay knows: the position on the board, and what the analyst has found.

use std::collections::HashMap;

use catchme_protocol::{Analysis, Game, Line, Note, Review, Role, RoleChoice, WallId};
use catchme_rules::Position;
use tokio::time::Instant;

use crate::analyst::Analyst;
use crate::annotations::Annotations;
use crate::failure::{Failure, Result};
use crate::job::Job;
use crate::offline_server::OfflineServer;
use crate::widgets::plan_view::PlanView;
use crate::widgets::wall_picker::WallPicker;

/// The computer's level when the user plays on from a position.
const PLAY_ON_LEVEL: u8 = 5;

pub struct Replay {
    /// Shown until the next key.
    pub notice: Option<String>,
    pub(super) game: Game,
    pub(super) annotations: Annotations,
    /// Which page of a long comment is shown, from 0. After the last comes the first.
    pub(super) comment_page: usize,
    pub(super) plan: PlanView,
    pub(super) picker: WallPicker,
    /// The moves in the list: the game's own, a record's variation, or one that the user is trying.
    pub(super) line: Vec<WallId>,
    /// How many moves of `line` are on the board.
    pub(super) ply: usize,
    /// The number of the bad move that the user is trying to improve on. The answers are hidden
    /// meanwhile.
    pub(super) retried_ply: Option<u32>,
    /// When autoplay takes its next step. `None` while it is off.
    pub(super) autoplay_at: Option<Instant>,
    analyst: Analyst,
    /// `None` until the first answer has come.
    review: Option<Result<Review>>,
    reviewing: Job<Review>,
    /// The analyses of positions that did not come up in the game, by the moves that lead to them.
    variations: HashMap<Vec<WallId>, Result<Analysis>>,
    analysing: Job<Analysis>,
    /// The moves that `analysing` is about. The user may have moved on since.
    moves_being_analysed: Vec<WallId>,
}

impl Replay {
    /// Opens at the players' first own move, which is after any opening, and asks for the review.
    pub fn from_start(game: Game, analyst: Analyst) -> Replay {
        Replay {
            notice: None,
            annotations: Annotations::default(),
            comment_page: 0,
            plan: PlanView::new(analyst.house.clone()),
            picker: WallPicker::default(),
            line: game.moves.clone(),
            ply: game.opening.len(),
            retried_ply: None,
            autoplay_at: None,
            review: None,
            reviewing: Job::start(analyst.clone().quick_review(game.clone())),
            variations: HashMap::new(),
            analysing: Job::default(),
            moves_being_analysed: Vec::new(),
            game,
            analyst,
        }
    }

    pub fn from_end(game: Game, analyst: Analyst) -> Replay {
        Replay { ply: game.moves.len(), ..Replay::from_start(game, analyst) }
    }

    /// Adds what a record says about the game. The replay then opens before any opening, since the
    /// record may have a comment there.
    pub fn annotate(&mut self, annotations: Annotations) {
        if !annotations.positions.is_empty() {
            self.ply = 0;
        }
        self.annotations = annotations;
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Asks for the analysis of the position on the board if that is missing, and waits until the
    /// analyst has found something more. Safe to cancel.
    pub async fn receive_analysis(&mut self) {
        if !self.is_game_position() && self.analysis().is_none() && !self.analysing.is_running() {
            let moves = self.shown_moves().to_vec();
            self.moves_being_analysed.clone_from(&moves);
            let line = Line { house_id: self.game.house_id.clone(), moves };
            self.analysing = Job::start(self.analyst.clone().analyse(line));
        }
        tokio::select! {
            review = self.reviewing.result() => self.store_review(review),
            analysis = self.analysing.result() => {
                self.variations.insert(self.moves_being_analysed.clone(), analysis);
            }
        }
    }

    fn store_review(&mut self, answer: Result<Review>) {
        match &answer {
            // A failure to get a fuller review does not take away the one that has come.
            Err(failure) if self.review().is_some() => {
                self.notice = Some(failure.to_string());
                return;
            }
            Ok(review) if review.proving => {
                self.reviewing = Job::start(self.analyst.clone().fuller_review(self.game.clone()));
            }
            _ => {}
        }
        self.review = Some(answer);
    }

    /// An offline game against the computer from the position on the board, with the user to move.
    /// `None` if that position is over.
    pub fn game_from_here(&self) -> Option<OfflineServer> {
        let role = match self.mover()? {
            Role::Gangster => RoleChoice::Gangster,
            Role::Sheriff => RoleChoice::Sheriff,
        };
        let server = OfflineServer::against_computer(self.plan.house.clone(), PLAY_ON_LEVEL, role);
        Some(server.with_opening(self.shown_moves().to_vec()))
    }

    /// The moves that lead to the position on the board.
    pub(super) fn shown_moves(&self) -> &[WallId] {
        &self.line[..self.ply]
    }

    /// Whether the position on the board came up in the game.
    pub(super) fn is_game_position(&self) -> bool {
        self.game.moves.starts_with(self.shown_moves())
    }

    /// Whether the list shows moves other than the game's, even if the board is before them.
    pub(super) fn is_trying_variation(&self) -> bool {
        self.line != self.game.moves
    }

    pub(super) fn position(&self) -> Position {
        Position::after(&self.plan.house, self.shown_moves()).unwrap_or(Position::start())
    }

    pub(super) fn mover(&self) -> Option<Role> {
        self.position().turn(&self.plan.house)
    }

    pub(super) fn legal_walls(&self) -> Vec<WallId> {
        self.position().legal(&self.plan.house)
    }

    /// `None` until it has come, or if it was refused.
    pub(super) fn review(&self) -> Option<&Review> {
        self.review.as_ref()?.as_ref().ok()
    }

    /// The analysis of the position on the board. `None` while it is being worked out.
    pub(super) fn analysis(&self) -> Option<Result<&Analysis, &Failure>> {
        if !self.is_game_position() {
            return self.variations.get(self.shown_moves()).map(Result::as_ref);
        }
        match self.review.as_ref()? {
            Ok(review) => review.positions.get(self.ply).map(Ok),
            Err(failure) => Some(Err(failure)),
        }
    }

    /// The review's note on the move that the user is trying to improve on.
    pub(super) fn retried_note(&self) -> Option<&Note> {
        self.review()?.notes.iter().find(|note| Some(note.ply) == self.retried_ply)
    }

    /// Plays a legal wall on the board. If it is not the list's next move, it starts a variation.
    pub(super) fn play(&mut self, wall: WallId) {
        if self.line.get(self.ply) != Some(&wall) {
            self.line.truncate(self.ply);
            self.line.push(wall);
            self.follow_line();
        }
        self.ply += 1;
        if self.is_game_position() {
            self.line.clone_from(&self.game.moves);
        }
        // Analyses that failed are forgotten, so that they are asked for again.
        self.variations.retain(|_, analysis| analysis.is_ok());
    }

    /// Drops any variation, and goes back to the position where it left the game.
    pub(super) fn return_to_game(&mut self) {
        let pairs = self.shown_moves().iter().zip(&self.game.moves);
        self.ply = pairs.take_while(|(shown, played)| shown == played).count();
        self.line.clone_from(&self.game.moves);
        self.retried_ply = None;
    }
}
