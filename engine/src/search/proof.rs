//! Who wins, however long it takes.
//!
//! Only positions with the Gangster to move are stored. The Sheriff looks up all his moves before
//! he searches any, which finds what an entry of his own would, and more.

use catchme_rules::Role;

use super::{Search, order};
use crate::limits::Searched;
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
        // The Gangster's move may take the Sheriff's last wall only if they share a space.
        if board.exits(board.other()) <= u32::from(board.other() == board.mover()) {
            return Ok(!board.moves().is_empty());
        }
        self.gangster_wins()
    }

    /// Whether the mover wins by going to `to`.
    pub fn wins_by(&mut self, to: SpaceId) -> Searched<bool> {
        Ok(!self.after(to, Search::mover_wins)?)
    }

    /// The Sheriff must have a wall left after any move, so that dead ends lose.
    fn gangster_wins(&mut self) -> Searched<bool> {
        let (key, walls_left) = (self.board.key(), self.board.walls_left());
        if let Some(fact) = self.winners(walls_left).get(key) {
            return Ok(fact.holds);
        }
        let before = self.budget.spent();
        self.budget.spend(1)?;
        let holds = self.gangster_has_a_winning_run()?;
        let size = (self.budget.spent() - before).ilog2() as u8 + 1;
        self.winners(walls_left).put(key, Fact { holds, size });
        Ok(holds)
    }

    #[inline(always)]
    fn gangster_has_a_winning_run(&mut self) -> Searched<bool> {
        let board = &self.board;
        let runs = board.neighbours(board.mover()).without(board.other()) & board.with_exits(2);
        if self.shares_work() {
            return self.any_wins_in_team(runs);
        }
        let Some(first) = order::best(board, Role::Gangster, runs) else { return Ok(false) };
        // If his best run fails, nearly always they all do, so the rest are not worth ranking.
        let (mut next, mut rest) = (Some(first), runs.without(first));
        while let Some(to) = next {
            if !self.after(to, Search::sheriff_wins)? {
                return Ok(true);
            }
            next = rest.next();
        }
        Ok(false)
    }

    fn sheriff_wins(&mut self) -> Searched<bool> {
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
            // Stuck there, the Sheriff loses to any move at all; otherwise not to a dead end.
            let stuck = board.exits(to) <= 1 + u32::from(together);
            if (if stuck { escapes } else { runs } - barred).is_empty() {
                return Ok(true);
            }
            if !stuck {
                table.prefetch(board.key_after(to));
                open = open.with(to);
            }
        }
        // Ranking first gives the entries time to arrive.
        let mut next = order::best(board, Role::Sheriff, open);
        for to in open {
            if table.get(board.key_after(to)).is_some_and(|fact| !fact.holds) {
                return Ok(true);
            }
        }
        if self.shares_work() {
            return self.any_wins_in_team(open);
        }
        while let Some(to) = next {
            if !self.after(to, Search::gangster_wins)? {
                return Ok(true);
            }
            open = open.without(to);
            next = order::best(&self.board, Role::Sheriff, open);
        }
        Ok(false)
    }
}
