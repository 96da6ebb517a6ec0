//! The computer opponents.

use catchme_rules::{House, Position, WallId};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::Limits;
use crate::board::crossings;
use crate::classic::{highest, watch, watchful_moves};
use crate::estimate::prospects;
use crate::search::Search;
use crate::spaces::{SpaceId, Spaces};
use crate::trap::trickiest;

/// How many moves ahead level 3 looks, as the N of the N-move strategy.
const TRACKER_MOVES: u32 = 2;
/// The most that a watch may cost. Only a house with huge rooms reaches it.
const WATCH_NODES: u64 = 200_000;
/// The most that a move's table may take.
const MEMORY_BYTES: usize = 8 << 20;

/// A computer opponent's strength, from 1 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

enum Style {
    Random,
    OneMove,
    Classic,
    /// Tries to prove the position within `proof` nodes, and otherwise spends `playouts` nodes on
    /// an estimate. With `sets_traps`, it picks the trickiest move of a lost position.
    Thinking {
        proof: u64,
        playouts: u64,
        sets_traps: bool,
    },
}

/// The styles of levels 1 to 6. Level 5's budget is kept small so that it makes mistakes even in
/// small houses. Otherwise level 6 could do no better there.
const STYLES: [Style; 6] = [
    Style::Random,
    Style::OneMove,
    Style::Classic,
    Style::Thinking { proof: 40, playouts: 200, sets_traps: false },
    Style::Thinking { proof: 500, playouts: 2_000, sets_traps: true },
    Style::Thinking { proof: 3_000_000, playouts: 2_000_000, sets_traps: true },
];

impl Level {
    /// The level at which houses are judged.
    pub(crate) const MIDDLING: Level = Level(3);

    /// The level of that number, if it is from 1 to 6.
    pub fn new(number: u8) -> Option<Level> {
        Level::all().find(|level| level.0 == number)
    }

    /// Every level, the weakest first.
    pub fn all() -> impl Iterator<Item = Level> + Clone {
        (1..=STYLES.len() as u8).map(Level)
    }

    /// From 1 to 6.
    pub fn number(self) -> u8 {
        self.0
    }

    fn style(self) -> &'static Style {
        &STYLES[usize::from(self.0) - 1]
    }

    /// A search with just enough table for this level.
    pub(crate) fn search(self, house: &House, root: &Position, limits: &Limits) -> Search {
        let wanted = match *self.style() {
            Style::Thinking { proof, .. } => MEMORY_BYTES.min(proof as usize * 8),
            _ => 0,
        };
        let memory_bytes = limits.memory_bytes.min(wanted);
        // The table is sized without regard to the deadline, so that a move which is found in time
        // is the same whatever the deadline was.
        let mut search = Search::new(house, root, &Limits { memory_bytes, ..Limits::default() });
        search.budget = crate::limits::Budget::new(limits);
        if self.0 < STYLES.len() as u8 { search.unguided() } else { search }
    }

    /// As [`Level::pick`], but with nothing remembered from earlier moves, as in a real game.
    pub(crate) fn pick_afresh(self, search: &mut Search, random: &mut Pcg64Mcg) -> Option<SpaceId> {
        search.table.clear();
        self.pick(search, random)
    }

    /// Where this level goes, or `None` if the mover has nowhere safe.
    pub(crate) fn pick(self, search: &mut Search, random: &mut Pcg64Mcg) -> Option<SpaceId> {
        let moves = search.board.moves();
        let mut best = match *self.style() {
            _ if moves.size() < 2 => moves,
            Style::Random => moves,
            Style::OneMove => roomiest(search, moves),
            Style::Classic => (1..=TRACKER_MOVES)
                .rev()
                .find_map(|n| search.rationed(0.5, WATCH_NODES, |s| watchful_moves(s, n)).ok())
                .unwrap_or_else(|| roomiest(search, moves)),
            Style::Thinking { proof, playouts, sets_traps } => {
                think(search, proof, playouts, sets_traps, random)
            }
        };
        best.nth(random.random_range(0..best.size().max(1)))
    }
}

/// The wall that `level` crosses, or `None` if the game is over.
///
/// Each level has its own node budget, so the same `seed` and position give the same wall unless
/// `limits` cut the search short. Then the wall comes from a shallower search, or from none.
pub fn choose(
    house: &House,
    position: &Position,
    level: Level,
    seed: u64,
    limits: &Limits,
) -> Option<WallId> {
    position.turn(house)?;
    let game = Pcg64Mcg::seed_from_u64(seed).random::<u64>();
    let mut random = Pcg64Mcg::seed_from_u64(game.wrapping_add(position.plies() as u64));
    let pick = level.pick(&mut level.search(house, position, limits), &mut random);
    let walls = crossings(house, position).into_iter();
    walls.filter(|wall| pick.is_none_or(|to| to == wall.1)).choose(&mut random).map(|wall| wall.0)
}

/// The one-move strategy, which needs no budget.
fn roomiest(search: &Search, moves: Spaces) -> Spaces {
    highest(&moves.map(|to| (to, search.board.exits(to))).collect::<Vec<_>>())
}

/// The moves that a [`Style::Thinking`] level likes best.
fn think(
    search: &mut Search,
    proof: u64,
    playouts: u64,
    sets_traps: bool,
    random: &mut Pcg64Mcg,
) -> Spaces {
    let moves = search.board.moves();
    // Ends a won game without dawdling, and never gives a lost one away at once.
    let watched = search.rationed(0.2, WATCH_NODES, |search| watch(search, 2 * TRACKER_MOVES));
    let moves = watched.unwrap_or(moves);
    if moves.size() < 2 {
        return moves;
    }
    let start = search.budget.spent();
    let open = match search.rationed(0.6, proof, |search| prove(search, moves, random)) {
        Proved::Winning(to) => return Spaces::only(to),
        Proved::Open(open) if open.is_empty() && sets_traps => {
            let rest = proof.saturating_sub(search.budget.spent() - start);
            search.rationed(0.6, rest, |search| trickiest(search, moves))
        }
        Proved::Open(open) => open.or(moves),
    };
    if open.size() < 2 || search.budget.check().is_err() {
        return roomiest(search, open);
    }
    let ranked = search.rationed(1.0, playouts, |search| prospects(search, open, random));
    Spaces::only(ranked[0].to)
}

enum Proved {
    Winning(SpaceId),
    /// The moves not known to lose.
    Open(Spaces),
}

/// Gives every move a small budget before any gets a large one, as one easy win is enough.
fn prove(search: &mut Search, moves: Spaces, random: &mut Pcg64Mcg) -> Proved {
    let mut open = moves;
    let mut nodes = 64;
    while !open.is_empty() && search.budget.check().is_ok() {
        let first = random.random_range(0..open.size());
        for to in open.skip(first).chain(open.take(first)) {
            match search.rationed(1.0, nodes, |search| search.wins_by(to)) {
                Ok(true) => return Proved::Winning(to),
                Ok(false) => open = open.without(to),
                Err(_) => {}
            }
        }
        nodes *= 4;
    }
    Proved::Open(open)
}
