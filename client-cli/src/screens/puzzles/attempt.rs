//! The state of one puzzle that is being solved. It sends nothing to the server itself.

use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{Outcome, Position, PuzzleCard, PuzzleJudgement, WallId};
use catchme_rules::House;
use tokio::time::Instant;

use crate::widgets::plan_view::PlanView;
use crate::widgets::wall_picker::WallPicker;

const PLAYBACK_STEP: Duration = Duration::from_secs(1);

pub struct Attempt {
    pub card: PuzzleCard,
    pub plan: PlanView,
    pub picker: WallPicker,
    /// The user's right moves since the puzzle's start, with the replies to them.
    pub moves: Vec<WallId>,
    /// The position after `moves`.
    pub position: Position,
    /// A chosen wall that leads straight to the Sheriff. It is not sent without a yes.
    pub unconfirmed_surrender: Option<WallId>,
    /// Once the try is over, the board shows this in place of `position`.
    pub playback: Option<Playback>,
}

/// Moves from the puzzle's start to the end of the game. They are played out by themselves, until the
/// user steps through them.
pub struct Playback {
    pub kind: PlaybackKind,
    pub moves: Vec<WallId>,
    /// How many of the moves are on the board.
    pub ply: usize,
    pub result: Option<Outcome>,
    pub next_step_at: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum PlaybackKind {
    /// The user has solved the puzzle.
    Won,
    /// How the opponent wins after this wrong wall.
    Refutation(WallId),
    Solution,
}

impl Attempt {
    pub fn new(mut card: PuzzleCard, house: Arc<House>) -> Attempt {
        // A change of rating from an earlier visit to this puzzle is not shown again.
        card.rating_change = None;
        Attempt {
            position: card.puzzle.position.clone(),
            card,
            plan: PlanView::new(house),
            picker: WallPicker::default(),
            moves: Vec::new(),
            unconfirmed_surrender: None,
            playback: None,
        }
    }

    /// Takes the server's answer to `sent_moves`. With no moves, the answer is the solution.
    pub fn apply_judgement(&mut self, sent_moves: Vec<WallId>, answer: PuzzleJudgement) {
        let PuzzleJudgement { judgement, mut card } = answer;
        // Only a first try changes the rating, so a later try leaves what is shown as it is.
        if self.card.solved.is_some() {
            card.rating_change = self.card.rating_change;
        }
        self.card = card;

        let moves = [&sent_moves[..], &judgement.line].concat();
        let kind = match sent_moves.last() {
            None => PlaybackKind::Solution,
            Some(&wall) if !judgement.correct => PlaybackKind::Refutation(wall),
            Some(_) if judgement.is_won() => PlaybackKind::Won,
            // The move was right, and the user has more to find.
            Some(_) => {
                self.moves = moves;
                self.position = judgement.position;
                return;
            }
        };
        let ply = sent_moves.len();
        let result = judgement.position.result;
        let mut playback = Playback { kind, moves, ply, result, next_step_at: None };
        playback.schedule_next_step();
        self.playback = Some(playback);
    }

    /// After a wrong move, only that move is taken back. Otherwise the puzzle starts again.
    pub fn retry(&mut self) {
        self.picker.clear();
        let kind = self.playback.take().map(|playback| playback.kind);
        if !matches!(kind, Some(PlaybackKind::Refutation(_))) {
            self.moves.clear();
            self.position = self.card.puzzle.position.clone();
        }
    }

    pub fn advance_playback(&mut self) {
        if let Some(playback) = &mut self.playback
            && playback.next_step_at.is_some_and(|due| due <= Instant::now())
        {
            playback.ply += 1;
            playback.schedule_next_step();
        }
    }

    /// There are none during a playback.
    pub fn legal_walls(&self) -> &[WallId] {
        if self.playback.is_some() { &[] } else { &self.position.legal }
    }

    /// All the moves from the start of the game, with those that set the puzzle up, and how many of
    /// them are on the board.
    pub fn whole_game(&self) -> (Vec<WallId>, usize) {
        let (moves, ply) = match &self.playback {
            Some(playback) => (&playback.moves, playback.ply),
            None => (&self.moves, self.moves.len()),
        };
        let set_up = &self.card.puzzle.moves;
        ([&set_up[..], moves].concat(), set_up.len() + ply)
    }

    /// Whether the first try solved the puzzle. `None` until that try is over. Today's puzzle gets a
    /// first try of its own, even if the user has met it before.
    pub fn first_try_solved(&self) -> Option<bool> {
        if self.card.daily { self.card.progress.daily_solved } else { self.card.solved }
    }
}

impl Playback {
    fn schedule_next_step(&mut self) {
        let has_more = self.ply < self.moves.len();
        self.next_step_at = has_more.then(|| Instant::now() + PLAYBACK_STEP);
    }
}
