//! Making and renaming guests, and letting people in by an invitation.

use catchme_protocol::{PlayerId, Session};

use super::tokens::issue_token;
use crate::base::error::Result;
use crate::base::names::Name;
use crate::db::{Db, Tx, Written};
use crate::features::orders::StoredOrder;
use crate::features::{members, players};

/// Makes a guest, who gets the invitation of the player who asked for them.
pub async fn add_guest(db: &Db, name: Option<Name>, asked_by: Option<PlayerId>) -> Result<Session> {
    db.write(move |tx| {
        let session = add_guest_with_token(tx, name)?;
        if let Some(asker) = &asked_by {
            players::pass_on_invitation(tx, asker, &session.player.id)?;
        }
        Ok(session)
    })
    .await
}

/// Makes a guest who is a member by the invitation with that `code`.
pub async fn add_invited_guest(db: &Db, name: Option<Name>, code: String) -> Result<Session> {
    db.write(move |tx| {
        // This comes first, or the refusal of a taken name would tell an outsider who is here.
        members::check_invitation_open(tx, &code)?;
        let session = add_guest_with_token(tx, name)?;
        members::admit(tx, &session.player.id, &code)?;
        Ok(session)
    })
    .await
}

fn add_guest_with_token(tx: &Tx, name: Option<Name>) -> Written<Session> {
    let player = players::add_guest(tx, name)?;
    let token = issue_token(tx, &player.id)?;
    Ok(Session { player, token })
}

pub async fn accept_invitation(db: &Db, player: PlayerId, code: String) -> Result<()> {
    db.write(move |tx| members::admit(tx, &player, &code)).await
}

pub async fn rename_guest(db: &Db, guest: PlayerId, name: Name) -> Result<StoredOrder> {
    db.write(move |tx| players::rename_guest(tx, &guest, &name)).await
}
