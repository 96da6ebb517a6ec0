//! Who wins, however long it takes.

use super::Search;
use crate::limits::Searched;
use crate::spaces::SpaceId;
use crate::table::Fact;

impl Search {
    /// Whether the player to move wins with perfect play.
    pub fn mover_wins(&mut self) -> Searched<bool> {
        self.budget.spend(1)?;
        let key = self.board.key();
        if let Some(fact) = self.table.get(key) {
            return Ok(fact.holds);
        }
        let before = self.budget.spent();
        let moves = self.push_moves();
        let mut wins = Ok(false);
        for index in moves.clone() {
            wins = self.wins_by(self.pending_move(index));
            if !matches!(wins, Ok(false)) {
                break;
            }
        }
        self.pending.truncate(moves.start);
        let size = (self.budget.spent() - before + 1).ilog2() as u8 + 1;
        self.table.put(key, Fact { holds: wins?, size });
        wins
    }

    /// Whether the mover wins by going to `to`.
    pub fn wins_by(&mut self, to: SpaceId) -> Searched<bool> {
        Ok(!self.after(to, Search::mover_wins)?)
    }
}
