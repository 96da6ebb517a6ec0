//! The large positions of a proof, where the [guide](super::guide) orders the moves and threads
//! share the work.

use catchme_rules::{ByRole, Role};

use super::Search;
use super::grounds::{Grounds, crossed};
use super::guide::{Guess, guess};
use super::proof::add_move;
use crate::limits::Searched;
use crate::spaces::{SpaceId, Spaces};
use crate::word::Word;

/// The least [size](Guess::size) at which the guide saves more time than it takes. The Gangster
/// must usually try all his moves anyway, so their order matters less.
const SIZE_WORTH_GUIDING: ByRole<i32> = ByRole { gangster: 12, sheriff: 8 };
/// The guide is not asked about more moves than this. Such a position is too large to prove anyway.
const MOST_MOVES: usize = 16;

impl<W: Word> Search<W> {
    /// Whether `turn`, who is to move, should choose among `moves` by [`Search::try_guided`].
    #[inline(always)]
    pub(super) fn is_guided(&self, moves: Spaces<W>, turn: Role) -> bool {
        self.expected_size >= SIZE_WORTH_GUIDING[turn] && (2..=MOST_MOVES).contains(&moves.size())
    }

    /// `moves` in the order in which a large proof tries them. The table is likeliest to have the
    /// answers for the first.
    pub fn by_promise(&mut self, mut moves: Vec<SpaceId>) -> Vec<SpaceId> {
        let turn = self.board.turn();
        moves.sort_by_cached_key(|&to| -self.after(to, |next| guess(&next.board, turn)).promise);
        moves
    }

    /// Tries `moves`, where the mover's other moves lose on the grounds `lost`. A move that another
    /// thread is working on is put off until last, by when the table usually has its answer.
    #[inline(never)]
    pub(super) fn try_guided(
        &mut self,
        unused: u64,
        moves: Spaces<W>,
        mut lost: Grounds,
    ) -> Searched<Grounds> {
        let turn = self.board.turn();
        let mut ranked = [(0, Guess::default()); MOST_MOVES];
        let ranked = &mut ranked[..moves.size()];
        for (place, to) in ranked.iter_mut().zip(moves) {
            *place = (to, self.after(to, |next| guess(&next.board, turn)));
        }
        ranked.sort_unstable_by_key(|(_, guess)| -guess.promise);

        let mut put_off = Spaces::<W>::default();
        for (tried, &(to, guess)) in ranked.iter().enumerate() {
            // The Sheriff's first move usually wins, so a thread that tried another would be wasted.
            if (tried > 0 || turn == Role::Gangster) && self.is_claimed(to) {
                put_off = put_off.with(to);
            } else if let Some(won) = self.try_move(unused, to, guess, &mut lost)? {
                return Ok(won);
            }
        }
        for &(to, guess) in ranked.iter().filter(|(to, _)| put_off.contains(*to)) {
            if let Some(won) = self.try_move(unused, to, guess, &mut lost)? {
                return Ok(won);
            }
        }
        Ok(lost)
    }

    fn try_move(
        &mut self,
        unused: u64,
        to: SpaceId,
        guess: Guess,
        lost: &mut Grounds,
    ) -> Searched<Option<Grounds>> {
        let door = self.bits.door(self.board.mover(), to);
        let own_size = std::mem::replace(&mut self.expected_size, guess.size);
        let grounds = self.after_claiming(to, |next| next.prove(crossed(unused, door)));
        self.expected_size = own_size;
        Ok(add_move(self.board.turn(), door, grounds?, lost))
    }
}
