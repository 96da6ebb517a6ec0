//! Perfect play.

use catchme_rules::{House, Position, Role, WallId};

use crate::Limits;
use crate::board::crossings;
use crate::limits::Searched;
use crate::search::Search;
use crate::spaces::SpaceId;
use crate::word::Word;

/// A position's value, and every move's, when the winner hurries and the loser delays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// Who wins.
    pub winner: Role,
    /// The moves left in the game.
    pub plies: u32,
    /// One for each legal wall, lowest first.
    pub moves: Vec<MoveValue>,
}

/// What crossing one wall leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveValue {
    /// The wall.
    pub wall: WallId,
    /// Who wins after it.
    pub winner: Role,
    /// The moves left in the game, this one included.
    pub plies: u32,
}

/// Who wins with perfect play, or `None` if a limit came first.
pub fn winner(house: &House, position: &Position, limits: &Limits) -> Option<Role> {
    let Some(turn) = position.turn(house) else {
        return position.ending(house).map(|ending| ending.winner());
    };
    let wins = match fits_u32(house) {
        true => mover_wins::<u32>(house, position, limits),
        false => mover_wins::<u128>(house, position, limits),
    };
    Some(if wins.ok()? { turn } else { turn.other() })
}

fn mover_wins<W: Word>(house: &House, position: &Position, limits: &Limits) -> Searched<bool> {
    Search::<W>::for_winner(house, position, limits).together(Search::mover_wins)
}

/// Whether the house has at most 32 spaces, the outside included, so that its sets of spaces fit
/// the quicker [`Word`], `u32`.
pub(crate) fn fits_u32(house: &House) -> bool {
    house.spaces().count() <= u32::SPACES
}

/// The winner and the distance to the end for every move, or `None` if a limit came first.
pub fn solve(house: &House, position: &Position, limits: &Limits) -> Option<Solution> {
    match fits_u32(house) {
        true => solution::<u32>(&mut Search::new(house, position, limits), house, position),
        false => solution::<u128>(&mut Search::new(house, position, limits), house, position),
    }
    .ok()
}

/// Solves `position`, which must follow from the root of `search`, and leaves the board there.
pub(crate) fn solution<W: Word>(
    search: &mut Search<W>,
    house: &House,
    position: &Position,
) -> Searched<Solution> {
    search.board.set(house, position);
    if let Some(ending) = position.ending(house) {
        return Ok(Solution { winner: ending.winner(), plies: 0, moves: Vec::new() });
    }
    let mut values: Vec<(SpaceId, Role, u32)> = Vec::new();
    for to in search.board.moves() {
        let (winner, plies) = search.after(to, |next| next.together(Search::value))?;
        values.push((to, winner, plies + 1));
    }
    let value = |(wall, to)| match values.iter().find(|value| value.0 == to) {
        Some(&(_, winner, plies)) => MoveValue { wall, winner, plies },
        // The board has no move for walking into the Sheriff.
        None => MoveValue { wall, winner: Role::Sheriff, plies: 1 },
    };
    let moves: Vec<_> = crossings(house, position).into_iter().map(value).collect();
    let &MoveValue { winner, plies, .. } =
        best(&moves, search.board.turn()).expect("a game that is not over has a move");
    Ok(Solution { winner, plies, moves })
}

/// The quickest win for `mover`, or else the slowest loss; the lowest wall of equals.
pub(crate) fn best(moves: &[MoveValue], mover: Role) -> Option<&MoveValue> {
    moves.iter().min_by_key(|value| match value.winner == mover {
        true => value.plies,
        false => u32::MAX - value.plies,
    })
}
