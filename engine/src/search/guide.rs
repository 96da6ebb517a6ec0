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
/// A weight is stored as a whole number of 64ths.
pub(super) const PARTS: i32 = 64;

/// The rows for a move of the Gangster, and then those for one of the Sheriff. Each byte is signed.
static WEIGHTS: &[u8; 2 * ROWS * NEURONS] = include_bytes!("guide.weights");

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
    let rows = &WEIGHTS.as_chunks::<NEURONS>().0[role as usize * ROWS..][..ROWS];
    with_best_instructions(
        #[inline(always)]
        || {
            // Only a house of very many rooms can overflow these sums, which at worst makes a poor
            // guess.
            let mut neurons = [0i16; NEURONS];
            features(
                board,
                #[inline(always)]
                |feature| {
                    for (neuron, &weight) in neurons.iter_mut().zip(&rows[feature]) {
                        *neuron = neuron.wrapping_add((weight as i8).into());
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

/// Calls `found` with the network's inputs: three features for each space that has a wall left.
///
/// A feature combines where the space lies from both players with one trait of the space. The
/// traits are its number of exits; how many of its neighbours have two exits or more, and three or
/// more; and how many have four or more, or are next to either player.
#[inline(always)]
pub(super) fn features<W: Word>(board: &Board<W>, mut found: impl FnMut(usize)) {
    let players = [Bearings::from(board, board.mover()), Bearings::from(board, board.other())];
    let open = board.with_exits(2);
    for space in board.with_exits(1) {
        let bearing = players[0].of(space) * BEARINGS + players[1].of(space);
        let onward = board.neighbours(space) & open;
        let count = |among: Spaces<W>| (onward & among).size_up_to_three() as usize;
        let few = |among| count(among).min(2);
        let exits = board.exits(space) as usize;
        // Past six walls, only the parity is kept.
        let walls = exits.min(7 + (exits + 1) % 2) - 1;
        let ways = count(open) * 4 + count(board.with_exits(3));
        let company =
            few(board.with_exits(4)) * 9 + few(players[0].near) * 3 + few(players[1].near);
        let first = bearing * TRAIT_VALUES;
        found(first + walls);
        found(first + TRAITS[0] + ways);
        found(first + TRAITS[0] + TRAITS[1] + company);
    }
}

/// What is within three moves of a player.
struct Bearings<W> {
    near: Spaces<W>,
    /// The binary digits of every space's bearing, the lowest first.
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
        let mut third = Spaces::default();
        for second in once - near {
            third = third | board.neighbours(second);
        }
        let third = third - once - near - here;
        let digits = [once_only | here | round, twice_only | here | doubled, near];
        Bearings { near, digits: [digits[0] | third, digits[1] | third, digits[2] | third] }
    }

    /// Where `space` lies from the player:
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
    fn of(&self, space: SpaceId) -> usize {
        let digit = |place: usize| usize::from(self.digits[place].contains(space)) << place;
        digit(0) + digit(1) + digit(2)
    }
}
