//! Exact searches. Each leaves the board as it found it, even when it is stopped.

mod guide;
mod guided;
mod horizon;
mod order;
mod proof;
mod team;
#[cfg(test)]
mod training;

use std::sync::Arc;

use catchme_rules::{House, Position};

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

/// One thread's board and budget, with what has been learnt so far.
pub(crate) struct Search<W = u128> {
    pub board: Board<W>,
    pub budget: Budget,
    pub table: Arc<TranspositionTable>,
    /// This thread's own small table for endgames, if the shared table is large. Endgames are most
    /// of a proof, and each recurs soon or never, so they are best kept in the processor's cache.
    endgames: Option<TranspositionTable>,
    /// The guide's guess at the size of the current proof, as the binary logarithm of its nodes.
    /// The guide is consulted only while this is large.
    expected_size: i32,
    /// Present while other threads work on the same question.
    claims: Option<Arc<team::Claims>>,
}

impl<W: Word> Search<W> {
    /// A search of `root` and what follows it, with a table that fits the job.
    pub fn new(house: &House, root: &Position, limits: &Limits) -> Self {
        let board = Board::new(house, root);
        // A proof roughly doubles with every two walls.
        let by_walls = 1 << (board.walls_left() / 2).clamp(10, 40);
        let by_nodes = limits.nodes.map_or(u64::MAX, |nodes| nodes / 2);
        let by_time = limits.deadline.map_or(u64::MAX, |deadline| {
            let time = deadline.saturating_duration_since(std::time::Instant::now());
            (time.as_secs_f64() * ENTRIES_PER_SECOND) as u64
        });
        let table =
            TranspositionTable::new(by_nodes.min(by_walls).min(by_time), limits.memory_bytes);
        Search::over(board, Budget::new(limits), Arc::new(table))
    }

    fn over(board: Board<W>, budget: Budget, table: Arc<TranspositionTable>) -> Self {
        let endgames = (table.bytes() > 4 * ENDGAME_BYTES)
            .then(|| TranspositionTable::new(u64::MAX, ENDGAME_BYTES));
        Search { board, budget, table, endgames, expected_size: i32::MAX, claims: None }
    }

    /// Does without the guide, which is not worth its time in a search of a few hundred nodes.
    pub fn unguided(self) -> Self {
        Search { expected_size: 0, ..self }
    }

    /// The table that holds the winners of positions with `walls_left` unused walls.
    #[inline(always)]
    fn winners(&self, walls_left: u32) -> &TranspositionTable {
        self.endgames.as_ref().filter(|_| walls_left <= ENDGAME_WALLS).unwrap_or(&self.table)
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
