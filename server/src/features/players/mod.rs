//! Stored players: who exists, what they are called, and whether they may still play.
//!
//! Only this feature writes the table `players`. Other features keep a few columns there, such as a
//! password's hash or a rating, and change them through the functions here. Signing in is in `accounts`.
//!
//! A deleted player keeps their row, without anything personal in it, so that their games stay whole.

mod rename_rule;
mod sql;

pub use self::rename_rule::RenameRule;
pub use self::sql::adding::{
    NewAccount, add_computers, add_guest, add_pupil, register, register_pupil, remove_guest,
};
pub use self::sql::names::{
    draw_plain_name, is_taken, rename_guest, rename_pupil, replace_name, restore_name,
};
pub use self::sql::player_data::player_tables;
pub use self::sql::ratings::{read_rating, set_rating_after_duel, widen_idle_ratings};
pub use self::sql::refolding::refold_names;
pub use self::sql::updates::{
    change_settings, pass_on_invitation, set_banned, set_invitation, set_moderator,
    set_password_hash, set_silenced_until,
};
pub use self::sql::{
    check_active, check_active_in_tx, check_unblocked, check_unsilenced, check_unsilenced_in_tx,
    find, find_many, is_active,
};
pub(crate) use self::sql::{is_member, player_json};
