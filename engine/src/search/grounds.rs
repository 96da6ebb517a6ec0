//! The walls that a proof rests on.
//!
//! A proof shows a winning move for one player against every move of the other. It stays true
//! wherever the winner still has the walls that he crosses, and the loser has no wall that the proof
//! did not meet. So one proof settles many positions, which differ only in walls that it never
//! came near.
//!
//! A set of walls is a word. The walls between two spaces, a *door*, have adjacent bits, and are
//! used up from the highest. So a door's bit `n` says that it has more than `n` unused walls.

use std::ops::BitOr;

use catchme_rules::Role;

use crate::board::Board;
use crate::spaces::{SpaceId, Spaces};
use crate::word::Word;

/// The most unused walls for which grounds are kept. The other bits of a word hold the winner and,
/// in a table, a player's space.
pub(super) const MOST_WALLS: u32 = 58;
const GANGSTER_WINS: u64 = 1 << MOST_WALLS;
const SPACES: usize = u32::SPACES;

/// Who wins a position, and which walls that depends on.
#[derive(Clone, Copy)]
pub(super) struct Grounds {
    /// The walls that must be unused, and [`GANGSTER_WINS`].
    pub needed: u64,
    /// The walls that must be used.
    pub missing: u64,
}

impl Grounds {
    /// The bits of `needed` that are no walls.
    pub const WINNER: u64 = GANGSTER_WINS;

    #[inline(always)]
    pub fn new(winner: Role, needed: u64, missing: u64) -> Grounds {
        let flag = if winner == Role::Gangster { GANGSTER_WINS } else { 0 };
        Grounds { needed: needed | flag, missing }
    }

    /// A verdict whose grounds are not known, so that it holds only with just these `unused` walls.
    #[inline(always)]
    pub fn only_for(unused: u64, gangster_wins: bool) -> Grounds {
        let winner = if gangster_wins { Role::Gangster } else { Role::Sheriff };
        Grounds::new(winner, unused, !unused & (GANGSTER_WINS - 1))
    }

    #[inline(always)]
    pub fn winner(self) -> Role {
        if self.needed & GANGSTER_WINS == 0 { Role::Sheriff } else { Role::Gangster }
    }

    /// These grounds as they were before the loser went through `door`, which had one more wall.
    #[inline(always)]
    pub fn before_loser(self, door: u64) -> Grounds {
        let one_more = |walls: u64| (walls & door) << 1 & door;
        Grounds {
            needed: self.needed | one_more(self.needed),
            missing: self.missing & !door | one_more(self.missing),
        }
    }

    /// These grounds as they were before the winner went through `door`, which he needs.
    #[inline(always)]
    pub fn before_winner(self, door: u64) -> Grounds {
        let before = self.before_loser(door);
        Grounds { needed: before.needed | lowest(door), ..before }
    }
}

/// The grounds of two proofs together. They must have the same winner.
impl BitOr for Grounds {
    type Output = Grounds;

    #[inline(always)]
    fn bitor(self, other: Grounds) -> Grounds {
        Grounds { needed: self.needed | other.needed, missing: self.missing | other.missing }
    }
}

#[inline(always)]
pub(super) fn lowest(walls: u64) -> u64 {
    walls & walls.wrapping_neg()
}

/// What is left of `unused` after a move through `door`.
#[inline(always)]
pub(super) fn crossed(unused: u64, door: u64) -> u64 {
    unused & !door | (unused & door) >> 1 & door
}

/// Which bits stand for which walls. In a house that is too large for grounds, every set of walls
/// is empty, and grounds say only who wins.
#[derive(Clone)]
pub(super) struct WallBits<W> {
    doors: [[u64; SPACES]; SPACES],
    around: [u64; SPACES],
    /// Each door's lowest bit.
    firsts: u64,
    /// The spaces in which a player who is alone can run out of walls. Every other space has an odd
    /// number of exits whenever he is alone there, since he has entered once more than he has left.
    traps: Spaces<W>,
}

impl<W: Word> WallBits<W> {
    /// The bits for the positions that follow from `root`.
    pub fn new(root: &Board<W>) -> Self {
        let mut traps = root.odd();
        traps ^= Spaces::only(root.mover());
        traps ^= Spaces::only(root.other());
        let mut bits =
            WallBits { doors: [[0; SPACES]; SPACES], around: [0; SPACES], firsts: 0, traps };
        let (mut next, fits) = (0, W::SPACES <= SPACES && root.walls_left() <= MOST_WALLS);
        for (a, b) in doors(root).filter(|_| fits) {
            let count = root.walls_between(a, b);
            let door = ((1 << count) - 1) << next;
            next += count;
            bits.firsts |= lowest(door);
            for (near, far) in [(a, b), (b, a)] {
                bits.doors[usize::from(near)][usize::from(far)] = door;
                bits.around[usize::from(near)] |= door;
            }
        }
        bits
    }

    /// Whether no wall has a bit.
    pub fn is_empty(&self) -> bool {
        self.firsts == 0
    }

    /// The unused walls of `board`.
    pub fn unused(&self, board: &Board<W>) -> u64 {
        if self.is_empty() {
            return 0;
        }
        let left = |(a, b)| lowest(self.door(a, b)) * ((1 << board.walls_between(a, b)) - 1);
        doors(board).map(left).sum()
    }

    /// The walls between two spaces, used or not.
    #[inline(always)]
    pub fn door(&self, a: SpaceId, b: SpaceId) -> u64 {
        if W::SPACES > SPACES {
            return 0;
        }
        self.doors[usize::from(a) % SPACES][usize::from(b) % SPACES]
    }

    /// The walls of `space`, used or not.
    #[inline(always)]
    pub fn around(&self, space: SpaceId) -> u64 {
        if W::SPACES > SPACES { 0 } else { self.around[usize::from(space) % SPACES] }
    }

    /// The walls of `space` that would be new moves if they were unused.
    #[inline(always)]
    pub fn shut(&self, unused: u64, space: SpaceId) -> u64 {
        self.around(space) & self.firsts & !unused
    }

    /// Why the Gangster, who is to move, gains nothing by a door that is shut, or by a run into one
    /// of `dead_ends`: the Sheriff has a move after that, and he has none.
    #[inline(always)]
    pub fn dead_ends(
        &self,
        unused: u64,
        [gangster, sheriff]: [SpaceId; 2],
        dead_ends: Spaces<W>,
    ) -> Grounds {
        let mut missing = self.shut(unused, gangster) & !self.door(gangster, sheriff);
        for space in dead_ends {
            missing |= self.around(space) & !unused;
        }
        // From the Sheriff's own space, the Gangster's run takes one of the Sheriff's walls.
        let exits = self.around(sheriff) & unused;
        let second = if gangster == sheriff { lowest(exits ^ lowest(exits)) } else { 0 };
        let is_at_risk = !dead_ends.is_empty() & self.traps.contains(sheriff);
        Grounds::new(Role::Sheriff, if is_at_risk { lowest(exits) | second } else { 0 }, missing)
    }
}

/// Each pair of spaces with an unused wall between them, once.
fn doors<W: Word>(board: &Board<W>) -> impl Iterator<Item = (SpaceId, SpaceId)> {
    board.spaces().flat_map(|a| board.neighbours(a).filter(move |&b| a < b).map(move |b| (a, b)))
}

#[cfg(test)]
mod tests {
    use catchme_rules::Position;
    use rand::SeedableRng;
    use rand::seq::IteratorRandom;
    use rand_pcg::Pcg64Mcg;

    use crate::search::Search;
    use crate::{Limits, Size, generator};

    /// One search answers for all the positions of many games, so most of its answers rest on
    /// proofs of other positions. A search over `u128` keeps no grounds, and the engine's other
    /// tests hold it to the naive solver.
    #[test]
    fn a_proof_holds_wherever_its_grounds_do() {
        let (mut random, mut wins) = (Pcg64Mcg::seed_from_u64(0), [0; 2]);
        for size in [Size::Small, Size::Small, Size::Medium].repeat(8) {
            let mut drafts = std::iter::repeat_with(|| generator::draft(size, "Plot", &mut random));
            let house = drafts.find_map(|house| house).unwrap();
            let (start, limits) = (Position::start(), Limits::default());
            let mut grounded = Search::<u32>::new(&house, &start, &limits);
            let mut plain = Search::<u128>::new(&house, &start, &limits);
            assert!(grounded.precedents().is_some() && plain.precedents().is_none());
            for _ in 0..1500 {
                grounded.board.set(&house, &start);
                plain.board.set(&house, &start);
                while let Some(to) = plain.board.moves().choose(&mut random) {
                    grounded.board.play(to);
                    plain.board.play(to);
                    if plain.board.walls_left() <= 22 {
                        let mover_wins = plain.mover_wins().unwrap();
                        assert_eq!(
                            grounded.mover_wins().unwrap(),
                            mover_wins,
                            "{}",
                            house.source()
                        );
                        wins[usize::from(mover_wins) ^ plain.board.turn() as usize] += 1;
                    }
                }
            }
        }
        assert!(wins.iter().all(|&count| count > 20_000), "{wins:?}");
    }
}
