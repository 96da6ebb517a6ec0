//! A small neural network that guesses which move settles a position in the fewest nodes.
//!
//! It costs as much as several nodes, so it is asked only where it expects a large search. Like
//! [`order`](super::order), it changes how soon an answer comes and never the answer.
//! [`training`](super::training) makes its weights.

use catchme_rules::Role;

use crate::board::Board;
use crate::machine::with_best_instructions;
use crate::spaces::{SpaceId, Spaces};
use crate::word::Word;

pub(super) const NEURONS: usize = 64;
/// The ways in which a space can lie from one player: see [`Bearings::of`].
const BEARINGS: usize = 8;
/// How many values each of a space's three traits can take.
const TRAITS: [usize; 3] = [8, 16, 27];
const TRAIT_VALUES: usize = TRAITS[0] + TRAITS[1] + TRAITS[2];
pub(super) const FEATURES: usize = BEARINGS * BEARINGS * TRAIT_VALUES;
/// A row for each feature, and then one for each of a [`Guess`]'s two numbers.
pub(super) const ROWS: usize = FEATURES + 2;
/// How many spaces' features are worked out at once.
const BATCH: usize = 8;
/// A weight is stored as a whole number of 64ths.
pub(super) const PARTS: i32 = 64;

/// The rows for a move of the Gangster, and then those for one of the Sheriff. Each byte is signed.
static WEIGHTS: CacheAligned = CacheAligned(*include_bytes!("guide.weights"));

/// With this alignment, a row is one cache line and not parts of two.
#[repr(align(64))]
struct CacheAligned([u8; 2 * ROWS * NEURONS]);

/// What is expected of the position after a move.
#[derive(Clone, Copy, Default)]
pub(super) struct Guess {
    /// Moves are tried from the highest promise down.
    pub promise: i32,
    /// The binary logarithm of the nodes that the position will take.
    pub size: i32,
}

/// The guess about the move that `role` has just made on `board`.
pub(super) fn guess<W: Word>(board: &Board<W>, role: Role) -> Guess {
    let rows = &WEIGHTS.0.as_chunks::<NEURONS>().0[role as usize * ROWS..][..ROWS];
    with_best_instructions(
        #[inline(always)]
        || {
            // Only a house of very many rooms can overflow these sums, which at worst makes a poor
            // guess.
            let mut neurons = [0i16; NEURONS];
            features(
                board,
                #[inline(always)]
                |three| {
                    for feature in three {
                        for (neuron, &weight) in neurons.iter_mut().zip(&rows[feature]) {
                            *neuron = neuron.wrapping_add((weight as i8).into());
                        }
                    }
                },
            );
            let size = output(&neurons, &rows[FEATURES + 1]) / (PARTS * PARTS);
            Guess { promise: output(&neurons, &rows[FEATURES]), size }
        },
    )
}

#[inline(always)]
fn output(neurons: &[i16; NEURONS], weights: &[u8; NEURONS]) -> i32 {
    let mut sum = 0;
    for (&neuron, &weight) in neurons.iter().zip(weights) {
        sum += i32::from(neuron.max(0)) * i32::from(weight as i8);
    }
    sum
}

/// Calls `found` with the network's inputs: the three features of each space that has a wall left.
///
/// A feature combines where the space lies from both players with one trait of the space. The
/// traits are its number of exits; how many of its neighbours have two exits or more, and three or
/// more; and how many have four or more, or are next to either player.
#[inline(always)]
pub(super) fn features<W: Word>(board: &Board<W>, mut found: impl FnMut([usize; 3])) {
    let players = [Bearings::from(board, board.mover()), Bearings::from(board, board.other())];
    let (open, roomy, large) = (board.with_exits(2), board.with_exits(3), board.with_exits(4));
    // Every space of a batch goes through the same steps, so that one instruction serves them all.
    let mut traits = [[0u32; u128::SPACES]; 3];
    for batch in 0..board.spaces().count().div_ceil(BATCH).min(W::SPACES / BATCH) {
        for lane in 0..BATCH {
            let space = (batch * BATCH + lane) as SpaceId;
            let (here, neighbours) = (Spaces::only(space), board.neighbours(space));
            let bearing =
                players[0].of(here, neighbours) * BEARINGS as u32 + players[1].of(here, neighbours);
            let onward = neighbours & open;
            let count = |among: Spaces<W>| (onward & among).size_up_to_three() as u32;
            let few = |among: Spaces<W>| (onward & among).size_up_to_two();
            let exits = board.exits(space);
            // Past six walls, only the parity is kept.
            let walls = exits.min(7 + (exits + 1) % 2).wrapping_sub(1);
            let ways = count(open) * 4 + count(roomy);
            let company = few(large) * 9 + few(players[0].near) * 3 + few(players[1].near);
            let first = bearing * TRAIT_VALUES as u32;
            traits[0][usize::from(space)] = first.wrapping_add(walls);
            traits[1][usize::from(space)] = first + TRAITS[0] as u32 + ways;
            traits[2][usize::from(space)] = first + (TRAITS[0] + TRAITS[1]) as u32 + company;
        }
    }
    for space in board.with_exits(1) {
        let at = usize::from(space) % u128::SPACES;
        found([traits[0][at] as usize, traits[1][at] as usize, traits[2][at] as usize]);
    }
}

/// What is within two moves of a player.
struct Bearings<W> {
    near: Spaces<W>,
    /// Two moves away, and no nearer.
    second: Spaces<W>,
    within_two: Spaces<W>,
    /// The binary digits of their bearings, the lowest first.
    digits: [Spaces<W>; 3],
}

impl<W: Word> Bearings<W> {
    #[inline(always)]
    fn from(board: &Board<W>, player: SpaceId) -> Self {
        let (here, near) = (Spaces::only(player), board.neighbours(player));
        let [mut doubled, mut once, mut twice] = [Spaces::default(); 3];
        for next in near {
            doubled = doubled | Spaces::only(next).when(board.walls_between(player, next) > 1);
            let beyond = board.neighbours(next).without(player);
            (once, twice) = (once | beyond, twice | (once & beyond));
        }
        let (once_only, twice_only) = (once - twice - near, twice - near);
        let round = (near & once) - doubled;
        let digits = [once_only | here | round, twice_only | here | doubled, near];
        Bearings { near, second: once - near, within_two: once | near | here, digits }
    }

    /// Where the one `space`, which has these `neighbours`, lies from the player:
    ///
    /// - 0: four or more moves away, or out of reach
    /// - 1: two moves away, by one route
    /// - 2: two moves away, by several routes
    /// - 3: the player's own space
    /// - 4: next door
    /// - 5: next door, and also reached in two moves
    /// - 6: next door, by several walls
    /// - 7: three moves away
    #[inline(always)]
    fn of(&self, space: Spaces<W>, neighbours: Spaces<W>) -> u32 {
        let digit = |place: usize| u32::from(self.digits[place].meets(space)) << place;
        let is_third = neighbours.meets(self.second) & !self.within_two.meets(space);
        digit(0) | digit(1) | digit(2) | (7 * u32::from(is_third))
    }
}
