//! A position in the form that searches need: spaces joined by unused walls. Moves are made and
//! undone in place, and keep several sets of spaces up to date so that questions about them are
//! cheap.

use catchme_rules::{House, Position, Role, WallId, limits};

use crate::spaces::{SpaceId, Spaces};
use crate::table::Key;
use crate::word::Word;

/// Arrays have a place for every possible [`SpaceId`], so that indexing them needs no bounds check.
const IDS: usize = 256;
const PAIRS: usize = u128::SPACES * u128::SPACES;

/// All the walls between two spaces.
#[derive(Clone, Copy, Default)]
struct Door {
    /// What each unused wall adds to the key.
    weight: Key,
    unused: u16,
}

#[derive(Clone)]
pub(crate) struct Board<W = u128> {
    /// The index in `doors` of the door between two neighbours, at the index that [`Board::pair`]
    /// gives.
    door_between: [u8; PAIRS],
    doors: [Door; IDS],
    neighbours: [Spaces<W>; IDS],
    exits: [u16; IDS],
    /// At index `n`, the spaces with `n` exits or more.
    with_exits: [Spaces<W>; limits::WALLS + 1],
    /// The spaces with an odd number of exits.
    odd: Spaces<W>,
    /// What the mover's space adds to the key, and what the other player's does.
    standing: [[Key; 2]; IDS],
    spaces: SpaceId,
    walls_key: Key,
    walls_left: u32,
    mover: SpaceId,
    other: SpaceId,
    turn: Role,
}

impl<W: Word> Board<W> {
    /// The board at `root`. Its keys are valid only for positions that can follow from `root`.
    pub fn new(house: &House, root: &Position) -> Board<W> {
        let spaces = house.spaces().count();
        assert!(spaces <= W::SPACES);
        let mut door_between = [0; PAIRS];
        let mut doors: Vec<([SpaceId; 2], u64)> = Vec::new();
        for wall in house.walls().iter().filter(|wall| !root.is_used(wall.id)) {
            let sides @ [a, b] = wall.between.map(|space| space.index() as SpaceId);
            let door = doors.iter().position(|door| door.0 == sides).unwrap_or_else(|| {
                doors.push((sides, 0));
                doors.len() - 1
            });
            doors[door].1 += 1;
            door_between[Self::pair(a, b)] = door as u8;
            door_between[Self::pair(b, a)] = door as u8;
        }
        // A key is a number whose digits are the two players' spaces and each door's count of
        // unused walls.
        let radices = [spaces as u64; 2].into_iter().chain(doors.iter().map(|door| door.1 + 1));
        let weights = Key::weights(&radices.collect::<Vec<_>>());
        let mut board = Board {
            door_between,
            doors: [Door::default(); IDS],
            neighbours: [Spaces::default(); IDS],
            exits: [0; IDS],
            with_exits: [Spaces::default(); limits::WALLS + 1],
            odd: Spaces::default(),
            standing: std::array::from_fn(|n| [weights[0] * n as u64, weights[1] * n as u64]),
            spaces: spaces as SpaceId,
            walls_key: Key::default(),
            walls_left: 0,
            mover: 0,
            other: 0,
            turn: Role::Gangster,
        };
        for (door, &weight) in board.doors.iter_mut().zip(&weights[2..]) {
            door.weight = weight;
        }
        board.set(house, root);
        board
    }

    /// Jumps to `position`, which must follow from the root.
    pub fn set(&mut self, house: &House, position: &Position) {
        self.doors.iter_mut().for_each(|door| door.unused = 0);
        self.neighbours.fill(Spaces::default());
        self.exits.fill(0);
        self.with_exits.fill(Spaces::default());
        self.odd = Spaces::default();
        (self.walls_key, self.walls_left) = (Key::default(), 0);
        for wall in house.walls().iter().filter(|wall| !position.is_used(wall.id)) {
            let [a, b] = wall.between.map(|space| space.index() as SpaceId);
            self.restore(a, b);
        }
        self.turn = Role::to_move_after(position.plies());
        self.mover = position.at(self.turn).index() as SpaceId;
        self.other = position.at(self.turn.other()).index() as SpaceId;
    }

    pub fn turn(&self) -> Role {
        self.turn
    }

    /// Where the player to move is.
    pub fn mover(&self) -> SpaceId {
        self.mover
    }

    /// Where the waiting player is.
    pub fn other(&self) -> SpaceId {
        self.other
    }

    pub fn spaces(&self) -> impl Iterator<Item = SpaceId> + use<W> {
        0..self.spaces
    }

    pub fn walls_left(&self) -> u32 {
        self.walls_left
    }

    /// How many unused walls `space` has.
    pub fn exits(&self, space: SpaceId) -> u32 {
        self.exits[usize::from(space)].into()
    }

    /// The spaces with `least` unused walls or more, for a `least` of 1 or more.
    pub fn with_exits(&self, least: u32) -> Spaces<W> {
        self.with_exits[least as usize]
    }

    /// The spaces with an odd number of unused walls.
    pub fn odd(&self) -> Spaces<W> {
        self.odd
    }

    /// Where the unused walls of `space` lead.
    pub fn neighbours(&self, space: SpaceId) -> Spaces<W> {
        self.neighbours[usize::from(space)]
    }

    /// How many unused walls join two neighbours.
    pub fn walls_between(&self, a: SpaceId, b: SpaceId) -> u32 {
        self.doors[self.door(a, b)].unused.into()
    }

    /// Where the mover can go without being caught. A mover with nowhere has lost.
    #[inline]
    pub fn moves(&self) -> Spaces<W> {
        let neighbours = self.neighbours(self.mover);
        if self.turn == Role::Gangster { neighbours.without(self.other) } else { neighbours }
    }

    /// Identifies the position in a table. Whose turn it is follows from the number of unused
    /// walls.
    #[inline]
    pub fn key(&self) -> Key {
        self.walls_key + self.standing_key(self.mover, self.other)
    }

    /// The key that the position would have after the mover went to `to`.
    #[inline(always)]
    pub fn key_after(&self, to: SpaceId) -> Key {
        self.walls_key - self.doors[self.door(self.mover, to)].weight
            + self.standing_key(self.other, to)
    }

    /// Moves to a neighbour, and returns what [`Board::undo`] needs.
    #[inline(always)]
    pub fn play(&mut self, to: SpaceId) -> SpaceId {
        let from = self.mover;
        self.use_up(from, to);
        (self.mover, self.other, self.turn) = (self.other, to, self.turn.other());
        from
    }

    /// Like [`Board::play`] from the mover's space `from`, but quicker: the key, the turn and the
    /// count of walls are not kept, and are wrong until [`Board::unstep`].
    #[inline(always)]
    pub fn step(&mut self, from: SpaceId, to: SpaceId) {
        self.remove_wall(from, to);
        (self.mover, self.other) = (self.other, to);
    }

    #[inline(always)]
    pub fn unstep(&mut self, from: SpaceId, to: SpaceId) {
        self.add_wall(from, to);
        (self.mover, self.other) = (from, self.mover);
    }

    #[inline(always)]
    pub fn undo(&mut self, from: SpaceId) {
        self.restore(from, self.other);
        (self.mover, self.other, self.turn) = (from, self.mover, self.turn.other());
    }

    /// Removes a wall between two neighbours, and moves nobody.
    #[inline(always)]
    pub fn use_up(&mut self, a: SpaceId, b: SpaceId) {
        self.walls_key = self.walls_key - self.doors[self.door(a, b)].weight;
        self.walls_left -= 1;
        self.remove_wall(a, b);
    }

    #[inline(always)]
    fn remove_wall(&mut self, a: SpaceId, b: SpaceId) {
        let door = &mut self.doors[self.door(a, b)];
        door.unused -= 1;
        let closed = door.unused == 0;
        for (near, far) in [(a, b), (b, a)] {
            self.flip_last_exit(near);
            self.exits[usize::from(near)] -= 1;
            self.neighbours[usize::from(near)] ^= Spaces::only(far).when(closed);
        }
    }

    /// Puts back a wall that [`Board::use_up`] removed.
    #[inline(always)]
    pub fn restore(&mut self, a: SpaceId, b: SpaceId) {
        self.walls_key = self.walls_key + self.doors[self.door(a, b)].weight;
        self.walls_left += 1;
        self.add_wall(a, b);
    }

    #[inline(always)]
    fn add_wall(&mut self, a: SpaceId, b: SpaceId) {
        self.doors[self.door(a, b)].unused += 1;
        for (near, far) in [(a, b), (b, a)] {
            self.exits[usize::from(near)] += 1;
            self.flip_last_exit(near);
            self.neighbours[usize::from(near)] = self.neighbours(near).with(far);
        }
    }

    /// Updates `with_exits` and `odd` for one wall of `space`. Call it before the count of exits
    /// falls, or after it has risen.
    #[inline]
    fn flip_last_exit(&mut self, space: SpaceId) {
        self.with_exits[self.exits(space) as usize] ^= Spaces::only(space);
        self.odd ^= Spaces::only(space);
    }

    #[inline]
    fn door(&self, a: SpaceId, b: SpaceId) -> usize {
        self.door_between[Self::pair(a, b)].into()
    }

    #[inline]
    fn pair(a: SpaceId, b: SpaceId) -> usize {
        (usize::from(a) * W::SPACES + usize::from(b)) % PAIRS
    }

    #[inline]
    fn standing_key(&self, mover: SpaceId, other: SpaceId) -> Key {
        self.standing[usize::from(mover)][0] + self.standing[usize::from(other)][1]
    }
}

/// Each legal wall, lowest first, with the space it leads to.
pub(crate) fn crossings(house: &House, position: &Position) -> Vec<(WallId, SpaceId)> {
    let from = position.at(Role::to_move_after(position.plies()));
    let beyond = |wall| Some((wall, house.wall(wall)?.beyond(from)?.index() as SpaceId));
    position.legal(house).into_iter().filter_map(beyond).collect()
}

/// Turns a line of spaces into the walls that the players cross. Where several walls lead to the
/// same space, the lowest is taken.
pub(crate) fn walls_along(house: &House, position: &Position, spaces: &[SpaceId]) -> Vec<WallId> {
    let mut position = *position;
    let cross = |&to: &SpaceId| {
        let (wall, _) = crossings(house, &position).into_iter().find(|&(_, space)| space == to)?;
        position = position.play(house, wall).ok()?;
        Some(wall)
    };
    spaces.iter().map_while(cross).collect()
}
