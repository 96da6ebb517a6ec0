//! The tables of games: `games`, `moves`, `ratings`, `player_games` and `tallies`.
//!
//! Triggers on `games` keep the last two up to date. `player_games` is each player's list of games.
//! A row of it with an empty `house_id` is in the list for all houses, and a row with an empty `reason`
//! is a game that is not over.

pub mod changes;
pub mod class_games;
pub mod player_data;
pub mod ratings;
pub mod reading;
mod rows;
pub mod search;
pub mod starts;

/// Like `player_json`, for a player at the game `g`. In a tournament's game, the player has the name
/// that they go by in that tournament. `$entrant` is a condition that finds their row `e` in `entrants`.
macro_rules! player_at_game_json {
    ($id:literal, $entrant:literal) => {
        concat!(
            "coalesce((SELECT json_set(",
            $crate::features::players::player_json!($id),
            ", '$.name', e.name) FROM entrants e
                WHERE e.tournament_id = g.tournament_id AND e.name IS NOT NULL AND ",
            $entrant,
            "), ",
            $crate::features::players::player_json!($id),
            ")"
        )
    };
}
pub(crate) use player_at_game_json;

/// SQL for the condition that a player's id is not one of the computer's.
///
/// The index `live_without_computer` is used only for a condition that is written in this very way.
macro_rules! is_person_id {
    ($id:literal) => {
        concat!($id, " NOT GLOB '", $crate::game::computer::computer_id_prefix!(), "*'")
    };
}
pub(crate) use is_person_id;
