//! Stored games: reading them, and writing their starts, moves and endings.

mod records;
mod sql;

pub use self::records::add_records;
pub use self::sql::changes::{
    Change, Fresh, Start, commit, next_game_seq, reseat, set_absences, wake_later,
};
pub use self::sql::player_data::{move_finished_games, player_tables, seats_outside_tournaments};
pub use self::sql::ratings::{player_stats, tallies};
pub use self::sql::search::{GameFilter, ResultFilter, opponents, played_houses};
pub(crate) use self::sql::seated_json;
pub use self::sql::{
    game, game_to_resume, games, games_begun_since, games_to_wake, games_with_ids, has_game,
    is_live, live_game_ids, live_game_numbers, live_timed_games, numbered_games,
};
