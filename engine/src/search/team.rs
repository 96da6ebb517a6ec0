//! Several threads on one question.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use catchme_rules::Role;

use super::{Search, order};
use crate::limits::{Searched, Stopped};
use crate::spaces::{SpaceId, Spaces};
use crate::table::Key;
use crate::word::Word;

/// With fewer walls than this, the answer comes sooner than a thread starts.
const WALLS_WORTH_A_TEAM: u32 = 24;
/// With fewer walls than this, doing a search twice is cheaper than agreeing who does it.
const WALLS_WORTH_A_CLAIM: u32 = 25;

/// How many threads are below each position, by hash. A collision only changes the move order.
pub(super) struct Claims([AtomicU8; 1 << 14]);

impl<W: Word> Search<W> {
    /// Whether to go through [`Search::any_wins_in_team`] here.
    #[inline]
    pub(super) fn shares_work(&self) -> bool {
        self.board.walls_left() >= WALLS_WORTH_A_CLAIM && self.claims.is_some()
    }

    /// Whether the mover wins by any of `moves`. A move that another thread is working on is put
    /// off until last, by when the table usually has its answer.
    #[inline(never)]
    pub(super) fn any_wins_in_team(&mut self, mut moves: Spaces<W>) -> Searched<bool> {
        let turn = self.board.turn();
        // The Sheriff's first move usually wins, so a thread that tried another would be wasted.
        let mut join_in = turn == Role::Sheriff;
        let mut put_off = Spaces::<W>::default();
        while let Some(to) = order::best(&self.board, turn, moves) {
            moves = moves.without(to);
            let key = self.board.key_after(to);
            if !std::mem::take(&mut join_in) && self.claim(key).load(Relaxed) > 0 {
                put_off = put_off.with(to);
            } else if self.wins_by_claimed(to, key)? {
                return Ok(true);
            }
        }
        for to in put_off {
            if self.wins_by(to)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn wins_by_claimed(&mut self, to: SpaceId, key: Key) -> Searched<bool> {
        self.claim(key).fetch_add(1, Relaxed);
        let wins = self.wins_by(to);
        self.claim(key).fetch_sub(1, Relaxed);
        wins
    }

    fn claim(&self, key: Key) -> &AtomicU8 {
        let Claims(counts) = &**self.claims.as_ref().expect("only a team claims");
        &counts[key.place_among(counts.len())]
    }

    /// Has `threads` threads ask `question` over one table, and takes the first answer.
    pub fn together<T: Send>(
        &mut self,
        threads: usize,
        question: impl Fn(&mut Self) -> Searched<T> + Sync,
    ) -> Searched<T> {
        if threads < 2 || self.board.walls_left() < WALLS_WORTH_A_TEAM {
            return question(self);
        }
        let claims = Arc::new(Claims(std::array::from_fn(|_| AtomicU8::new(0))));
        let answered = Arc::new(AtomicBool::new(false));
        let work = || {
            let budget = self.budget.for_thread(threads, &answered);
            let mut search = Search::over(self.board.clone(), budget, self.table.clone());
            search.claims = Some(claims.clone());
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
