//! A review that teaches: it has something to say to the loser too, and says why.

mod cause;
mod marks;
mod tries;

use catchme_rules::{House, IllegalLine, WallId};

pub use self::cause::{Cause, CauseKind};
pub use self::marks::{Mark, Note};
pub use self::tries::Try;
use crate::review::Reviewing;
use crate::solver::fits_u32;
use crate::word::Word;
use crate::{Limits, Review};

/// After the proofs, at most this many nodes go to finding tries and notes, and as many again to
/// finding how many plies each position lasts. Both work from the game's end back, because the
/// early positions cost the most and teach the least.
const NODES_FOR_EXTRAS: u64 = 20_000_000;

/// A review, with notes on both players' moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lesson {
    /// The review. A move of the opening is never listed as a mistake.
    pub review: Review,
    /// In the order of play, and one for a move at most.
    pub notes: Vec<Note>,
    /// One list for each position. Where the mover is proved to be lost, it has each wall that he
    /// can cross without being caught. It is empty elsewhere, and where the budget ran out.
    pub tries: Vec<Vec<Try>>,
    /// False if the limits cut the proofs, the notes or the distances short, so that a larger
    /// budget would find more.
    pub is_whole: bool,
}

/// Reviews a game whose first `opening` moves were not the players' own. Without a deadline or a
/// node cap, every position is proved.
pub fn lesson(
    house: &House,
    moves: &[WallId],
    opening: usize,
    limits: &Limits,
) -> Result<Lesson, IllegalLine> {
    match fits_u32(house) {
        true => teach::<u32>(house, moves, opening, limits),
        false => teach::<u128>(house, moves, opening, limits),
    }
}

fn teach<W: Word>(
    house: &House,
    moves: &[WallId],
    opening: usize,
    limits: &Limits,
) -> Result<Lesson, IllegalLine> {
    let mut game = Reviewing::<W>::new(house, moves, limits)?;
    game.prove();
    let (mut notes, mut tries) = (Vec::new(), vec![Vec::new(); moves.len() + 1]);
    let Reviewing { analysers, search, unproved, .. } = &mut game;
    let proved = opening.max(*unproved)..analysers.len();
    let is_mistake = |ply: usize| {
        let mover = analysers[ply].mover();
        let [before, after] =
            [ply, ply + 1].map(|at| analysers.get(at).map(|it| it.analysis.winner));
        before == Some(mover) && after == Some(mover.other())
    };
    // Mistakes matter most, so their causes are found first, however early in the game they are.
    let (mistakes, others): (Vec<_>, Vec<_>) = proved.rev().partition(|&ply| is_mistake(ply));
    // Unproved positions still need their estimates, so most of the budget is kept for them.
    // Otherwise only the distances to the end are left, which may go without.
    let share = if *unproved > 0 { 0.3 } else { 1.0 };
    search
        .rationed(share, NODES_FOR_EXTRAS, |search| {
            for ply in mistakes.into_iter().chain(others) {
                tries[ply] = tries::of(search, &analysers[ply])?;
                if let Some(&wall) = moves.get(ply) {
                    notes.extend(marks::note(search, &analysers[ply], &tries[ply], wall)?);
                }
            }
            Ok::<_, crate::limits::Stopped>(())
        })
        .ok();

    let mut review = game.finish(NODES_FOR_EXTRAS);
    let is_whole = game.unproved == 0 && game.search.budget.check().is_ok();
    review.mistakes.retain(|mistake| mistake.ply > opening);
    // Every mistake gets a note, even if the budget ran out before its position was reached.
    for mistake in &review.mistakes {
        if notes.iter().all(|note: &Note| note.ply != mistake.ply) {
            notes.push(Note::bare_mistake(mistake.ply, &review.positions[mistake.ply - 1]));
        }
    }
    notes.sort_by_key(|note| note.ply);
    Ok(Lesson { review, notes, tries, is_whole })
}
