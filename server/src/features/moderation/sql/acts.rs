//! Acts: each takes a measure and logs it in one transaction, and most can be undone.
//!
//! A row's `before` is what its undoing restores. An act that replaces one of its kind takes that
//! over, so an undoing always goes back to the player's own name or password.

use catchme_protocol::PlayerId;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use super::log;
use super::log::Act;
use super::measures::{Measure, Outcome, reverse};
use crate::base::error::{Code, Result};
use crate::base::ids;
use crate::db::{Db, Tx, Written, from_word, to_word};

/// Who acts.
#[derive(Clone)]
pub enum Actor {
    /// Whoever can run commands on the database's file.
    Operator,
    Moderator(PlayerId),
}

impl Actor {
    fn id(&self) -> Option<&str> {
        match self {
            Actor::Operator => None,
            Actor::Moderator(id) => Some(id),
        }
    }
}

/// What was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ActKind {
    HideMessage,
    HideHouse,
    Rename,
    Silence,
    Ban,
    ResetPassword,
    CloseReport,
    Invite,
    RevokeInvitation,
    AddModerator,
    RemoveModerator,
    EndTournament,
}

impl ActKind {
    /// Whether one moderator could lock another out with it, or take their account.
    fn spares_moderators(self) -> bool {
        matches!(self, Self::Rename | Self::Silence | Self::Ban | Self::ResetPassword)
    }
}

/// Takes the measure, and closes `complaint_id` with it. If the measure changes nothing, the act
/// that is already in force is returned, should there be one.
pub async fn act(
    db: &Db,
    actor: Actor,
    target_id: String,
    measure: Measure,
    complaint_id: Option<String>,
) -> Result<Option<Act>> {
    let acting = db.write(move |tx| {
        let id = take(tx, &actor, &target_id, measure)?;
        if let Some(complaint) = complaint_id {
            take(tx, &actor, &complaint, Measure::CloseReport)?;
        }
        Ok(id)
    });
    match acting.await? {
        Some(id) => log::logged_act(db, &id).await.map(Some),
        None => Ok(None),
    }
}

/// Undoing an act again changes nothing.
pub async fn undo(db: &Db, actor: Actor, act_id: &str) -> Result<Act> {
    let id = act_id.to_owned();
    db.write(move |tx| undo_in_tx(tx, &actor, &id)).await?;
    log::logged_act(db, act_id).await
}

/// Undoes the act of that kind that is in force, if there is one.
pub async fn lift(db: &Db, actor: Actor, kind: ActKind, target_id: String) -> Result<()> {
    db.write(move |tx| {
        in_force(tx, kind, &target_id)?.map_or(Ok(()), |(id, _)| undo_in_tx(tx, &actor, &id))
    })
    .await
}

/// Returns the id of the new act, or else of the one in force.
fn take(tx: &Tx, actor: &Actor, target_id: &str, measure: Measure) -> Written<Option<String>> {
    let kind = measure.kind();
    check_power(tx, actor, kind, target_id)?;
    let earlier = in_force(tx, kind, target_id)?;
    let Some(mut outcome) = measure.apply(tx, target_id)? else {
        return Ok(earlier.map(|(id, _)| id));
    };
    if let Some((_, before)) = earlier {
        settle(tx, kind, target_id)?;
        outcome.before = Some(before);
    }
    Ok(Some(log_act(tx, actor, kind, target_id, outcome)?))
}

fn undo_in_tx(tx: &Tx, actor: &Actor, id: &str) -> Written<()> {
    let sql = "SELECT kind, target_id, before, undone FROM acts WHERE id = ?";
    let row = tx.row::<(String, String, Option<String>, bool)>(sql, [id])?;
    let (kind, target_id, before, undone) = row.ok_or(Code::NotFound)?;
    let kind = from_word(&kind)?;
    check_power(tx, actor, kind, &target_id)?;
    if undone {
        return Ok(());
    }
    reverse(tx, kind, &target_id, &before.ok_or(Code::CannotUndo)?)?;
    tx.run("UPDATE acts SET undone = 1, before = NULL WHERE id = ?", [id])?;
    let sql = "INSERT INTO acts (id, kind, target_id, player_id, moderator_id, detail, is_undoing, made_at)
        SELECT ?, kind, target_id, player_id, ?, detail, 1, ? FROM acts WHERE id = ?";
    tx.run(sql, (ids::fresh(), actor.id(), tx.now, id))?;
    Ok(())
}

/// The act's id, and what its undoing restores.
fn in_force(tx: &Tx, kind: ActKind, target_id: &str) -> Written<Option<(String, String)>> {
    let sql = "SELECT id, before FROM acts WHERE target_id = ? AND kind = ? AND before IS NOT NULL";
    Ok(tx.row(sql, [target_id, &to_word(&kind)])?)
}

/// Puts the act that is in force beyond undoing, since what it changed has been changed again.
pub fn settle(tx: &Tx, kind: ActKind, target_id: &str) -> rusqlite::Result<()> {
    let sql = "UPDATE acts SET before = NULL WHERE target_id = ? AND kind = ?";
    tx.run(sql, [target_id, &to_word(&kind)]).map(drop)
}

/// Returns the new row's id.
pub fn log_act(
    tx: &Tx,
    actor: &Actor,
    kind: ActKind,
    target_id: &str,
    Outcome { player_id, detail, before }: Outcome,
) -> rusqlite::Result<String> {
    let sql =
        "INSERT INTO acts (id, kind, target_id, player_id, moderator_id, detail, before, made_at)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
    let id = ids::fresh();
    tx.run(sql, (&id, to_word(&kind), target_id, player_id, actor.id(), detail, before, tx.now))?;
    Ok(id)
}

/// Refuses somebody who has stopped being a moderator, as may happen while their request waits.
pub fn check_actor(tx: &Tx, actor: &Actor) -> Written<()> {
    let sql = "SELECT 1 FROM players WHERE id = ? AND moderator AND NOT banned";
    match actor.id() {
        Some(id) if !tx.exists(sql, [id])? => Err(Code::NotModerator.into()),
        _ => Ok(()),
    }
}

fn check_power(tx: &Tx, actor: &Actor, kind: ActKind, target_id: &str) -> Written<()> {
    check_actor(tx, actor)?;
    let sql = "SELECT 1 FROM players WHERE id = ? AND moderator";
    if actor.id().is_some() && kind.spares_moderators() && tx.exists(sql, [target_id])? {
        return Err(Code::Protected.with(json!({"what": "moderator"})).into());
    }
    Ok(())
}
