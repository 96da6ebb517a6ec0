//! Several threads on one question.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use super::Search;
use crate::limits::{Searched, Stopped};
use crate::spaces::SpaceId;
use crate::word::Word;

/// With fewer walls than this, the answer comes sooner than a thread starts.
const WALLS_WORTH_A_TEAM: u32 = 24;
/// With fewer walls than this, doing a search twice is cheaper than agreeing who does it.
const WALLS_WORTH_A_CLAIM: u32 = 25;

/// How many threads are searching each position, by the position's hash. A collision only changes
/// the order of moves.
pub(super) struct Claims([AtomicU8; 1 << 14]);

impl<W: Word> Search<W> {
    /// Whether another thread is working on the move to `to`.
    pub(super) fn is_claimed(&self, to: SpaceId) -> bool {
        self.claim(to).is_some_and(|claim| claim.load(Relaxed) > 0)
    }

    /// Like [`Search::after`], but claims the move meanwhile, so that other threads try their
    /// other moves first.
    pub(super) fn after_claiming<T>(
        &mut self,
        to: SpaceId,
        question: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.claim(to).map(|claim| claim.fetch_add(1, Relaxed));
        let answer = self.after(to, question);
        self.claim(to).map(|claim| claim.fetch_sub(1, Relaxed));
        answer
    }

    fn claim(&self, to: SpaceId) -> Option<&AtomicU8> {
        let Claims(counts) = &**self.claims.as_ref()?;
        let is_worth_it = self.board.walls_left() >= WALLS_WORTH_A_CLAIM;
        is_worth_it.then(|| &counts[self.board.key_after(to).place_among(counts.len())])
    }

    /// Has each of the search's threads ask `question` over one table, and takes the first answer.
    pub fn together<T: Send>(
        &mut self,
        question: impl Fn(&mut Self) -> Searched<T> + Sync,
    ) -> Searched<T> {
        let threads = self.threads;
        if threads < 2 || self.board.walls_left() < WALLS_WORTH_A_TEAM {
            return question(self);
        }
        let claims = Arc::new(Claims(std::array::from_fn(|_| AtomicU8::new(0))));
        let answered = Arc::new(AtomicBool::new(false));
        let work = || {
            let budget = self.budget.for_thread(threads, &answered);
            let mut search = self.for_thread(budget);
            search.claims = Some(claims.clone());
            let answer = question(&mut search);
            answered.fetch_or(answer.is_ok(), Relaxed);
            (answer, search.budget.spent())
        };
        let outcomes: Vec<_> = std::thread::scope(|scope| {
            // If the system refuses to start a thread, the search goes on with fewer.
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
