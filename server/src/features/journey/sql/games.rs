//! Finding the stops' games among the stored games, and the table `journey_games`.

use std::sync::LazyLock;

use catchme_engine::Level;
use catchme_protocol::{GameId, PlayerId};
use serde_json::json;

use super::{add_stars, note_stars_in};
use crate::base::error::Result;
use crate::db::{Db, to_json};
use crate::features::engine::computer_id;
use crate::features::journey::stops::{self, StopPlan};
use crate::features::players::check_active_in_tx;

/// The end of a query for the games `g` that the players `?1` have played at the stops in `?2`, which is
/// [`TERMS`]. It is the one definition of a stop's game.
macro_rules! games_at_stops {
    () => {
        " FROM json_each(?1) player CROSS JOIN json_each(?2) stop
            CROSS JOIN games g INDEXED BY games_with_openings
        WHERE g.gangster_id = iif(stop.value ->> 'role' = 'gangster', player.value, stop.value ->> 'computer')
            AND g.sheriff_id = iif(stop.value ->> 'role' = 'sheriff', player.value, stop.value ->> 'computer')
            AND g.house_id = stop.value ->> 'house' AND g.opening = stop.value ->> 'plies' AND g.opening > 0
            AND stop.value -> 'opening' = (SELECT json_group_array(wall ORDER BY ply) FROM moves
                WHERE game_seq = g.seq AND ply <= g.opening) "
    };
}

/// A JSON object with the terms of each stop that is a game, by the stop's id.
static TERMS: LazyLock<String> = LazyLock::new(|| {
    let mut terms = serde_json::Map::new();
    for plan in stops::all() {
        let Some(game) = &plan.game else { continue };
        let level = Level::new(game.level).expect("the stops are valid");
        let own = json!({
            "computer": computer_id(level), "house": plan.house, "role": game.role,
            "opening": game.opening, "plies": game.opening.len(),
        });
        terms.insert(plan.id.clone(), own);
    }
    to_json(&terms)
});

/// The id of the stop at which the player played that game, if they did.
pub async fn stop_of(db: &Db, player: &PlayerId, seq: i64) -> Result<Option<String>> {
    let sql = concat!("SELECT stop.key", games_at_stops!(), "AND g.seq = ?3");
    let query = sqlx::query_scalar(sql).bind(to_json(&[player])).bind(&*TERMS).bind(seq);
    Ok(query.fetch_optional(&db.reader).await?)
}

/// The player's latest unfinished game at that stop.
pub async fn find_unfinished(
    db: &Db,
    player: &PlayerId,
    plan: &StopPlan,
) -> Result<Option<GameId>> {
    let sql = concat!(
        "SELECT g.id",
        games_at_stops!(),
        "AND stop.key = ?3 AND g.reason IS NULL ORDER BY g.seq DESC LIMIT 1"
    );
    let query = sqlx::query_scalar(sql).bind(to_json(&[player])).bind(&*TERMS).bind(&plan.id);
    Ok(query.fetch_optional(&db.reader).await?)
}

/// The earliest of these players' wins that have no stars yet, each with its player and its stop's id. The
/// limit keeps one reading short.
pub async fn uncounted_wins(
    db: &Db,
    players: &[PlayerId],
) -> Result<Vec<(PlayerId, String, GameId)>> {
    let sql = concat!(
        "SELECT player.value, stop.key, g.id",
        games_at_stops!(),
        "AND g.winner = stop.value ->> 'role'
        AND NOT EXISTS (SELECT 1 FROM journey_games WHERE game_seq = g.seq)
        ORDER BY g.ended_at LIMIT 50"
    );
    Ok(sqlx::query_as(sql).bind(to_json(&players)).bind(&*TERMS).fetch_all(&db.reader).await?)
}

/// A game's stars, if it has been counted.
pub async fn stars_of(db: &Db, seq: i64) -> Result<Option<u32>> {
    let query = sqlx::query_scalar("SELECT stars FROM journey_games WHERE game_seq = ?").bind(seq);
    Ok(query.fetch_optional(&db.reader).await?)
}

/// Counts a win. It does nothing if the game has gone meanwhile, or has moved from this guest to their
/// account, for which it is then counted.
pub async fn add_win(
    db: &Db,
    player: PlayerId,
    plan: &'static StopPlan,
    seq: i64,
    stars: u32,
) -> Result<()> {
    let writing = db.write(move |tx| {
        check_active_in_tx(tx, &player)?;
        let sql = "INSERT OR IGNORE INTO journey_games
            SELECT seq, ? FROM games WHERE seq = ? AND ? IN (gangster_id, sheriff_id)";
        let is_new = tx.run(sql, (stars, seq, &player))? == 1;
        if is_new { add_stars(tx, &player, plan, stars) } else { Ok(Vec::new()) }
    });
    note_stars_in(db, writing.await?);
    Ok(())
}
