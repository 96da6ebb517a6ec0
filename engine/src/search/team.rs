//! Several threads on one question.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use catchme_rules::Role;

use super::{Ranking, Search};
use crate::limits::{Searched, Stopped};
use crate::spaces::{SpaceId, Spaces};
use crate::table::Key;

/// With fewer walls than this, the answer comes sooner than a thread starts.
const WALLS_WORTH_A_TEAM: u32 = 24;
/// With fewer walls than this, doing a search twice is cheaper than agreeing who does it.
const WALLS_WORTH_A_CLAIM: u32 = 20;

/// How many threads are below each position, by hash. A collision only changes the move order.
pub(super) struct Claims([AtomicU8; 1 << 14]);

impl Claims {
    fn on(&self, key: Key) -> &AtomicU8 {
        &self.0[key.place_among(self.0.len())]
    }
}

impl Search {
    /// Whether the mover wins by any of `moves`. In a team, a move that another thread is working
    /// on is put off until last, by when the table usually has its answer.
    #[inline]
    pub(super) fn any_wins(
        &mut self,
        moves: Ranking,
        wins_by: impl Fn(&mut Search, SpaceId) -> Searched<bool>,
    ) -> Searched<bool> {
        if self.board.walls_left() >= WALLS_WORTH_A_CLAIM
            && let Some(claims) = self.claims.clone()
        {
            return self.any_wins_in_team(&claims, moves, wins_by);
        }
        for to in moves {
            if wins_by(self, to)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(never)]
    fn any_wins_in_team(
        &mut self,
        claims: &Claims,
        moves: Ranking,
        wins_by: impl Fn(&mut Search, SpaceId) -> Searched<bool>,
    ) -> Searched<bool> {
        let mut put_off = Spaces::default();
        for (tried, to) in moves.enumerate() {
            let claim = claims.on(self.board.key_after(to));
            // The Sheriff's first move usually wins, so a thread that tried another would be wasted.
            let join_in = tried == 0 && self.board.turn() == Role::Sheriff;
            if claim.load(Relaxed) > 0 && !join_in {
                put_off = put_off.with(to);
                continue;
            }
            claim.fetch_add(1, Relaxed);
            let wins = wins_by(self, to);
            claim.fetch_sub(1, Relaxed);
            if wins? {
                return Ok(true);
            }
        }
        for to in put_off {
            if wins_by(self, to)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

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
