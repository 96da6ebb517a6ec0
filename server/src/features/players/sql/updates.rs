//! Changing the columns of `players` that other features decide on.

use catchme_protocol::{Challengers, PlayerId, SettingsChange};

use crate::base::error::Code;
use crate::db::{Tx, Written};

/// Refuses a player who has no password: a guest, the computer or a deleted account.
pub fn set_password_hash(tx: &Tx, id: &PlayerId, password_hash: &str) -> Written<()> {
    let sql = "UPDATE players SET password_hash = ? WHERE id = ? AND password_hash IS NOT NULL";
    if tx.run(sql, (password_hash, id))? == 0 {
        return Err(Code::PlayerNotFound.into());
    }
    Ok(())
}

/// Settings that `change` leaves out stay as they are.
pub fn change_settings(tx: &Tx, id: &PlayerId, change: &SettingsChange) -> Written<()> {
    let followed_only = change.challenges.map(|challengers| challengers == Challengers::Followed);
    let sql = "UPDATE players SET followed_only = coalesce(?, followed_only), hidden = coalesce(?, hidden)
        WHERE id = ?";
    tx.run(sql, (followed_only, change.hidden, id))?;
    Ok(())
}

/// Records the invitation by which the player is a member of the site.
pub fn set_invitation(tx: &Tx, id: &PlayerId, invitation_id: &str) -> Written<()> {
    tx.run("UPDATE players SET invitation_id = ? WHERE id = ?", (invitation_id, id))?;
    Ok(())
}

/// Lets a member who becomes another player stay in by the same invitation.
///
/// This never replaces an invitation, so a player whose own was revoked stays out.
pub fn pass_on_invitation(tx: &Tx, from: &PlayerId, to: &PlayerId) -> Written<()> {
    let sql = "UPDATE players SET invitation_id = (
            SELECT i.id FROM players giver CROSS JOIN invitations i ON i.id = giver.invitation_id
            WHERE giver.id = ? AND NOT i.revoked)
        WHERE id = ? AND invitation_id IS NULL AND NOT moderator";
    tx.run(sql, [from, to])?;
    Ok(())
}

/// Returns whether that changed anything.
pub fn set_banned(tx: &Tx, id: &PlayerId, is_banned: bool) -> Written<bool> {
    let sql = "UPDATE players SET banned = ?1 WHERE id = ?2 AND banned <> ?1";
    Ok(tx.run(sql, (is_banned, id))? == 1)
}

/// Returns whether that changed anything.
pub fn set_moderator(tx: &Tx, id: &PlayerId, is_moderator: bool) -> Written<bool> {
    let sql = "UPDATE players SET moderator = ?1 WHERE id = ?2 AND moderator <> ?1";
    Ok(tx.run(sql, (is_moderator, id))? == 1)
}

/// Forbids the player to chat until that time of day, in milliseconds. `None` ends a silence.
pub fn set_silenced_until(tx: &Tx, id: &PlayerId, until_ms: Option<i64>) -> Written<()> {
    tx.run("UPDATE players SET silenced_until = ? WHERE id = ?", (until_ms, id))?;
    Ok(())
}
