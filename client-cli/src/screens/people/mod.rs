//! Other players: lists of them, and one player's profile.

mod actions;
mod list;
mod profile;

pub use self::list::PeopleScreen;
pub use self::profile::ProfileScreen;
