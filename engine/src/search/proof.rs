//! Who wins, however long it takes.
//!
//! Only positions with the Gangster to move are stored. On the Sheriff's turn, the position after
//! each of his moves is looked up before any is searched. That finds everything that an entry for
//! his own position would, and more.
//!
//! Each step takes the board's `unused` walls as bits, and returns its answer's
//! [grounds](super::grounds).

use catchme_rules::Role::{self, Gangster, Sheriff};

use super::grounds::{Grounds, crossed, lowest};
use super::precedents::Case;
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
        // If the Sheriff has no wall left, any safe move wins. So it does if he has one and the
        // Gangster is in the same space: that wall is then the Gangster's only move, and uses it
        // up.
        if board.turn() == Gangster
            && board.exits(board.other()) <= u32::from(board.other() == board.mover())
        {
            return Ok(!board.moves().is_empty());
        }
        Ok(self.prove(self.bits.unused(board))?.winner() == self.board.turn())
    }

    /// Whether the mover wins by going to `to`.
    pub fn wins_by(&mut self, to: SpaceId) -> Searched<bool> {
        Ok(!self.after(to, Search::mover_wins)?)
    }

    /// Settles the board's position. If the Gangster is to move, the Sheriff must have a wall left
    /// after any move, because a move into a dead end is taken for a loss.
    pub(super) fn prove(&mut self, unused: u64) -> Searched<Grounds> {
        let board = &self.board;
        if board.turn() == Sheriff {
            return self.sheriffs_turn(unused);
        }
        let case = self.case(unused, board.mover(), board.other());
        if let Some(grounds) = self.precedents().and_then(|known| known.get(case)) {
            return Ok(grounds);
        }
        if let Some(fact) = self.winners(board.walls_left()).and_then(|it| it.get(board.key())) {
            return Ok(Grounds::only_for(unused, fact.holds));
        }
        with_best_instructions(
            #[inline(always)]
            || self.gangsters_turn(unused),
        )
    }

    #[inline(always)]
    fn case(&self, unused: u64, gangster: SpaceId, sheriff: SpaceId) -> Case {
        Case { unused, gangster, sheriff, near: self.bits.around(gangster) }
    }

    /// Like [`Search::prove`] with the Gangster to move, for a position that the tables lack.
    #[inline(always)]
    fn gangsters_turn(&mut self, unused: u64) -> Searched<Grounds> {
        let before = self.budget.spent();
        let (runs, mut grounds) = self.live_runs(unused)?;
        if !runs.is_empty() {
            grounds = self.try_runs(unused, runs, grounds)?;
            if let Some(table) = self.winners(self.board.walls_left()) {
                let size = (self.budget.spent() - before).ilog2() as u8 + 1;
                table.put(self.board.key(), Fact { holds: grounds.winner() == Gangster, size });
            }
        }
        let case = self.case(unused, self.board.mover(), self.board.other());
        if let Some(precedents) = self.precedents_mut() {
            precedents.put(case, grounds);
        }
        Ok(grounds)
    }

    /// The Gangster's moves that do not lose at once, and the grounds on which the others do. A
    /// move loses at once if it leads to a dead end, or to a space with one way on, which the
    /// Sheriff can block. A move of the second kind is charged as if it were played, because the
    /// levels' strength is set in nodes.
    #[inline(always)]
    fn live_runs(&mut self, unused: u64) -> Searched<(Spaces<W>, Grounds)> {
        let (board, bits) = (&self.board, &self.bits);
        let (from, sheriff) = (board.mover(), board.other());
        let left = Spaces::only(from);
        let moves = board.neighbours(from).without(sheriff);
        let runs = moves & board.with_exits(2);
        let open = board.with_exits(2) - left.when(board.exits(from) == 2);
        let blocks = board.neighbours(sheriff) & open;
        let beyond = |to| board.neighbours(to) - left.when(board.walls_between(from, to) == 1);
        let mut cut_off = Spaces::<W>::default();
        for to in runs {
            let onward = beyond(to) & open;
            let is_cut_off =
                (onward.size() < 2) & (onward - blocks).is_empty() & !blocks.without(to).is_empty();
            cut_off ^= Spaces::only(to).when(is_cut_off);
        }
        let mut grounds = bits.dead_ends(unused, [from, sheriff], moves - runs);
        for to in cut_off {
            let Some(block) = (beyond(to) & open).or(blocks.without(to)).next() else { continue };
            let (run, reply) = (bits.door(from, to), bits.door(sheriff, block));
            let rest = crossed(crossed(unused, run), reply);
            let end = bits.dead_ends(rest, [to, block], beyond(to).without(block));
            grounds = grounds | end.before_winner(reply).before_loser(run);
        }
        self.budget.spend(1 + cut_off.size() as u64)?;
        Ok((runs - cut_off, grounds))
    }

    /// Tries the Gangster's `runs`. His other moves lose on the grounds `lost`.
    #[inline(always)]
    fn try_runs(&mut self, unused: u64, runs: Spaces<W>, mut lost: Grounds) -> Searched<Grounds> {
        if self.is_guided(runs, Gangster) {
            return self.try_guided(unused, runs, lost);
        }
        // If his best run fails, nearly always they all do, so the rest are not worth ranking.
        let (mut next, mut rest) = (order::best(&self.board, Gangster, runs), runs);
        while let Some(to) = next {
            let door = self.bits.door(self.board.mover(), to);
            let grounds = self.after(
                to,
                #[inline(always)]
                |next| next.sheriffs_turn(crossed(unused, door)),
            )?;
            if let Some(won) = add_move(Gangster, door, grounds, &mut lost) {
                return Ok(won);
            }
            rest = rest.without(to);
            next = rest.next();
        }
        Ok(lost)
    }

    #[inline(always)]
    fn sheriffs_turn(&mut self, unused: u64) -> Searched<Grounds> {
        with_best_instructions(
            #[inline(always)]
            || self.try_sheriffs_moves(unused),
        )
    }

    #[inline(always)]
    fn try_sheriffs_moves(&mut self, unused: u64) -> Searched<Grounds> {
        self.budget.spend(1)?;
        let (board, bits) = (&self.board, &self.bits);
        let (from, gangster) = (board.mover(), board.other());
        // The moves after which he is sure of another.
        let free = (board.neighbours(from) & board.with_exits(2))
            - (Spaces::only(gangster) - board.with_exits(3));
        if let Some(won) = self.win_at_once(unused, free) {
            return Ok(won);
        }
        let (mut open, mut lost) = (free, Grounds::new(Gangster, 0, 0));
        let table = self.winners(board.walls_left().saturating_sub(1));
        if let Some(table) = table {
            open.for_each(|to| table.prefetch(board.key_after(to)));
        }
        if let Some(precedents) = self.precedents() {
            let case = |to| self.case(crossed(unused, bits.door(from, to)), gangster, to);
            // This first pass has no branch, so that its reads of memory overlap.
            let mut known = Spaces::<W>::default();
            for to in open {
                known ^= Spaces::only(to).when(precedents.has(case(to)));
            }
            for to in known {
                let Some(grounds) = precedents.get(case(to)) else { continue };
                if let Some(won) = add_move(Sheriff, bits.door(from, to), grounds, &mut lost) {
                    return Ok(won);
                }
                open = open.without(to);
            }
        }
        if let Some(table) = table {
            for to in open {
                let Some(fact) = table.get(board.key_after(to)) else { continue };
                let door = bits.door(from, to);
                let grounds = Grounds::only_for(crossed(unused, door), fact.holds);
                if let Some(won) = add_move(Sheriff, door, grounds, &mut lost) {
                    return Ok(won);
                }
                open = open.without(to);
            }
        }
        if self.is_guided(open, Sheriff) {
            lost = self.try_guided(unused, open, lost)?;
            if lost.winner() == Sheriff {
                return Ok(lost);
            }
            open = Spaces::default();
        }
        while let Some(to) = order::best(&self.board, Sheriff, open) {
            let door = self.bits.door(from, to);
            let grounds = self.after(
                to,
                #[inline(always)]
                |next| next.gangsters_turn(crossed(unused, door)),
            )?;
            if let Some(won) = add_move(Sheriff, door, grounds, &mut lost) {
                return Ok(won);
            }
            open = open.without(to);
        }
        Ok(lost | self.stuck(unused, self.board.neighbours(from) - free))
    }

    /// The Sheriff's win by a move that leaves the Gangster nowhere to go. After one of the `free`
    /// moves, it is enough that the Gangster has only dead ends.
    #[inline(always)]
    fn win_at_once(&self, unused: u64, free: Spaces<W>) -> Option<Grounds> {
        let board = &self.board;
        let (from, gangster) = (board.mover(), board.other());
        let (left, moves) = (Spaces::only(from), board.neighbours(from));
        let escapes = board.neighbours(gangster);
        let runs = (escapes & board.with_exits(2)) - left.when(board.exits(from) == 2);
        if runs.size() > 1 {
            return None;
        }
        let is_last_wall = escapes.contains(from) && board.walls_between(from, gangster) == 1;
        // He bars a space by standing in it, and the one that he leaves by using its last wall.
        let barring = |ways: Spaces<W>| {
            let behind = Spaces::only(gangster).when((ways == left) & is_last_wall);
            moves.when(ways.is_empty()) | (ways | behind).when(ways.size() == 1)
        };
        let to = (barring(runs) & free | barring(escapes) & moves).next()?;
        let door = self.bits.door(from, to);
        let dead_ends = escapes.without(to) - left.when((to == gangster) & is_last_wall);
        let end = self.bits.dead_ends(crossed(unused, door), [gangster, to], dead_ends);
        Some(end.before_winner(door))
    }

    /// Why the Sheriff gains nothing by a door that is shut, or by one of `moves`, after which the
    /// Gangster has a move and he has none.
    #[inline(always)]
    fn stuck(&self, unused: u64, moves: Spaces<W>) -> Grounds {
        let (bits, from, gangster) = (&self.bits, self.board.mover(), self.board.other());
        let mut grounds = Grounds::new(Gangster, 0, bits.shut(unused, from));
        for to in moves {
            let door = bits.door(from, to);
            let rest = crossed(unused, door);
            let escape = lowest(bits.around(gangster) & rest);
            let end = Grounds::new(Gangster, escape, bits.around(to) & !rest);
            grounds = grounds | end.before_loser(door);
        }
        grounds
    }
}

/// Takes the `grounds` of the position after `mover` went through `door`. If he wins there, this
/// returns the grounds of his win. Otherwise it adds to those on which he has `lost` so far.
#[inline(always)]
pub(super) fn add_move(
    mover: Role,
    door: u64,
    grounds: Grounds,
    lost: &mut Grounds,
) -> Option<Grounds> {
    if grounds.winner() == mover {
        return Some(grounds.before_winner(door));
    }
    *lost = *lost | grounds.before_loser(door);
    None
}
