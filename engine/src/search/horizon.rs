//! Who wins within a given number of plies, and so how long a win takes.

use catchme_rules::Role;

use super::{Search, order};
use crate::limits::Searched;
use crate::table::{Fact, Question};
use crate::word::Word;

/// Shallower questions are answered faster than they are looked up.
const PLIES_WORTH_STORING: u32 = 7;

impl<W: Word> Search<W> {
    /// Whether `role` can force the game to end in its favour within `plies` plies.
    pub fn wins_within(&mut self, role: Role, plies: u32) -> Searched<bool> {
        self.budget.spend(1)?;
        let attacking = self.board.turn() == role;
        let moves = self.board.moves();
        if moves.is_empty() {
            return Ok(!attacking && self.plies_to_lose() <= plies);
        }
        // The Gangster wins only by a move of his own, so a last ply that is the Sheriff's is of no
        // use to him.
        let idle = u32::from(role == Role::Gangster && attacking == plies.is_multiple_of(2));
        let plies = plies.saturating_sub(idle);
        if plies == 0 {
            return Ok(false);
        }
        if plies < PLIES_WORTH_STORING {
            // The attacker's last move can take only two ways out from the defender: the space that
            // it leaves, and the space that it enters. If the defender has another, the move cannot
            // win and is not played. It is charged all the same, because the levels' strength is
            // set in nodes.
            let is_last = attacking && plies <= 2;
            let ways_out = self.board.neighbours(self.board.other()).without(self.board.mover());
            for to in moves {
                if is_last && !ways_out.without(to).is_empty() {
                    self.budget.spend(plies.into())?;
                } else if self.after(to, |next| next.wins_within(role, plies - 1))? == attacking {
                    return Ok(attacking);
                }
            }
            return Ok(!attacking);
        }
        if plies >= self.board.walls_left() {
            return Ok(self.mover_wins()? == attacking);
        }
        let key = self.board.key().asking(Question::WinsWithin(role));
        // A win within fewer plies is a win within more, and no win within more is none within
        // fewer.
        if let Some(Fact { holds, size }) = self.table.get(key)
            && (if holds { u32::from(size) <= plies } else { u32::from(size) >= plies })
        {
            return Ok(holds);
        }
        let (mut holds, mut untried) = (!attacking, moves);
        while let Some(to) = order::best(&self.board, self.board.turn(), untried) {
            untried = untried.without(to);
            holds = self.after(to, |next| next.wins_within(role, plies - 1))?;
            if holds == attacking {
                break;
            }
        }
        self.table.put(key, Fact { holds, size: plies as u8 });
        Ok(holds)
    }

    /// The winner, and the plies left if the winner hurries and the loser delays.
    pub fn value(&mut self) -> Searched<(Role, u32)> {
        let turn = self.board.turn();
        let winner = if self.mover_wins()? { turn } else { turn.other() };
        let mut plies = 0;
        while !self.wins_within(winner, plies)? {
            plies += 1;
        }
        Ok((winner, plies))
    }

    /// For a mover without a move: 1 if the Gangster has yet to walk into the Sheriff, else 0.
    fn plies_to_lose(&self) -> u32 {
        self.board.exits(self.board.mover()).min(1)
    }
}
