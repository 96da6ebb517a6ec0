//! The two roles, and the ways a game ends on the board.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Moves first, and wins when the Sheriff is to move and has no wall left.
    Gangster,
    /// Wins every other way.
    Sheriff,
}

impl Role {
    /// Both roles, in the order of play.
    pub const BOTH: [Role; 2] = [Role::Gangster, Role::Sheriff];

    /// The opponent.
    pub fn other(self) -> Role {
        match self {
            Role::Gangster => Role::Sheriff,
            Role::Sheriff => Role::Gangster,
        }
    }

    /// Who moves once `plies` moves have been made.
    pub fn to_move_after(plies: usize) -> Role {
        Role::BOTH[plies % 2]
    }

    /// The role's name on the wire.
    pub fn as_str(self) -> &'static str {
        match self {
            Role::Gangster => "gangster",
            Role::Sheriff => "sheriff",
        }
    }
}

/// One value for each role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct ByRole<T> {
    /// The Gangster's.
    pub gangster: T,
    /// The Sheriff's.
    pub sheriff: T,
}

impl<T> ByRole<T> {
    /// Asks `value` for the Gangster's and then the Sheriff's.
    pub fn from_fn(mut value: impl FnMut(Role) -> T) -> Self {
        ByRole { gangster: value(Role::Gangster), sheriff: value(Role::Sheriff) }
    }

    /// Gives `own` to `role` and `other` to its opponent.
    pub fn seat(role: Role, own: T, other: T) -> Self {
        let pair = ByRole { gangster: own, sheriff: other };
        if role == Role::Gangster { pair } else { pair.swapped() }
    }

    /// The same values with the roles exchanged.
    pub fn swapped(self) -> Self {
        ByRole { gangster: self.sheriff, sheriff: self.gangster }
    }

    /// The first role whose value passes `test`.
    pub fn find(&self, mut test: impl FnMut(&T) -> bool) -> Option<Role> {
        Role::BOTH.into_iter().find(|&role| test(&self[role]))
    }
}

impl<T> Index<Role> for ByRole<T> {
    type Output = T;

    fn index(&self, role: Role) -> &T {
        match role {
            Role::Gangster => &self.gangster,
            Role::Sheriff => &self.sheriff,
        }
    }
}

impl<T> IndexMut<Role> for ByRole<T> {
    fn index_mut(&mut self, role: Role) -> &mut T {
        match role {
            Role::Gangster => &mut self.gangster,
            Role::Sheriff => &mut self.sheriff,
        }
    }
}

/// How a game ends on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// The Gangster walked into the Sheriff's space.
    Caught,
    /// The Sheriff, elsewhere, has no wall left.
    Escaped,
    /// The Gangster has no wall left, and the Sheriff is elsewhere.
    Trapped,
    /// The Gangster has no wall left, and the Sheriff is with him.
    Cornered,
}

impl Ending {
    /// Who wins by this ending.
    pub fn winner(self) -> Role {
        if self == Ending::Escaped { Role::Gangster } else { Role::Sheriff }
    }
}
