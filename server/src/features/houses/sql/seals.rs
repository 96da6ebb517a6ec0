//! Sealed houses. The engine is silent about the house of a live rated duel, and about the house of
//! a tournament's round in play, so that nobody can ask it for help there.
//!
//! A seal goes by the house's shape, so it holds however the house is drawn or named.

use catchme_protocol::{HouseId, PlayerId};
use catchme_rules::House;

use crate::base::error::{Code, Result};
use crate::base::time::now_ms;
use crate::db::{Db, Tx, Written};
use crate::game::shape;

/// Gives a row if the shape `?1` is sealed at the time `?2`. Its first half looks among live rated
/// games. Its second half looks among unfinished duels of tournaments, and running arenas. A round on
/// paper seals nothing, since its results may be entered weeks later.
///
/// `?3` is null, or a player who asks about a game of their own. Anybody can hold a tournament in a
/// published house, so such a tournament seals the house for that player only if they have entered
/// it.
const SEALED: &str = "
    SELECT 1 FROM games g INDEXED BY live_rated CROSS JOIN houses h
    WHERE g.reason IS NULL AND g.rated AND h.id = g.house_id AND h.shape = ?1
    UNION ALL
    SELECT 1 FROM (
        SELECT tournament_id, house_id FROM pairings p INDEXED BY unscored_pairings
        WHERE points IS NULL
            AND (SELECT terms ->> 'on_paper' FROM tournaments WHERE id = p.tournament_id) IS NOT 1 AND NOT EXISTS (
            SELECT 1 FROM games first LEFT JOIN games second ON second.id = first.next_game_id
            WHERE first.id = p.duel_id
                AND iif(second.id IS NULL, first.reason, second.reason) IS NOT NULL)
        UNION ALL
        SELECT id, house_id FROM tournaments WHERE status = 'running' AND ends_at > ?2
    ) round CROSS JOIN houses h
    WHERE h.id = round.house_id AND h.shape = ?1 AND (
        ?3 IS NULL OR NOT h.published OR EXISTS (
            SELECT 1 FROM entrants e WHERE player_id = ?3 AND e.tournament_id = round.tournament_id))
    LIMIT 1";

/// Refuses with `house_sealed` if the house is sealed. `player` is who asks, but only if they ask
/// about a game that they played in.
pub async fn check_unsealed(db: &Db, plan: &House, player: Option<&PlayerId>) -> Result<()> {
    let query = sqlx::query(SEALED).bind(shape::of(plan)).bind(now_ms()).bind(player);
    let is_sealed = query.fetch_optional(&db.reader).await?.is_some();
    if is_sealed { Err(Code::HouseSealed.into()) } else { Ok(()) }
}

/// Like [`check_unsealed`], for a game that `player` is about to play in a stored house.
pub fn check_unsealed_in_tx(tx: &Tx, house_id: &HouseId, player: &PlayerId) -> Written<()> {
    let row = tx.row("SELECT shape FROM houses WHERE id = ?", [house_id])?;
    let (shape,): (String,) = row.ok_or(Code::HouseNotFound)?;
    let is_sealed = tx.exists(SEALED, (shape, tx.now, player))?;
    if is_sealed { Err(Code::HouseSealed.into()) } else { Ok(()) }
}
