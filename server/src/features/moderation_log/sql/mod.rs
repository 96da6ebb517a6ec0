//! The table `acts`.
//!
//! An act's `target_id` is the id of a message, a house, a study, a player, a report, an invitation
//! or a tournament, depending on its kind. So it is plain text here.

pub mod player_data;
pub mod silences;
pub mod taken_names;

use super::{ActDetails, ActKind, Actor};
use crate::base::error::{Code, Result};
use crate::base::ids;
use crate::db::{Db, Tx, Written, from_word, to_word};

/// An act that can still be undone.
pub struct ActInForce {
    pub id: String,
    /// JSON of what an undoing restores.
    pub before: String,
}

/// What must be known of an act in order to undo it.
pub struct LoggedAct {
    pub kind: ActKind,
    pub target_id: String,
    /// JSON of what an undoing restores. `None` unless the act is in force.
    pub before: Option<String>,
    pub is_undone: bool,
}

/// Refuses somebody who has stopped being a moderator, as may happen while their request waits.
pub fn check_actor(tx: &Tx, actor: &Actor) -> Written<()> {
    let sql = "SELECT 1 FROM players WHERE id = ? AND moderator AND NOT banned";
    if let Some(moderator) = actor.moderator_id()
        && !tx.exists(sql, [moderator])?
    {
        return Err(Code::NotModerator.into());
    }
    Ok(())
}

/// Adds an act to the log, and returns its id.
pub fn log_act(
    tx: &Tx,
    actor: &Actor,
    kind: ActKind,
    target_id: &str,
    details: ActDetails,
) -> Written<String> {
    let ActDetails { player_id, text, before } = details;
    let id = ids::new_id();
    let sql =
        "INSERT INTO acts (id, kind, target_id, player_id, moderator_id, detail, before, made_at)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
    let moderator_id = actor.moderator_id();
    tx.run(sql, (&id, to_word(&kind), target_id, player_id, moderator_id, text, before, tx.now))?;
    Ok(id)
}

pub fn find_act(tx: &Tx, act_id: &str) -> Written<LoggedAct> {
    let sql = "SELECT kind, target_id, before, undone FROM acts WHERE id = ?";
    let row: Option<(String, _, _, _)> = tx.row(sql, [act_id])?;
    let (kind, target_id, before, is_undone) = row.ok_or(Code::NotFound)?;
    Ok(LoggedAct { kind: from_word(&kind)?, target_id, before, is_undone })
}

/// Marks the act as undone, and adds an entry for the undoing itself.
pub fn log_undoing(tx: &Tx, actor: &Actor, act_id: &str) -> Written<()> {
    tx.run("UPDATE acts SET undone = 1, before = NULL WHERE id = ?", [act_id])?;
    let sql = "INSERT INTO acts (id, kind, target_id, player_id, moderator_id, detail, is_undoing, made_at)
        SELECT ?, kind, target_id, player_id, ?, detail, 1, ? FROM acts WHERE id = ?";
    tx.run(sql, (ids::new_id(), actor.moderator_id(), tx.now, act_id))?;
    Ok(())
}

/// A target has at most one act of each kind in force.
pub fn act_in_force(tx: &Tx, kind: ActKind, target_id: &str) -> Written<Option<ActInForce>> {
    let sql = "SELECT id, before FROM acts WHERE target_id = ? AND kind = ? AND before IS NOT NULL";
    let row = tx.row(sql, (target_id, to_word(&kind)))?;
    Ok(row.map(|(id, before)| ActInForce { id, before }))
}

/// Makes the act that is in force impossible to undo. Call it when what the act changed has been changed
/// again, or an undoing would overwrite that later change.
pub fn settle(tx: &Tx, kind: ActKind, target_id: &str) -> Written<()> {
    let sql = "UPDATE acts SET before = NULL WHERE target_id = ? AND kind = ?";
    tx.run(sql, (target_id, to_word(&kind)))?;
    Ok(())
}

/// 0 if the log is empty.
pub async fn last_act_seq(db: &Db) -> Result<i64> {
    Ok(sqlx::query_scalar("SELECT coalesce(max(seq), 0) FROM acts").fetch_one(&db.reader).await?)
}

/// The `seq` and the target of each act and undoing after the one with that `seq`, the oldest first.
pub async fn targets_after(db: &Db, seq: i64) -> Result<Vec<(i64, String)>> {
    let sql = "SELECT seq, target_id FROM acts WHERE seq > ? ORDER BY seq";
    Ok(sqlx::query_as(sql).bind(seq).fetch_all(&db.reader).await?)
}
