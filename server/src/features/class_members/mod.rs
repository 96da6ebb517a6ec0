//! Who belongs to which class, for every feature that must keep a class to itself.
//!
//! A player of the kind `pupil` belongs to exactly one class. Only that class's members see the pupil,
//! and the pupil plays nobody else but the computer. This feature only reads: `classes` makes the changes.

mod sql;

use catchme_protocol::Player;

pub(crate) use self::sql::is_hidden_from;
pub use self::sql::{
    check_may_meet, check_may_see, check_teacher, class_of_new_game, class_of_pupil,
    may_see_player, pupils_of, pupils_taught_by, role_in, role_in_tx, teachers_of,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassRole {
    Teacher,
    /// Also a pupil who has since been given an account.
    Pupil,
}

/// One of a class's pupils.
#[derive(Clone, Debug, serde::Deserialize)]
pub struct ClassPupil {
    pub player: Player,
    /// The pupil's name in the class. It differs from the player's own only if they have an account.
    pub name: String,
}

/// What can belong to a class, and is then hidden from everybody else.
#[derive(Clone, Copy, Debug)]
pub enum Thing {
    Player,
    Game,
    Tournament,
    Homework,
    Study,
}
