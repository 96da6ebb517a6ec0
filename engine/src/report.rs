//! Whether a house is worth playing.

use std::collections::HashSet;

use catchme_rules::{House, Position, Role};

use crate::Limits;
use crate::limits::Searched;
use crate::search::Search;
use crate::self_play::SelfPlay;
use crate::table::Key;

/// How many games are played. This many give the Gangster's share to within about three percentage
/// points, 19 times in 20.
const GAMES: usize = 1000;
const SEED: u64 = 1;
const SELF_PLAY_NODES: u64 = 10_000_000;
const PROOF_NODES: u64 = 6_000_000;
const ESCAPE_NODES: u64 = 200_000;

/// How a house plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// Who wins with perfect play, if that could be found.
    pub winner: Option<Role>,
    /// Games of level 3 against itself: 1,000, or fewer in a huge house or under tight limits.
    pub games: u32,
    /// How many of them the Gangster won.
    pub gangster_wins: u32,
    /// Their median length, or 0 without games.
    pub typical_plies: u32,
    /// Spaces with an odd number of walls, the outside included. Only there can a Sheriff be stuck.
    pub odd_spaces: u32,
    /// False if it is proved that the Gangster loses however badly the Sheriff plays.
    pub gangster_can_win: bool,
}

/// Judges a house on fixed node budgets and a fixed seed, so the report repeats unless `limits`
/// cut it short.
pub fn report(house: &House, limits: &Limits) -> Report {
    let (mut lengths, mut gangster_wins) = (Vec::new(), 0);
    for game in SelfPlay::new(house, SEED, &limits.capped(SELF_PLAY_NODES)).take(GAMES) {
        lengths.push(game.spaces.len() as u32);
        gangster_wins += u32::from(game.winner == Role::Gangster);
    }
    lengths.sort_unstable();

    let odd_spaces = odd_spaces(house);
    let mut search = Search::new(house, &Position::start(), &limits.capped(PROOF_NODES));
    let escape = |search: &mut Search| can_escape(search, &mut HashSet::new());
    let gangster_can_win = gangster_wins > 0
        || odd_spaces > 0 && search.rationed(0.5, ESCAPE_NODES, escape).unwrap_or(true);
    let wins = if gangster_can_win { search.mover_wins().ok() } else { Some(false) };
    Report {
        winner: wins.map(|wins| if wins { Role::Gangster } else { Role::Sheriff }),
        games: lengths.len() as u32,
        gangster_wins,
        typical_plies: lengths.get(lengths.len() / 2).copied().unwrap_or(0),
        odd_spaces,
        gangster_can_win,
    }
}

pub(crate) fn odd_spaces(house: &House) -> u32 {
    house.spaces().filter(|&space| house.walls_of(space).len() % 2 == 1).count() as u32
}

/// Whether any game from here, however played, ends in an escape.
fn can_escape(search: &mut Search, seen: &mut HashSet<Key>) -> Searched<bool> {
    search.budget.spend(1)?;
    let moves = search.board.moves();
    if moves.is_empty() {
        return Ok(search.board.turn() == Role::Sheriff);
    }
    for to in moves {
        if seen.insert(search.board.key_after(to))
            && search.after(to, |next| can_escape(next, seen))?
        {
            return Ok(true);
        }
    }
    Ok(false)
}
