//! Stored mutes and blocks.

use catchme_protocol::{Distance, PlayerId};
use serde::Deserialize;
use sqlx_macros::FromRow;

use crate::base::error::Result;
use crate::base::limits;
use crate::db::{Db, flag_json};
use crate::features::players;

/// One player has muted or blocked the other.
#[derive(Deserialize, FromRow)]
pub struct StoredIgnore {
    pub player_id: PlayerId,
    pub other_id: PlayerId,
    blocked: bool,
}

impl StoredIgnore {
    pub fn distance(&self) -> Distance {
        if self.blocked { Distance::Blocked } else { Distance::Muted }
    }
}

pub async fn read_all(db: &Db) -> Result<Vec<StoredIgnore>> {
    let sql = concat!(
        "SELECT json_group_array(json_array(player_id, other_id, ",
        flag_json!("blocked"),
        ")) FROM ignores"
    );
    db.parsed_list(sqlx::query_scalar(sql)).await
}

/// The mutes and blocks by the player, and of the player.
pub async fn read_involving(db: &Db, player: &PlayerId) -> Result<Vec<StoredIgnore>> {
    let sql = "SELECT * FROM ignores WHERE player_id = ?1 OR other_id = ?1";
    Ok(sqlx::query_as(sql).bind(player).fetch_all(&db.reader).await?)
}

/// Returns the distance that holds afterwards. With `keep_block`, a block is left as it is.
pub async fn ignore(
    db: &Db,
    player: PlayerId,
    other: PlayerId,
    distance: Distance,
    keep_block: bool,
) -> Result<Distance> {
    db.write(move |tx| {
        let pair = [&player, &other];
        let has_blocked = "SELECT 1 FROM ignores WHERE player_id = ? AND other_id = ? AND blocked";
        if keep_block && tx.exists(has_blocked, pair)? {
            return Ok(Distance::Blocked);
        }
        players::check_active_in_tx(tx, &player)?;
        let count_others = "SELECT count(*) FROM ignores WHERE player_id = ? AND other_id <> ?";
        tx.check_below_limit(count_others, pair, "ignored", limits::IGNORED_PER_PLAYER)?;
        let sql = "INSERT OR REPLACE INTO ignores (player_id, other_id, blocked) VALUES (?, ?, ?)";
        tx.run(sql, (&player, &other, distance == Distance::Blocked))?;
        Ok(distance)
    })
    .await
}

pub async fn stop_ignoring(db: &Db, player: PlayerId, other: PlayerId) -> Result<()> {
    let sql = "DELETE FROM ignores WHERE player_id = ? AND other_id = ?";
    db.write(move |tx| Ok(tx.run(sql, [player, other])?)).await?;
    Ok(())
}
