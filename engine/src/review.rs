//! The review of a game.

use catchme_rules::{House, IllegalLine, Position, Role, WallId};

use crate::analysis::{PROOF_SHARE, Study};
use crate::search::Search;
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
    let mut studies = (0..=moves.len())
        .map(|plies| Ok(Study::new(house, &Position::after(house, &moves[..plies])?)))
        .collect::<Result<Vec<_>, _>>()?;
    let mut search = Search::new(house, &Position::start(), limits);

    let mut unproved = studies.len();
    search.rationed(PROOF_SHARE, u64::MAX, |search| {
        while unproved > 0 && inherit(&mut studies, moves, unproved - 1).prove(search).is_ok() {
            unproved -= 1;
        }
    });
    for ply in (0..unproved).rev() {
        let threshold = if ply < moves.len() { CLEARLY_BETTER } else { 0.5 };
        inherit(&mut studies, moves, ply).estimate(&mut search, 1.0 / (ply + 1) as f64, threshold);
    }
    studies[unproved..].iter_mut().rev().try_for_each(|study| study.measure(&mut search)).ok();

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
    Ok(Review { positions, mistakes })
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
