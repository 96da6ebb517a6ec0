//! Stored games and ratings: reading them, searching among them, and writing them.
//!
//! A game that is not over belongs to its match, so only `matches` may write a [`Start`] or a
//! [`Change`]. Any feature may read.

mod period;
mod records;
mod sql;

pub use self::period::{LocalDay, Period};
pub use self::records::add_records;
pub use self::sql::changes::{
    Change, HaltChange, clear_missed_ending, replace_player, set_absences, set_halt, store_move,
    wake_later,
};
pub use self::sql::class_games::{delete_game, detach_from_tournament, list_in_class};
pub use self::sql::player_data::{
    live_games_outside_tournaments, move_finished_games, player_tables,
};
pub use self::sql::ratings::{house_tallies, player_stats};
pub use self::sql::reading::{
    StartedGame, due_for_waking, exists, find, find_by_ids, find_by_seqs, find_to_resume, is_live,
    list, live_game_ids, live_games_begun_since, live_public_seqs, live_timed_games, successor_of,
};
pub use self::sql::search::{
    GameFilter, ResultFilter, latest_finished_seqs, opponents, played_houses,
};
pub use self::sql::starts::{Start, last_seq};
pub(crate) use self::sql::{is_person_id, player_at_game_json};
