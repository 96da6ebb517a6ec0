//! Reading players, and the checks that other features' writes begin with.

pub mod adding;
pub mod names;
pub mod player_data;
pub mod ratings;
pub mod refolding;
pub mod updates;

use std::collections::HashMap;

use catchme_protocol::{Player, PlayerId};
use serde_json::json;

use crate::base::error::{Code, Result};
use crate::base::time::now_ms;
use crate::db::{Db, Tx, Written, parse, to_json};

/// SQL for the JSON of the `Player` whose id is the given SQL expression, or for null if there is none.
/// With this, a query about something else can bring its players along.
macro_rules! player_json {
    ($id:literal) => {
        concat!(
            "(SELECT json_object('id', p.id, 'name', p.name, 'kind', p.kind, 'level', p.level, 'rating',
                json(iif(p.rating IS NULL, 'null', json_object('value', p.rating, 'deviation', p.deviation,
                    'provisional', json(iif(p.deviation > ", $crate::game::ratings::provisional_above!(), ", 'true', 'false'))))))
              FROM players p WHERE p.id = ", $id, ")"
        )
    };
}
pub(crate) use player_json;

/// SQL for whether a row of `players` gets into a site for members. That takes a moderator's rights, or
/// an invitation that is not revoked. A class's pupil gets in while one of its teachers does.
macro_rules! is_member {
    () => {
        "(players.moderator OR EXISTS
            (SELECT 1 FROM invitations i WHERE i.id = players.invitation_id AND NOT i.revoked)
        OR EXISTS (SELECT 1 FROM class_members own CROSS JOIN class_members teaching USING (class_id)
                CROSS JOIN players teacher ON teacher.id = teaching.player_id
            WHERE own.player_id = players.id AND NOT own.is_teacher AND teaching.is_teacher AND (teacher.moderator
                OR EXISTS (SELECT 1 FROM invitations i WHERE i.id = teacher.invitation_id AND NOT i.revoked))))"
    };
}
pub(crate) use is_member;

const IS_ACTIVE: &str = "SELECT 1 FROM players WHERE id = ? AND kind <> 'deleted' AND NOT banned";

/// Finds banned and deleted players too.
pub async fn find(db: &Db, id: &PlayerId) -> Result<Player> {
    let query = sqlx::query_scalar(concat!("SELECT ", player_json!("?"))).bind(id);
    let json: Option<String> = query.fetch_one(&db.reader).await?;
    parse(&json.ok_or(Code::PlayerNotFound)?)
}

/// The players who have these ids. An unknown id is left out.
pub async fn find_many(db: &Db, ids: &[&PlayerId]) -> Result<HashMap<PlayerId, Player>> {
    let sql = concat!("SELECT ", player_json!("wanted.value"), " FROM json_each(?) wanted");
    let rows: Vec<Option<String>> =
        sqlx::query_scalar(sql).bind(to_json(&ids)).fetch_all(&db.reader).await?;
    let mut players = HashMap::new();
    for json in rows.into_iter().flatten() {
        let player: Player = parse(&json)?;
        players.insert(player.id.clone(), player);
    }
    Ok(players)
}

/// Whether the player exists, and is neither deleted nor banned.
pub async fn is_active(db: &Db, id: &PlayerId) -> Result<bool> {
    Ok(sqlx::query(IS_ACTIVE).bind(id).fetch_optional(&db.reader).await?.is_some())
}

/// Refuses a player who has been deleted or banned.
pub async fn check_active(db: &Db, id: &PlayerId) -> Result<()> {
    if !is_active(db, id).await? {
        return Err(Code::PlayerNotFound.into());
    }
    Ok(())
}

/// Refuses a player who has been deleted or banned, as may happen while their request waits.
pub fn check_active_in_tx(tx: &Tx, id: &PlayerId) -> Written<()> {
    if !tx.exists(IS_ACTIVE, [id])? {
        return Err(Code::PlayerNotFound.into());
    }
    Ok(())
}

const SILENCE_LEFT_MS: &str =
    "SELECT silenced_until - ?1 FROM players WHERE id = ?2 AND silenced_until > ?1";

/// Refuses a player whom a moderator has silenced, and says for how much longer.
pub async fn check_unsilenced(db: &Db, id: &PlayerId) -> Result<()> {
    let query = sqlx::query_scalar(SILENCE_LEFT_MS).bind(now_ms()).bind(id);
    refuse_if_silenced(query.fetch_optional(&db.reader).await?)
}

pub fn check_unsilenced_in_tx(tx: &Tx, id: &PlayerId) -> Written<()> {
    let row = tx.row(SILENCE_LEFT_MS, (tx.now, id))?;
    Ok(refuse_if_silenced(row.map(|(left_ms,)| left_ms))?)
}

fn refuse_if_silenced(left_ms: Option<i64>) -> Result<()> {
    let Some(left_ms) = left_ms else { return Ok(()) };
    Err(Code::Silenced.with(json!({"minutes": left_ms.unsigned_abs().div_ceil(60_000)})))
}

/// Refuses two players of whom either has blocked the other.
pub fn check_unblocked(tx: &Tx, one: &PlayerId, other: &PlayerId) -> Written<()> {
    let has_blocked = "SELECT 1 FROM ignores WHERE player_id = ? AND other_id = ? AND blocked";
    if tx.exists(has_blocked, [one, other])? || tx.exists(has_blocked, [other, one])? {
        return Err(Code::Blocked.into());
    }
    Ok(())
}

/// Whether the player is a pupil, or a moderator has forbidden them to chat for a time that is not yet over.
pub async fn is_kept_from_free_chat(db: &Db, id: &PlayerId) -> Result<bool> {
    let query = sqlx::query(
        "SELECT 1 FROM players WHERE id = ? AND (kind = 'pupil' OR silenced_until > ?)",
    );
    Ok(query.bind(id).bind(now_ms()).fetch_optional(&db.reader).await?.is_some())
}

/// Whether the player has an unfinished game against anybody but the computer.
pub async fn is_playing_person(db: &Db, id: &PlayerId) -> Result<bool> {
    // In `player_games`, an unfinished game has an empty house and an empty reason.
    let sql = "SELECT 1 FROM player_games own
            CROSS JOIN games USING (seq)
            CROSS JOIN players opponent ON opponent.id = iif(as_sheriff, gangster_id, sheriff_id)
        WHERE player_id = ? AND own.house_id = '' AND own.reason = '' AND opponent.kind <> 'computer'";
    Ok(sqlx::query(sql).bind(id).fetch_optional(&db.reader).await?.is_some())
}
