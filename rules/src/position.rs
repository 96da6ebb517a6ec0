//! Positions and moves.

use crate::wall_set::WallSet;
use crate::{ByRole, Ending, House, Role, Space, WallId};

/// Where both players stand, and which walls are used up.
///
/// A position does not hold its house: pass the same one to every method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    used: WallSet,
    at: ByRole<Space>,
}

/// Why a wall cannot be crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The house has no wall of that number.
    #[error("the house has no such wall")]
    NoSuchWall,
    /// Somebody has crossed it.
    #[error("the wall is used up")]
    Used,
    /// It does not border the mover's space.
    #[error("the wall is out of reach")]
    OutOfReach,
}

/// The first illegal move of a sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {ply}, wall {wall}: {why}")]
pub struct IllegalLine {
    /// Its place in the sequence, from 1.
    pub ply: usize,
    /// The wall it tried.
    pub wall: WallId,
    /// What is wrong with it.
    pub why: IllegalMove,
}

impl Position {
    /// Both players outside, and the Gangster to move.
    pub fn start() -> Position {
        Position { used: WallSet::default(), at: ByRole::from_fn(|_| Space::OUTSIDE) }
    }

    /// The position that `moves` lead to from the start.
    pub fn after(house: &House, moves: &[WallId]) -> Result<Position, IllegalLine> {
        moves.iter().enumerate().try_fold(Position::start(), |position, (index, &wall)| {
            position.play(house, wall).map_err(|why| IllegalLine { ply: index + 1, wall, why })
        })
    }

    /// The position after the player to move crosses `wall`.
    pub fn play(&self, house: &House, wall: WallId) -> Result<Position, IllegalMove> {
        let mover = self.turn(house).ok_or(IllegalMove::GameOver)?;
        let crossed = house.wall(wall).ok_or(IllegalMove::NoSuchWall)?;
        if self.is_used(wall) {
            return Err(IllegalMove::Used);
        }
        let mut next = *self;
        next.at[mover] = crossed.beyond(self.at[mover]).ok_or(IllegalMove::OutOfReach)?;
        next.used.insert(wall);
        Ok(next)
    }

    /// How many moves have been made.
    pub fn plies(&self) -> usize {
        self.used.len()
    }

    /// The space that `role` is in.
    pub fn at(&self, role: Role) -> Space {
        self.at[role]
    }

    /// Whether either player has crossed `wall`.
    pub fn is_used(&self, wall: WallId) -> bool {
        self.used.contains(wall)
    }

    /// Who is to move, or `None` once the game is over.
    pub fn turn(&self, house: &House) -> Option<Role> {
        self.ending(house).is_none().then(|| Role::to_move_after(self.plies()))
    }

    /// The walls that the player to move may cross, lowest first. Empty once the game is over.
    pub fn legal(&self, house: &House) -> Vec<WallId> {
        self.turn(house).map_or_else(Vec::new, |mover| self.exits(house, mover).collect())
    }

    /// How the game has ended on the board, if it has.
    pub fn ending(&self, house: &House) -> Option<Ending> {
        let mover = Role::to_move_after(self.plies());
        let together = self.at.gangster == self.at.sheriff;
        let stuck = self.exits(house, mover).next().is_none();
        match (mover, together, stuck) {
            (Role::Sheriff, true, _) => Some(Ending::Caught),
            (Role::Sheriff, false, true) => Some(Ending::Escaped),
            (Role::Gangster, false, true) => Some(Ending::Trapped),
            (Role::Gangster, true, true) => Some(Ending::Cornered),
            _ => None,
        }
    }

    /// Whether crossing `wall` walks the Gangster into the Sheriff while another wall would not.
    pub fn is_needless_surrender(&self, house: &House, wall: WallId) -> bool {
        let caught = |wall| {
            self.play(house, wall).is_ok_and(|next| next.ending(house) == Some(Ending::Caught))
        };
        caught(wall) && !self.legal(house).into_iter().all(caught)
    }

    fn exits(&self, house: &House, role: Role) -> impl Iterator<Item = WallId> {
        house.walls_of(self.at[role]).iter().copied().filter(|&wall| !self.is_used(wall))
    }
}
