//! Storing a class's teachers, and the invitation that makes one more.

use catchme_protocol::{ClassId, PlayerId};

use crate::base::error::{Code, Result};
use crate::base::{ids, limits};
use crate::db::{Db, Tx, Written};
use crate::features::class_members::{self, ClassRole};
use crate::features::players;

const INVITATION_LASTS_MS: i64 = 7 * 24 * 60 * 60 * 1000;

pub fn add(tx: &Tx, id: &ClassId, teacher: &PlayerId) -> Written<()> {
    players::check_active_in_tx(tx, teacher)?;
    let taught = "SELECT count(*) FROM class_members WHERE player_id = ? AND is_teacher";
    tx.check_below_limit(taught, [teacher], "classes", limits::CLASSES_PER_TEACHER)?;
    let teachers = "SELECT count(*) FROM class_members WHERE class_id = ? AND is_teacher";
    tx.check_below_limit(teachers, [id], "teachers", limits::TEACHERS_PER_CLASS)?;
    let sql = "INSERT INTO class_members (class_id, player_id, is_teacher) VALUES (?, ?, 1)";
    tx.run(sql, (id, teacher))?;
    Ok(())
}

/// Returns the invitation's secret, of which only a hash is stored.
pub fn invite(tx: &Tx, id: &ClassId) -> Written<String> {
    let secret = ids::secret();
    let sql = "UPDATE classes SET invitation_hash = ?, invitation_until = ? WHERE id = ?";
    tx.run(sql, (ids::hash_token(&secret), tx.now + INVITATION_LASTS_MS, id))?;
    Ok(secret)
}

/// Spends the invitation. For somebody who teaches the class already, it only finds the class, so
/// resending is safe and the teacher who made the link can try it.
pub async fn accept(db: &Db, newcomer: PlayerId, secret: &str) -> Result<ClassId> {
    let hash = ids::hash_token(secret);
    db.write(move |tx| {
        let sql = "SELECT id, invitation_until > ? FROM classes WHERE invitation_hash = ?";
        let (id, is_unspent): (ClassId, bool) =
            tx.row(sql, (tx.now, hash))?.ok_or(Code::BadInvitation)?;
        match class_members::role_in_tx(tx, &id, &newcomer)? {
            Some(ClassRole::Teacher) => {}
            None if is_unspent => {
                add(tx, &id, &newcomer)?;
                tx.run("UPDATE classes SET invitation_until = 0 WHERE id = ?", [&id])?;
            }
            _ => return Err(Code::BadInvitation.into()),
        }
        Ok(id)
    })
    .await
}

pub fn remove(tx: &Tx, id: &ClassId, leaver: &PlayerId) -> Written<()> {
    if class_members::role_in_tx(tx, id, leaver)? != Some(ClassRole::Teacher) {
        return Err(Code::PlayerNotFound.into());
    }
    if !has_other_teacher(tx, id, leaver)? {
        return Err(Code::LastTeacher.into());
    }
    // The leaver may have made an invitation, by which they could come back.
    tx.run("UPDATE classes SET invitation_hash = NULL WHERE id = ?", [id])?;
    super::let_leave(tx, id, leaver)
}

pub fn has_other_teacher(tx: &Tx, id: &ClassId, teacher: &PlayerId) -> Written<bool> {
    let sql = "SELECT 1 FROM class_members WHERE class_id = ? AND is_teacher AND player_id <> ?";
    Ok(tx.exists(sql, (id, teacher))?)
}
