//! The review of a game.

use catchme_rules::{House, IllegalLine, Position, Role, WallId};

use crate::analysis::{PROOF_SHARE, Study};
use crate::search::Search;
use crate::solver::is_narrow;
use crate::word::Word;
use crate::{Analysis, Limits};

/// The share of playouts by which a move must win before an estimate calls another a mistake.
/// Near a half, noise would swing the estimate at every ply.
const CLEARLY_BETTER: f32 = 0.65;

/// Who was winning a game at each ply, and where that changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// The start, and the position after each move.
    pub positions: Vec<Analysis>,
    /// In the order of play.
    pub mistakes: Vec<Mistake>,
}

/// A move that threw a win away.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Its place in the game, from 1.
    pub ply: usize,
    /// Who made it.
    pub role: Role,
    /// The wall crossed.
    pub wall: WallId,
    /// A line that keeps the win, starting with the wall to cross instead.
    pub better: Vec<WallId>,
    /// Whether both the win before it and the loss after it are proved.
    pub exact: bool,
}

/// Reviews a game, finished or not: exactly from the end back as far as `limits` reach, and by
/// estimate before that.
pub fn review(house: &House, moves: &[WallId], limits: &Limits) -> Result<Review, IllegalLine> {
    fn whole<W: Word>(mut game: Reviewing<W>) -> Review {
        game.prove();
        game.finish(u64::MAX)
    }
    match is_narrow(house) {
        true => Reviewing::<u32>::new(house, moves, limits).map(whole),
        false => Reviewing::<u128>::new(house, moves, limits).map(whole),
    }
}

/// A review in the making.
pub(crate) struct Reviewing<'a, W> {
    moves: &'a [WallId],
    /// The start, and the position after each move.
    pub studies: Vec<Study<'a>>,
    /// How many of them, from the start, are not proved.
    pub unproved: usize,
    pub search: Search<W>,
}

impl<'a, W: Word> Reviewing<'a, W> {
    pub fn new(
        house: &'a House,
        moves: &'a [WallId],
        limits: &Limits,
    ) -> Result<Self, IllegalLine> {
        let studies = (0..=moves.len())
            .map(|plies| Ok(Study::new(house, &Position::after(house, &moves[..plies])?)))
            .collect::<Result<Vec<_>, _>>()?;
        let search = Search::new(house, &Position::start(), limits);
        Ok(Reviewing { moves, unproved: studies.len(), studies, search })
    }

    /// Proves positions from the end back, on most of the budget.
    pub fn prove(&mut self) {
        let Reviewing { moves, studies, unproved, search } = self;
        search.rationed(PROOF_SHARE, u64::MAX, |search| {
            while *unproved > 0 && inherit(studies, moves, *unproved - 1).prove(search).is_ok() {
                *unproved -= 1;
            }
        });
    }

    /// Estimates what is not proved, and then spends at most `nodes` on distances.
    pub fn finish(self, nodes: u64) -> Review {
        let Reviewing { moves, mut studies, unproved, mut search } = self;
        for ply in (0..unproved).rev() {
            let threshold = if ply < moves.len() { CLEARLY_BETTER } else { 0.5 };
            let share = 1.0 / (ply + 1) as f64;
            inherit(&mut studies, moves, ply).estimate(&mut search, share, threshold);
        }
        let mut proved = studies[unproved..].iter_mut().rev();
        search.rationed(1.0, nodes, |search| proved.try_for_each(|it| it.measure(search))).ok();

        let positions: Vec<_> = studies.into_iter().map(|study| study.analysis).collect();
        let mistake = |(index, &wall): (usize, &WallId)| {
            let (role, before, after) =
                (Role::to_move_after(index), &positions[index], &positions[index + 1]);
            (before.winner == role && after.winner != role).then(|| Mistake {
                ply: index + 1,
                role,
                wall,
                better: before.line.clone(),
                exact: before.exact && after.exact,
            })
        };
        let mistakes = moves.iter().enumerate().filter_map(mistake).collect();
        Review { positions, mistakes }
    }
}

/// The study at `ply`, told what the next one found about the move that was played.
fn inherit<'s, 'a>(
    studies: &'s mut [Study<'a>],
    moves: &[WallId],
    ply: usize,
) -> &'s mut Study<'a> {
    if let Some(&wall) = moves.get(ply) {
        let Analysis { winner, exact, .. } = studies[ply + 1].analysis;
        studies[ply].take_verdict(wall, winner, exact);
    }
    &mut studies[ply]
}
