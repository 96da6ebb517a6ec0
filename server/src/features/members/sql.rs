//! Invitations to the site, and who is a member by them.

use catchme_protocol::{Page, PlayerId, Session};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::base::error::{Code, Result};
use crate::base::ids;
use crate::base::names::Name;
use crate::db::{Db, Tx, Window, Written, flag_json, time_json};
use crate::features::moderation::{ActKind, Actor, Outcome, check_actor, log_act};
use crate::features::orders::{Order, give};
use crate::features::players;
use crate::features::players::is_member;

/// A link that makes a member of everybody who follows it.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct Invitation {
    #[serde(skip_serializing)]
    #[schema(ignore)]
    seq: i64,
    pub id: String,
    /// The link is `/invite/CODE`.
    pub code: String,
    /// Whom it is for, as moderators know them.
    pub label: String,
    /// How many have come by it.
    pub members: u32,
    pub revoked: bool,
    /// The id of the act that revoked it.
    #[schema(required)]
    pub revoked_by: Option<String>,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
}

macro_rules! select_invitations {
    ($rest:literal) => {
        concat!(
            "SELECT json_object('seq', seq, 'id', id, 'code', code, 'label', label,
                'members', (SELECT count(*) FROM players WHERE invitation_id = i.id),
                'revoked_by', (SELECT id FROM acts WHERE target_id = i.id AND before IS NOT NULL),
                'revoked', ", flag_json!("revoked"), ", 'created_at', ", time_json!("created_at"), ")
            FROM invitations i ", $rest
        )
    };
}

const OPEN_INVITATION: &str = "SELECT id FROM invitations WHERE code = ? AND NOT revoked";

pub async fn invite(db: &Db, actor: Actor, label: String) -> Result<Invitation> {
    let inviting = db.write(move |tx| {
        check_actor(tx, &actor)?;
        let id = ids::fresh();
        let sql = "INSERT INTO invitations (id, code, label, created_at) VALUES (?, ?, ?, ?)";
        tx.run(sql, (&id, ids::secret(), &label, tx.now))?;
        log_act(tx, &actor, ActKind::Invite, &id, Outcome { detail: label, ..Outcome::default() })?;
        Ok(id)
    });
    let query = sqlx::query_scalar(select_invitations!("WHERE id = ?")).bind(inviting.await?);
    Ok(db.parsed(query).await?.pop().ok_or(Code::NotFound)?)
}

pub async fn invitations(db: &Db, window: Window) -> Result<Page<Invitation>> {
    let sql = select_invitations!("WHERE seq < ? ORDER BY seq DESC LIMIT ?");
    let query = sqlx::query_scalar(sql).bind(window.before).bind(window.fetch());
    Ok(window.page(db.parsed(query).await?, |it: &Invitation| it.seq))
}

pub async fn invitation_is_open(db: &Db, code: &str) -> Result<bool> {
    Ok(sqlx::query(OPEN_INVITATION).bind(code).fetch_optional(&db.reader).await?.is_some())
}

/// It takes the place of any earlier invitation, so that a group can move to a new link before
/// the old one is revoked.
pub async fn admit(db: &Db, player_id: PlayerId, code: String) -> Result<()> {
    db.write(move |tx| {
        players::check_active_in_tx(tx, &player_id)?;
        set_invitation(tx, &player_id, &code)
    })
    .await
}

pub async fn admit_new_guest(db: &Db, name: Option<Name>, code: String) -> Result<Session> {
    db.write(move |tx| {
        // First, or a taken name would tell somebody without an invitation who is here.
        if !tx.exists(OPEN_INVITATION, [&code])? {
            return Err(Code::BadInvitation.into());
        }
        let session = players::insert_guest(tx, name)?;
        set_invitation(tx, &session.player.id, &code).map(|()| session)
    })
    .await
}

pub async fn is_member(db: &Db, player_id: &str) -> Result<bool> {
    let sql = concat!("SELECT 1 FROM players WHERE id = ? AND ", is_member!());
    Ok(sqlx::query(sql).bind(player_id).fetch_optional(&db.reader).await?.is_some())
}

fn set_invitation(tx: &Tx, player_id: &str, code: &str) -> Written<()> {
    let (id,): (String,) = tx.row(OPEN_INVITATION, [code])?.ok_or(Code::BadInvitation)?;
    tx.run("UPDATE players SET invitation_id = ? WHERE id = ?", [&id, player_id])?;
    Ok(())
}

/// Lets a member who becomes another player stay in by the same invitation. It never replaces one, so
/// a player whose own was revoked stays out.
pub fn hand_over(tx: &Tx, from: &str, to: &str) -> rusqlite::Result<()> {
    let sql = "UPDATE players SET invitation_id = (SELECT i.id FROM players giver
            CROSS JOIN invitations i ON i.id = giver.invitation_id WHERE giver.id = ? AND NOT i.revoked)
        WHERE id = ? AND invitation_id IS NULL AND NOT moderator";
    tx.run(sql, [from, to]).map(drop)
}

/// Returns its label, unless it was revoked already.
pub fn revoke(tx: &Tx, id: &str) -> Written<Option<String>> {
    let label = tx.row::<(String,)>("SELECT label FROM invitations WHERE id = ?", [id])?;
    let (label,) = label.ok_or(Code::NotFound)?;
    if tx.run("UPDATE invitations SET revoked = 1 WHERE id = ? AND NOT revoked", [id])? == 0 {
        return Ok(None);
    }
    let members = tx.rows::<(String,)>("SELECT id FROM players WHERE invitation_id = ?", [id])?;
    let player_ids = members.iter().map(|(id,)| id.as_str().into()).collect();
    give(tx, &Order::ShutOut { player_ids })?;
    Ok(Some(label))
}
