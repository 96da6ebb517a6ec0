//! What there is to say about one move.

use catchme_rules::WallId;

use super::{Cause, Try, cause};
use crate::Analysis;
use crate::analysis::Analyser;
use crate::board::crossings;
use crate::limits::Searched;
use crate::search::Search;
use crate::spaces::Spaces;
use crate::trap::OBVIOUS_PLIES;
use crate::word::Word;

/// A move counts as giving up if it loses within this many plies, while another holds out
/// [`LONGER`].
const SOON: u32 = 6;
/// How many more plies the other move must hold out.
const LONGER: u32 = 4;

/// A remark on one move that was notably good or bad.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// Its place in the game, from 1.
    pub ply: usize,
    /// What kind of move it was.
    pub mark: Mark,
    /// After a bad move: each wall that would have been better.
    pub better: Vec<WallId>,
    /// Why the loser loses after it, if there is a short reason.
    pub cause: Option<Cause>,
}

/// A kind of move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// It threw a win away.
    Mistake,
    /// The move went to the only space that kept the win, although another move was no obvious
    /// blunder.
    OnlyMove,
    /// In a lost position, it set a [trap](Try::is_trap).
    Trap,
    /// In a lost position, it left the opponent the smallest share of right replies.
    BestTry,
    /// In a lost position, it passed up a trap.
    MissedTrap,
    /// In a lost position, it lost much sooner than it had to.
    GaveUp,
}

impl Note {
    /// The note on a mistake, without a cause. `before` analyses the position in which it was made.
    pub(super) fn bare_mistake(ply: usize, before: &Analysis) -> Note {
        let winning = before.moves.iter().filter(|verdict| verdict.winner == before.winner);
        let better = winning.map(|verdict| verdict.wall).collect();
        Note { ply, mark: Mark::Mistake, better, cause: None }
    }
}

/// The note on crossing `wall` in the analyser's position, which must be proved.
pub(super) fn note<W: Word>(
    search: &mut Search<W>,
    analyser: &Analyser,
    tries: &[Try],
    wall: WallId,
) -> Searched<Option<Note>> {
    search.board.set(analyser.house, &analyser.position);
    let marked = match analyser.analysis.winner == analyser.mover() {
        true => while_winning(search, analyser, wall)?,
        false => while_losing(search, analyser, tries, wall)?,
    };
    let Some((mark, better)) = marked else { return Ok(None) };
    let after = analyser.position.play(analyser.house, wall).expect("the game is legal");
    let cause = match mark {
        Mark::Mistake | Mark::GaveUp => {
            cause::of(search, analyser.house, &after, analyser.mover())?
        }
        Mark::OnlyMove => cause::of(search, analyser.house, &after, analyser.mover().other())?,
        _ => None,
    };
    Ok(Some(Note { ply: after.plies(), mark, better, cause }))
}

/// A move's mark and the walls that were better, if the move deserves a note.
type Marked = Searched<Option<(Mark, Vec<WallId>)>>;

fn while_winning<W: Word>(search: &mut Search<W>, analyser: &Analyser, wall: WallId) -> Marked {
    let winning = Note::bare_mistake(0, &analyser.analysis).better;
    if !winning.contains(&wall) {
        return Ok(Some((Mark::Mistake, winning)));
    }
    let (right, opponent) = (spaces::<W>(analyser, &winning), analyser.mover().other());
    let wrong = search.board.moves() - right;
    let obvious =
        wrong.try_filter(|to| search.after(to, |it| it.wins_within(opponent, OBVIOUS_PLIES)))?;
    Ok((right.size() == 1 && wrong != obvious).then_some((Mark::OnlyMove, Vec::new())))
}

fn while_losing<W: Word>(
    search: &mut Search<W>,
    analyser: &Analyser,
    tries: &[Try],
    wall: WallId,
) -> Marked {
    let Some(played) = tries.iter().find(|it| it.wall == wall) else {
        // He walked into the Sheriff.
        let safe: Vec<_> = tries.iter().map(|it| it.wall).collect();
        return Ok((!safe.is_empty()).then_some((Mark::GaveUp, safe)));
    };
    let tempting = || tries.iter().filter(|it| it.is_tempting);
    let is_best = played.is_tempting && tempting().all(|it| played.compare(it).is_le());
    let had_worse = tries.iter().any(|it| !it.is_tempting || played.compare(it).is_lt());
    if search.board.moves().size() < 2 {
        return Ok(None);
    } else if played.is_trap {
        return Ok(Some((Mark::Trap, Vec::new())));
    } else if is_best && had_worse {
        return Ok(Some((Mark::BestTry, Vec::new())));
    }
    let lasting = outlasting(search, analyser, wall)?;
    if !lasting.is_empty() {
        return Ok(Some((Mark::GaveUp, lasting)));
    }
    let traps: Vec<_> = tries.iter().filter(|it| it.is_trap).map(|it| it.wall).collect();
    Ok((!is_best && !traps.is_empty()).then_some((Mark::MissedTrap, traps)))
}

/// The walls that hold out much longer than `wall`, if that loses soon.
fn outlasting<W: Word>(
    search: &mut Search<W>,
    analyser: &Analyser,
    wall: WallId,
) -> Searched<Vec<WallId>> {
    let (winner, moves) = (analyser.analysis.winner, search.board.moves());
    let mut losing_within = |moves: Spaces<W>, plies| {
        moves.try_filter(|to| search.after(to, |next| next.wins_within(winner, plies)))
    };
    for plies in 0..=SOON {
        if !losing_within(spaces(analyser, &[wall]), plies)?.is_empty() {
            let lasting = moves - losing_within(moves, plies + LONGER - 1)?;
            let all = crossings(analyser.house, &analyser.position).into_iter();
            return Ok(all.filter(|it| lasting.contains(it.1)).map(|it| it.0).collect());
        }
    }
    Ok(Vec::new())
}

/// Where `walls` lead.
fn spaces<W: Word>(analyser: &Analyser, walls: &[WallId]) -> Spaces<W> {
    let all = crossings(analyser.house, &analyser.position).into_iter();
    all.filter(|it| walls.contains(&it.0)).map(|it| it.1).collect()
}
