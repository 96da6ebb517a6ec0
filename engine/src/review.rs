//! The review of a game.

use catchme_rules::{House, IllegalLine, Position, Role, WallId};

use crate::analysis::{Analyser, PROOF_SHARE};
use crate::search::Search;
use crate::solver::fits_u32;
use crate::word::Word;
use crate::{Analysis, Limits};

/// In an estimate, a move that was not played counts as winning only if it wins more than this
/// share of its playouts. At a half, noise would make nearly every move look like a mistake.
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
    match fits_u32(house) {
        true => Reviewing::<u32>::new(house, moves, limits).map(whole),
        false => Reviewing::<u128>::new(house, moves, limits).map(whole),
    }
}

/// A review that is being worked out.
pub(crate) struct Reviewing<'a, W> {
    moves: &'a [WallId],
    /// The start, and the position after each move.
    pub analysers: Vec<Analyser<'a>>,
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
        let analysers = (0..=moves.len())
            .map(|plies| Ok(Analyser::new(house, &Position::after(house, &moves[..plies])?)))
            .collect::<Result<Vec<_>, _>>()?;
        let search = Search::new(house, &Position::start(), limits);
        Ok(Reviewing { moves, unproved: analysers.len(), analysers, search })
    }

    /// Proves positions from the end back, on most of the budget.
    pub fn prove(&mut self) {
        let Reviewing { moves, analysers, unproved, search } = self;
        search.rationed(PROOF_SHARE, u64::MAX, |search| {
            while *unproved > 0 && inherit(analysers, moves, *unproved - 1).prove(search).is_ok() {
                *unproved -= 1;
            }
        });
    }

    /// Estimates the positions that are not proved, and then spends at most `nodes` on finding how
    /// many plies each proved position lasts. It leaves no analysers behind.
    pub fn finish(&mut self, nodes: u64) -> Review {
        let (moves, unproved, search) = (self.moves, self.unproved, &mut self.search);
        let mut analysers = std::mem::take(&mut self.analysers);
        for ply in (0..unproved).rev() {
            let threshold = if ply < moves.len() { CLEARLY_BETTER } else { 0.5 };
            let share = 1.0 / (ply + 1) as f64;
            inherit(&mut analysers, moves, ply).estimate(search, share, threshold);
        }
        let mut proved = analysers[unproved..].iter_mut().rev();
        search.rationed(1.0, nodes, |search| proved.try_for_each(|it| it.measure(search))).ok();

        let positions: Vec<_> = analysers.into_iter().map(|analyser| analyser.analysis).collect();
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

/// The analyser at `ply`, after giving it the next position's verdict as that of the move that was
/// played.
fn inherit<'s, 'a>(
    analysers: &'s mut [Analyser<'a>],
    moves: &[WallId],
    ply: usize,
) -> &'s mut Analyser<'a> {
    if let Some(&wall) = moves.get(ply) {
        let Analysis { winner, exact, .. } = analysers[ply + 1].analysis;
        analysers[ply].take_verdict(wall, winner, exact);
    }
    &mut analysers[ply]
}
