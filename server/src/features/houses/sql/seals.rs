//! Sealed houses, about which the engine is silent: those of live rated duels, and of tournaments'
//! rounds. A house is sealed however it is drawn or named.

use catchme_protocol::{HouseId, PlayerId};
use catchme_rules::House;

use crate::base::error::{Code, Result};
use crate::base::time::now_ms;
use crate::db::{Db, Tx, Written};
use crate::game::shape;

/// ?1 is a shape and ?2 the time. Anybody can hold a tournament in a house that everybody uses, so
/// that does not seal it for the own games of ?3, unless they have entered.
const SEALED: &str = "SELECT 1 FROM games g INDEXED BY live_rated CROSS JOIN houses h
        WHERE g.reason IS NULL AND g.rated AND h.id = g.house_id AND h.shape = ?1
    UNION ALL SELECT 1 FROM (
            SELECT tournament_id, house_id FROM pairings p INDEXED BY unscored_pairings
            WHERE points IS NULL AND NOT EXISTS (
                SELECT 1 FROM games first LEFT JOIN games second ON second.id = first.next_game_id
                WHERE first.id = p.duel_id AND iif(second.id IS NULL, first.reason, second.reason) IS NOT NULL)
            UNION ALL SELECT id, house_id FROM tournaments WHERE status = 'running' AND ends_at > ?2
        ) round CROSS JOIN houses h
        WHERE h.id = round.house_id AND h.shape = ?1 AND (?3 IS NULL OR NOT h.published
            OR EXISTS (SELECT 1 FROM entrants e WHERE player_id = ?3 AND e.tournament_id = round.tournament_id))
    LIMIT 1";

/// `player` is who asks, if it is about a game of their own.
pub async fn check_unsealed(db: &Db, plan: &House, player: Option<&PlayerId>) -> Result<()> {
    let query = sqlx::query(SEALED).bind(shape::of(plan)).bind(now_ms()).bind(player);
    let sealed = query.fetch_optional(&db.reader).await?;
    if sealed.is_some() { Err(Code::HouseSealed.into()) } else { Ok(()) }
}

/// For a game of `player`'s own.
pub fn check_unsealed_in_tx(tx: &Tx, house_id: &HouseId, player: &PlayerId) -> Written<()> {
    let shape = tx.row::<(String,)>("SELECT shape FROM houses WHERE id = ?", [house_id])?;
    let sealed = tx.exists(SEALED, (shape.ok_or(Code::HouseNotFound)?.0, tx.now, player))?;
    if sealed { Err(Code::HouseSealed.into()) } else { Ok(()) }
}
