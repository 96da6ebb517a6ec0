//! Several threads on one question.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use super::Search;
use crate::limits::{Searched, Stopped};
use crate::table::Key;

/// With fewer walls than this, the answer comes sooner than a thread starts.
const WALLS_WORTH_A_TEAM: u32 = 24;

/// How many threads are below each position, by hash. A collision only changes the move order.
pub(super) struct Claims([AtomicU8; 1 << 14]);

impl Claims {
    pub fn on(&self, key: Key) -> &AtomicU8 {
        &self.0[key.place_among(self.0.len())]
    }
}

impl Search {
    /// Has `threads` threads ask `question` over one table, and takes the first answer.
    pub fn together<T: Send>(
        &mut self,
        threads: usize,
        question: impl Fn(&mut Search) -> Searched<T> + Sync,
    ) -> Searched<T> {
        if threads < 2 || self.board.walls_left() < WALLS_WORTH_A_TEAM {
            return question(self);
        }
        let claims = Arc::new(Claims(std::array::from_fn(|_| AtomicU8::new(0))));
        let answered = Arc::new(AtomicBool::new(false));
        let work = || {
            let mut search = Search {
                board: self.board.clone(),
                budget: self.budget.for_thread(threads, &answered),
                table: self.table.clone(),
                claims: Some(claims.clone()),
                pending: Vec::new(),
            };
            let answer = question(&mut search);
            answered.fetch_or(answer.is_ok(), Relaxed);
            (answer, search.budget.spent())
        };
        let outcomes: Vec<_> = std::thread::scope(|scope| {
            // A thread that the system refuses is done without.
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
            let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
            let joined =
                helpers.into_iter().map(|helper| helper.join().expect("a search panicked"));
            std::iter::once(work()).chain(joined).collect()
        });
        self.budget.absorb(outcomes.iter().map(|outcome| outcome.1).sum());
        outcomes.into_iter().find_map(|outcome| outcome.0.ok()).ok_or(Stopped)
    }
}
