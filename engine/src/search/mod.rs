//! Exact searches. Each leaves the board as it found it, even when it is stopped.

mod grounds;
mod guide;
mod guided;
mod horizon;
mod order;
mod precedents;
mod proof;
mod team;
#[cfg(test)]
mod training;

use std::sync::Arc;

use catchme_rules::{House, Position};

use self::grounds::WallBits;
use self::precedents::Precedents;
use crate::Limits;
use crate::board::Board;
use crate::limits::Budget;
use crate::spaces::SpaceId;
use crate::table::TranspositionTable;
use crate::word::Word;

pub(crate) use order::ranked;

/// About how fast a search finds facts worth keeping.
const ENTRIES_PER_SECOND: f64 = 1e6;
/// The size of the table for endgames: half of a common processor's second-level cache.
const ENDGAME_BYTES: usize = 512 << 10;
/// A position with at most this many unused walls is an endgame.
const ENDGAME_WALLS: u32 = 21;
/// The least [size](guide::Guess::size) of a proof that is worth a look beyond the precedents.
const SIZE_WORTH_SHARING: i32 = 7;

/// What a thread remembers for itself. Endgames are most of a proof, and each recurs soon or never,
/// so they are kept only here, in the processor's cache.
enum OwnTable {
    /// Proofs of any size, with their grounds.
    Precedents(Precedents),
    /// The winners of endgames, in a house that is too large for grounds.
    Endgames(TranspositionTable),
    /// The shared table is small enough for the cache itself.
    None,
}

/// One thread's board and budget, with what has been learnt so far.
pub(crate) struct Search<W = u128> {
    pub board: Board<W>,
    pub budget: Budget,
    pub table: Arc<TranspositionTable>,
    own_table: OwnTable,
    bits: WallBits<W>,
    /// How many threads [`Search::together`] uses.
    threads: usize,
    /// The guide's guess at the size of the current proof, as the binary logarithm of its nodes.
    /// The guide is consulted only while this is large.
    expected_size: i32,
    /// Present while other threads work on the same question.
    claims: Option<Arc<team::Claims>>,
}

impl<W: Word> Search<W> {
    /// A search of `root` and what follows it, with a table that fits the job.
    pub fn new(house: &House, root: &Position, limits: &Limits) -> Self {
        Search::sized(house, root, limits, 0)
    }

    /// A search that will be asked only who wins. If it has precedents, it keeps few facts beside
    /// them, and a smaller table is quicker to set up and to read.
    pub fn for_winner(house: &House, root: &Position, limits: &Limits) -> Self {
        Search::sized(house, root, limits, 4)
    }

    /// With precedents, the table is halved `halvings` times.
    fn sized(house: &House, root: &Position, limits: &Limits, halvings: u32) -> Self {
        let board = Board::new(house, root);
        let bits = WallBits::new(&board);
        let halvings = if bits.is_empty() { 0 } else { halvings };
        // A proof roughly doubles with every two walls.
        let by_walls = 1 << (board.walls_left() / 2).saturating_sub(halvings).clamp(10, 40);
        let by_nodes = limits.nodes.map_or(u64::MAX, |nodes| nodes / 2);
        let by_time = limits.deadline.map_or(u64::MAX, |deadline| {
            let time = deadline.saturating_duration_since(std::time::Instant::now());
            (time.as_secs_f64() * ENTRIES_PER_SECOND) as u64
        });
        let table =
            TranspositionTable::new(by_nodes.min(by_walls).min(by_time), limits.memory_bytes);
        Search::over(board, bits, Budget::new(limits), Arc::new(table), limits.threads)
    }

    /// A search at the same position for another thread, which shares the table.
    fn for_thread(&self, budget: Budget) -> Self {
        Search::over(self.board.clone(), self.bits.clone(), budget, self.table.clone(), 1)
    }

    fn over(
        board: Board<W>,
        bits: WallBits<W>,
        budget: Budget,
        table: Arc<TranspositionTable>,
        threads: usize,
    ) -> Self {
        let own_table = if !bits.is_empty() {
            OwnTable::Precedents(Precedents::new(table.bytes()))
        } else if table.bytes() > 4 * ENDGAME_BYTES {
            OwnTable::Endgames(TranspositionTable::new(u64::MAX, ENDGAME_BYTES))
        } else {
            OwnTable::None
        };
        Search {
            board,
            budget,
            table,
            own_table,
            bits,
            threads,
            expected_size: i32::MAX,
            claims: None,
        }
    }

    /// Does without the guide, which is not worth its time in a search of a few hundred nodes.
    pub fn unguided(self) -> Self {
        Search { expected_size: 0, ..self }
    }

    /// The table that holds the winners of positions with `walls_left` unused walls, unless those
    /// are only among the precedents.
    #[inline(always)]
    fn winners(&self, walls_left: u32) -> Option<&TranspositionTable> {
        match &self.own_table {
            OwnTable::Precedents(_)
                if walls_left <= ENDGAME_WALLS || self.expected_size < SIZE_WORTH_SHARING =>
            {
                None
            }
            OwnTable::Endgames(table) if walls_left <= ENDGAME_WALLS => Some(table),
            _ => Some(&self.table),
        }
    }

    #[inline(always)]
    fn precedents(&self) -> Option<&Precedents> {
        match &self.own_table {
            OwnTable::Precedents(precedents) => Some(precedents),
            _ => None,
        }
    }

    #[inline(always)]
    fn precedents_mut(&mut self) -> Option<&mut Precedents> {
        match &mut self.own_table {
            OwnTable::Precedents(precedents) => Some(precedents),
            _ => None,
        }
    }

    /// Asks `question` about the position after the mover goes to `to`.
    #[inline(always)]
    pub fn after<T>(&mut self, to: SpaceId, question: impl FnOnce(&mut Self) -> T) -> T {
        let from = self.board.play(to);
        let answer = question(self);
        self.board.undo(from);
        answer
    }

    /// Runs `job` on `share` of what is left of the budget, and on at most `nodes` nodes.
    pub fn rationed<T>(&mut self, share: f64, nodes: u64, job: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.budget.allow(self.budget.part(share, nodes));
        let answer = job(self);
        self.budget.allow(whole);
        answer
    }
}
