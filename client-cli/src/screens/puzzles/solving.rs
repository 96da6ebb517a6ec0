//! One puzzle being solved. It asks the server nothing itself.

use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{Outcome, Position, PuzzleCard, PuzzleJudgement, WallId};
use catchme_rules::House;
use tokio::time::Instant;

use crate::screens::plan_view::PlanView;

const LINE_STEP: Duration = Duration::from_millis(1000);

pub struct Solving {
    pub card: PuzzleCard,
    pub board: PlanView,
    /// The right moves so far, with the answers to them.
    pub moves: Vec<WallId>,
    /// Where they lead.
    pub position: Position,
    pub line: Option<Line>,
}

/// Moves from the puzzle's start to the end of the game, which the user steps through.
pub struct Line {
    pub kind: LineKind,
    pub moves: Vec<WallId>,
    /// How many of them are on the board.
    pub ply: usize,
    pub result: Option<Outcome>,
    /// When it steps on by itself.
    pub due: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LineKind {
    Won,
    /// Of that wall.
    Refutation(WallId),
    Solution,
}

impl Solving {
    pub fn new(mut card: PuzzleCard, house: Arc<House>) -> Solving {
        // What an earlier visit did to the rating is no news.
        card.rating_change = None;
        let (board, position) = (PlanView::new(house), card.puzzle.position.clone());
        Solving { card, board, moves: Vec::new(), position, line: None }
    }

    /// Takes in the judgement of `attempt`. That of no moves is the solution.
    pub fn judged(&mut self, attempt: Vec<WallId>, answer: PuzzleJudgement) {
        let PuzzleJudgement { judgement, mut card, .. } = answer;
        if self.card.solved.is_some() {
            card.rating_change = self.card.rating_change;
        }
        self.card = card;
        let moves = [&attempt[..], &judgement.line].concat();
        let kind = match attempt.last() {
            None => LineKind::Solution,
            Some(&wall) if !judgement.correct => LineKind::Refutation(wall),
            Some(_) if judgement.is_won() => LineKind::Won,
            Some(_) => return (self.moves, self.position) = (moves, judgement.position),
        };
        let (ply, result) = (attempt.len(), judgement.position.result);
        let due = (ply < moves.len()).then(|| Instant::now() + LINE_STEP);
        self.line = Some(Line { kind, moves, ply, result, due });
    }

    /// A wrong move is taken back. Anything else starts afresh.
    pub fn retry(&mut self) {
        if !matches!(self.line.take(), Some(Line { kind: LineKind::Refutation(_), .. })) {
            (self.moves, self.position) = (Vec::new(), self.card.puzzle.position.clone());
        }
    }

    pub fn tick(&mut self) {
        let now = Instant::now();
        if let Some(line) = self.line.as_mut().filter(|it| it.due.is_some_and(|due| due <= now)) {
            line.ply += 1;
            line.due = (line.ply < line.moves.len()).then(|| now + LINE_STEP);
        }
    }

    pub fn legal(&self) -> &[WallId] {
        if self.line.is_some() { &[] } else { &self.position.legal }
    }

    /// The game from its start as far as it is known, and how much of that is on the board.
    pub fn game(&self) -> (Vec<WallId>, usize) {
        let (moves, ply) = match &self.line {
            Some(line) => (&line.moves, line.ply),
            None => (&self.moves, self.moves.len()),
        };
        let opening = &self.card.puzzle.moves;
        ([&opening[..], moves].concat(), opening.len() + ply)
    }

    /// How the first try went, once it is over. Today's puzzle has one of its own.
    pub fn first_try(&self) -> Option<bool> {
        if self.card.daily { self.card.progress.daily_solved } else { self.card.solved }
    }
}
