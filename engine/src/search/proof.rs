//! Who wins, however long it takes.
//!
//! Only positions with the Gangster to move are stored. On the Sheriff's turn, the position after
//! each of his moves is looked up before any is searched. That finds everything that an entry for
//! his own position would, and more.

use catchme_rules::Role;

use super::{Search, order};
use crate::limits::Searched;
use crate::machine::with_best_instructions;
use crate::spaces::{SpaceId, Spaces};
use crate::table::Fact;
use crate::word::Word;

impl<W: Word> Search<W> {
    /// Whether the player to move wins with perfect play.
    pub fn mover_wins(&mut self) -> Searched<bool> {
        let board = &self.board;
        if board.turn() == Role::Sheriff {
            return self.sheriff_wins();
        }
        // If the Sheriff has no wall left, any safe move wins. So it does if he has one and the
        // Gangster is in the same space: that wall is then the Gangster's only move, and uses it
        // up.
        if board.exits(board.other()) <= u32::from(board.other() == board.mover()) {
            return Ok(!board.moves().is_empty());
        }
        if let Some(fact) = self.winners(board.walls_left()).get(board.key()) {
            return Ok(fact.holds);
        }
        with_best_instructions(
            #[inline(always)]
            || self.gangster_wins(),
        )
    }

    /// Whether the mover wins by going to `to`.
    pub fn wins_by(&mut self, to: SpaceId) -> Searched<bool> {
        Ok(!self.after(to, Search::mover_wins)?)
    }

    /// Whether the Gangster, who is to move, wins. Call it only if the Sheriff will have a wall
    /// left after any move, because it takes a move into a dead end for a loss.
    #[inline(always)]
    fn gangster_wins(&mut self) -> Searched<bool> {
        let before = self.budget.spent();
        let runs = self.live_runs()?;
        if runs.is_empty() {
            return Ok(false);
        }
        let holds = self.any_run_wins(runs)?;
        let size = (self.budget.spent() - before).ilog2() as u8 + 1;
        self.winners(self.board.walls_left()).put(self.board.key(), Fact { holds, size });
        Ok(holds)
    }

    /// The Gangster's moves that do not lose at once. A move loses at once if it leads to a dead
    /// end, or to a space with one way on, which the Sheriff can block. A move of the second kind
    /// is charged as if it were played, because the levels' strength is set in nodes.
    #[inline(always)]
    fn live_runs(&mut self) -> Searched<Spaces<W>> {
        let board = &self.board;
        let (from, sheriff) = (board.mover(), board.other());
        let left = Spaces::only(from);
        let runs = board.neighbours(from).without(sheriff) & board.with_exits(2);
        let open = board.with_exits(2) - left.when(board.exits(from) == 2);
        let blocks = board.neighbours(sheriff) & open;
        let mut live = runs;
        for to in runs {
            let onward =
                (board.neighbours(to) - left.when(board.walls_between(from, to) == 1)) & open;
            let is_cut_off =
                (onward.size() < 2) & (onward - blocks).is_empty() & !blocks.without(to).is_empty();
            live ^= Spaces::only(to).when(is_cut_off);
        }
        self.budget.spend(1 + (runs - live).size() as u64)?;
        Ok(live)
    }

    #[inline(always)]
    fn any_run_wins(&mut self, runs: Spaces<W>) -> Searched<bool> {
        let board = &self.board;
        if self.is_guided(runs, Role::Gangster) {
            return self.any_wins_guided(runs);
        }
        let Some(first) = order::best(board, Role::Gangster, runs) else { return Ok(false) };
        // If his best run fails, nearly always they all do, so the rest are not worth ranking.
        let (mut next, mut rest) = (Some(first), runs.without(first));
        while let Some(to) = next {
            if !self.after(
                to,
                #[inline(always)]
                |next| next.sheriff_wins(),
            )? {
                return Ok(true);
            }
            next = rest.next();
        }
        Ok(false)
    }

    #[inline(always)]
    fn sheriff_wins(&mut self) -> Searched<bool> {
        with_best_instructions(
            #[inline(always)]
            || self.sheriff_has_a_winning_move(),
        )
    }

    #[inline(always)]
    fn sheriff_has_a_winning_move(&mut self) -> Searched<bool> {
        self.budget.spend(1)?;
        let board = &self.board;
        let (from, gangster) = (board.mover(), board.other());
        let left = Spaces::only(from);
        let escapes = board.neighbours(gangster);
        let runs = (escapes & board.with_exits(2)) - left.when(board.exits(from) == 2);
        let table = self.winners(board.walls_left().saturating_sub(1));
        let mut open = Spaces::<W>::default();
        for to in board.neighbours(from) {
            let together = to == gangster;
            let last_wall = together && board.walls_between(from, to) == 1;
            let barred = left.when(last_wall).with(to);
            // If the Sheriff would be stuck in `to`, he wins only if the Gangster has no move at
            // all. Otherwise it is enough that the Gangster has only dead ends.
            let stuck = board.exits(to) <= 1 + u32::from(together);
            if (if stuck { escapes } else { runs } - barred).is_empty() {
                return Ok(true);
            }
            if !stuck {
                table.prefetch(board.key_after(to));
                open = open.with(to);
            }
        }
        for to in open {
            match table.get(board.key_after(to)) {
                Some(Fact { holds: false, .. }) => return Ok(true),
                Some(_) => open = open.without(to),
                None => {}
            }
        }
        if self.is_guided(open, Role::Sheriff) {
            return self.any_wins_guided(open);
        }
        while let Some(to) = order::best(&self.board, Role::Sheriff, open) {
            if !self.after(
                to,
                #[inline(always)]
                |next| next.gangster_wins(),
            )? {
                return Ok(true);
            }
            open = open.without(to);
        }
        Ok(false)
    }
}
