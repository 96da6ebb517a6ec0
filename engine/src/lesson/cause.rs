//! Why a position is lost, in terms that can be seen on the board.

use catchme_rules::{Ending, House, Position, Role, Space, WallId};

use crate::board::{Board, walls_along};
use crate::limits::Searched;
use crate::search::Search;
use crate::spaces::{SpaceId, Spaces};
use crate::word::Word;

/// The most plies in a cause's line. A longer line would explain nothing to a player.
const LONGEST_LINE: usize = 9;

/// Why a position is lost. After the moves in `line`, in which the loser has no choice, he is in
/// the trouble that `kind` names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    /// The trouble that the loser ends up in.
    pub kind: CauseKind,
    /// The player who loses.
    pub loser: Role,
    /// Both players' moves until the trouble shows. Often there are none, or one reply.
    pub line: Vec<WallId>,
    /// The spaces to look at.
    pub spaces: Vec<Space>,
}

/// What is wrong with the loser's position. The cause's `spaces` holds the loser's own space,
/// unless the kind says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CauseKind {
    /// The Gangster has walked into the Sheriff.
    Caught,
    /// He has no safe wall.
    NoWayOut,
    /// His safe walls all lead to one space.
    OneWayOut,
    /// His safe walls all lead to spaces with no other wall, which are in `spaces`.
    DeadEnds,
    /// The loser can reach only `spaces`. The other player cannot come there, and the loser runs
    /// out of walls first.
    CutOff,
    /// The loser has several forced moves in a row, and then nothing better than a dead end.
    Forced,
}

/// The shortest explanation of why `loser` loses `position`, if there is one. The caller must have
/// proved that loss.
pub(super) fn of<W: Word>(
    search: &mut Search<W>,
    house: &House,
    position: &Position,
    loser: Role,
) -> Searched<Option<Cause>> {
    let cause = |kind, line: &[SpaceId], among: Spaces<W>| {
        let spaces = house.spaces().filter(|it| among.contains(it.index() as SpaceId)).collect();
        Ok(Some(Cause { kind, loser, line: walls_along(house, position, line), spaces }))
    };
    let here = Spaces::only(position.at(loser).index() as SpaceId);
    if position.ending(house) == Some(Ending::Caught) {
        return cause(CauseKind::Caught, &[], here);
    }
    search.board.set(house, position);
    // The number of moves before the loser's first.
    let first = usize::from(search.board.turn() != loser);
    for plies in (first..=LONGEST_LINE).step_by(2) {
        let mut line = Vec::new();
        let Some((kind, spaces)) =
            find_forced_line(search, loser, plies, &mut line, &visible_trouble)?
        else {
            continue;
        };
        // The second value is how many forced moves the loser makes in the line.
        return match (kind, (plies - first) / 2) {
            (CauseKind::CutOff, _) | (_, 0) => cause(kind, &line, spaces),
            (_, 1) => cause(CauseKind::OneWayOut, &line[..first], here),
            _ => cause(CauseKind::Forced, &line, Spaces::only(line[plies - 2])),
        };
    }
    let mut line = Vec::new();
    let one_way =
        |board: &Board<W>| (board.moves().size() == 1).then_some((CauseKind::OneWayOut, here));
    match find_forced_line(search, loser, first, &mut line, &one_way)? {
        Some((kind, spaces)) => cause(kind, &line, spaces),
        None => Ok(None),
    }
}

type Trouble<W> = Option<(CauseKind, Spaces<W>)>;

/// Looks for a line of `plies` plies, forced for `loser`, after which he is lost and `trouble` finds something wrong.
fn find_forced_line<W: Word>(
    search: &mut Search<W>,
    loser: Role,
    plies: usize,
    line: &mut Vec<SpaceId>,
    trouble: &impl Fn(&Board<W>) -> Trouble<W>,
) -> Searched<Trouble<W>> {
    search.budget.spend(1)?;
    if plies == 0 {
        let found = trouble(&search.board);
        return Ok(if found.is_some() && !search.mover_wins()? { found } else { None });
    }
    let moves = search.board.moves();
    for to in moves.when(search.board.turn() != loser || moves.size() == 1) {
        line.push(to);
        let found =
            search.after(to, |next| find_forced_line(next, loser, plies - 1, line, trouble))?;
        if found.is_some() {
            return Ok(found);
        }
        line.pop();
    }
    Ok(None)
}

/// The mover's trouble, if it can be seen without looking ahead.
fn visible_trouble<W: Word>(board: &Board<W>) -> Trouble<W> {
    let (moves, part) = (board.moves(), reach(board, board.mover()));
    if moves.is_empty() {
        Some((CauseKind::NoWayOut, Spaces::only(board.mover())))
    } else if !moves.meets(board.with_exits(2)) {
        Some((CauseKind::DeadEnds, moves))
    } else {
        (!part.contains(board.other())).then_some((CauseKind::CutOff, part))
    }
}

/// The spaces that unused walls connect to `from`.
fn reach<W: Word>(board: &Board<W>, from: SpaceId) -> Spaces<W> {
    let (mut part, mut edge) = (Spaces::default(), Spaces::only(from));
    while !edge.is_empty() {
        part = part | edge;
        edge = edge.fold(Spaces::default(), |next, space| next | board.neighbours(space)) - part;
    }
    part
}
