//! The classic strategies. The *N-move strategy* imagines *runs* of N moves of its own, with the
//! opponent standing still, and heads for the run that ends with the most unused walls around it.
//! The *watch* looks for forced wins and losses a few plies ahead.

use catchme_rules::{House, Position, WallId};

use crate::Limits;
use crate::board::crossings;
use crate::limits::Searched;
use crate::search::Search;
use crate::spaces::{SpaceId, Spaces};
use crate::table::{Fact, Question};
use crate::word::Word;

/// A run with fewer moves to go than this is walked to its end, which is quicker than pruning it.
const MOVES_WORTH_PRUNING: u32 = 3;

/// The N-move strategy's choice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The lowest of the best walls. It leads into the Sheriff only if all do.
    pub wall: WallId,
    /// For each legal wall, the most unused walls around the end of a run of N moves that starts
    /// with it, or 0 if every such run ends early.
    pub scores: Vec<(WallId, u32)>,
}

/// The N-move strategy alone, or `None` if the game is over or a limit came first.
/// An `n` of 0 counts as 1.
pub fn hint(house: &House, position: &Position, n: u32, limits: &Limits) -> Option<Hint> {
    let mut search = search_for(house, position, n, limits);
    let walls = crossings(house, position);
    let scores = scores(&mut search, walls.iter().map(|wall| wall.1).collect(), n).ok()?;
    let score = |to| scores.iter().find(|score| score.0 == to).map_or(0, |score| score.1);
    let safe = search.board.moves();
    let best = highest(&scores.iter().copied().filter(|s| safe.contains(s.0)).collect::<Vec<_>>());
    Some(Hint {
        wall: lowest_wall(&walls, best)?,
        scores: walls.iter().map(|&(wall, to)| (wall, score(to))).collect(),
    })
}

/// The N-move strategy with the watch: before scores, it takes a forced win within 2N plies and
/// keeps out of a forced loss within as many. Otherwise as [`hint`].
pub fn classic_move(house: &House, position: &Position, n: u32, limits: &Limits) -> Option<WallId> {
    position.turn(house)?;
    let best = watchful_moves(&mut search_for(house, position, n, limits), n).ok()?;
    lowest_wall(&crossings(house, position), best)
}

fn search_for(house: &House, position: &Position, n: u32, limits: &Limits) -> Search {
    let memory_bytes = limits.memory_bytes.min(8usize.saturating_pow(n).max(1 << 10));
    Search::new(house, position, &Limits { memory_bytes, ..limits.clone() })
}

/// The lowest wall that leads to one of the `best` spaces. If there are none, every wall leads into
/// the Sheriff, and the lowest of all is taken.
fn lowest_wall(walls: &[(WallId, SpaceId)], best: Spaces) -> Option<WallId> {
    walls.iter().find(|wall| best.contains(wall.1)).or(walls.first()).map(|wall| wall.0)
}

/// The moves that the N-move strategy with the watch likes best.
pub(crate) fn watchful_moves(search: &mut Search, n: u32) -> Searched<Spaces> {
    let candidates = watch(search, n.max(1).saturating_mul(2))?;
    Ok(highest(&scores(search, candidates, n)?))
}

/// The moves that win within `plies` plies; failing that, those that do not lose within as many;
/// failing that, all.
pub(crate) fn watch<W: Word>(search: &mut Search<W>, plies: u32) -> Searched<Spaces<W>> {
    let (mover, moves) = (search.board.turn(), search.board.moves());
    if moves.size() < 2 {
        return Ok(moves);
    }
    let mut forced = |to, role| search.after(to, |next| next.wins_within(role, plies - 1));
    let winning = moves.try_filter(|to| forced(to, mover))?;
    if !winning.is_empty() {
        return Ok(winning);
    }
    Ok(moves.try_filter(|to| Ok(!forced(to, mover.other())?))?.or(moves))
}

/// The moves with the highest score.
pub(crate) fn highest(scores: &[(SpaceId, u32)]) -> Spaces {
    let best = scores.iter().map(|score| score.1).max();
    scores.iter().filter(|score| Some(score.1) == best).map(|score| score.0).collect()
}

fn scores(search: &mut Search, moves: Spaces, n: u32) -> Searched<Vec<(SpaceId, u32)>> {
    let from = search.board.mover();
    moves.map(|to| Ok((to, best_run(search, from, to, n.max(1) - 1, 0)?))).collect()
}

/// The greater of `best` and the score of the runs that cross to `at` and then make `more` moves.
fn best_run(
    search: &mut Search,
    from: SpaceId,
    at: SpaceId,
    more: u32,
    best: u32,
) -> Searched<u32> {
    search.budget.spend(1)?;
    if more == 0 {
        return Ok(best.max(search.board.exits(at) - 1));
    }
    search.board.use_up(from, at);
    let best = if more < MOVES_WORTH_PRUNING {
        run_on(search, at, more, best)
    } else {
        run_on_if_hopeful(search, at, more, best)
    };
    search.board.restore(from, at);
    best
}

fn run_on(search: &mut Search, at: SpaceId, more: u32, best: u32) -> Searched<u32> {
    search.board.neighbours(at).try_fold(best, |best, to| best_run(search, at, to, more - 1, best))
}

/// Like [`run_on`], but stops at once if no run from here can score more than `best`.
fn run_on_if_hopeful(search: &mut Search, at: SpaceId, more: u32, best: u32) -> Searched<u32> {
    let board = &search.board;
    // Entering a space costs it one wall, and coming back to this one costs two.
    let at_most = |space| board.exits(space).saturating_sub(1 + u32::from(space == at));
    if board.walls_left().saturating_sub(more) <= best || board.spaces().all(|s| at_most(s) <= best)
    {
        return Ok(best);
    }
    // The walls that the run has used imply both `at` and `more`.
    let key = board.key().asking(Question::BestRun);
    if search.table.get(key).is_some_and(|ceiling| u32::from(ceiling.size) - 1 <= best) {
        return Ok(best);
    }
    let best = run_on(search, at, more, best)?;
    search.table.put(key, Fact { holds: true, size: best as u8 + 1 });
    Ok(best)
}
