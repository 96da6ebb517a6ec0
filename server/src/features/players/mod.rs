//! Stored players: who exists, their names, and whom they ignore.

mod sql;

pub use self::sql::foldings::refold_names;
pub use self::sql::name_changes::{forget_name_changes, last_name_change, search_names};
pub use self::sql::visits::{note_return, remove_idle_guests};
pub use self::sql::{
    add_computers, add_guest, check_active, check_active_in_tx, check_choice, check_free,
    check_unblocked, free_name, ignores, insert_guest, insert_player, is_taken, player, players,
    rename_guest, rename_guests_like, set_guest_name, set_ignore, write_name,
};
pub(crate) use self::sql::{is_member, player_json};
