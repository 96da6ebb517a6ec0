//! Doing and undoing acts. Each takes or reverses a measure, and logs that, in one transaction.

use serde_json::json;

use super::log::{self, Act};
use super::measures::{self, Measure};
use super::reports;
use crate::base::error::{Code, Result};
use crate::db::{Db, Tx, Written};
use crate::features::moderation_log::{self, ActKind, Actor};

/// An act that is yet to be done.
pub struct NewAct {
    pub kind: ActKind,
    pub target_id: String,
    pub measure: Measure,
}

/// Does the act, and closes the report `report_id` with it. If the act's measure changes nothing, this
/// returns the act of that kind which is in force already, should there be one.
pub async fn add_act(
    db: &Db,
    actor: Actor,
    act: NewAct,
    report_id: Option<String>,
) -> Result<Option<Act>> {
    let acting = db.write(move |tx| {
        let act_id = take_measure(tx, &actor, act)?;
        if let Some(target_id) = report_id {
            let closing =
                NewAct { kind: ActKind::CloseReport, target_id, measure: Box::new(reports::close) };
            take_measure(tx, &actor, closing)?;
        }
        Ok(act_id)
    });
    match acting.await? {
        Some(act_id) => Ok(Some(log::find_act(db, &act_id).await?)),
        None => Ok(None),
    }
}

/// Returns the id of the new act, or else of the act in force.
fn take_measure(tx: &Tx, actor: &Actor, act: NewAct) -> Written<Option<String>> {
    let NewAct { kind, target_id, measure } = act;
    check_power(tx, actor, kind, &target_id)?;
    let in_force = moderation_log::act_in_force(tx, kind, &target_id)?;
    let Some(mut details) = measure(tx, &target_id)? else {
        return Ok(in_force.map(|earlier| earlier.id));
    };
    // The new act takes over what the earlier one would have restored. So after two renamings, one
    // undoing goes back to the player's own name.
    if let Some(earlier) = in_force {
        moderation_log::settle(tx, kind, &target_id)?;
        details.before = Some(earlier.before);
    }
    Ok(Some(moderation_log::log_act(tx, actor, kind, &target_id, details)?))
}

/// Undoes the act, and returns it. Undoing it a second time changes nothing.
pub async fn undo(db: &Db, actor: Actor, act_id: &str) -> Result<Act> {
    let id = act_id.to_owned();
    db.write(move |tx| undo_in_tx(tx, &actor, &id)).await?;
    log::find_act(db, act_id).await
}

/// Undoes the act of that kind which is in force on the target, if there is one.
pub async fn undo_act_in_force(
    db: &Db,
    actor: Actor,
    kind: ActKind,
    target_id: String,
) -> Result<()> {
    db.write(move |tx| match moderation_log::act_in_force(tx, kind, &target_id)? {
        Some(act) => undo_in_tx(tx, &actor, &act.id),
        None => Ok(()),
    })
    .await
}

fn undo_in_tx(tx: &Tx, actor: &Actor, act_id: &str) -> Written<()> {
    let act = moderation_log::find_act(tx, act_id)?;
    check_power(tx, actor, act.kind, &act.target_id)?;
    if act.is_undone {
        return Ok(());
    }
    let before = act.before.ok_or(Code::CannotUndo)?;
    measures::reverse(tx, act.kind, &act.target_id, &before)?;
    moderation_log::log_undoing(tx, actor, act_id)
}

/// Refuses an actor who is no moderator any more. It also keeps one moderator from locking another out or
/// taking their account, which only the operator may do.
fn check_power(tx: &Tx, actor: &Actor, kind: ActKind, target_id: &str) -> Written<()> {
    moderation_log::check_actor(tx, actor)?;
    let is_against_player =
        matches!(kind, ActKind::Rename | ActKind::Silence | ActKind::Ban | ActKind::ResetPassword);
    if is_against_player
        && matches!(actor, Actor::Moderator(_))
        && tx.exists("SELECT 1 FROM players WHERE id = ? AND moderator", [target_id])?
    {
        return Err(Code::Protected.with(json!({"what": "moderator"})).into());
    }
    Ok(())
}
