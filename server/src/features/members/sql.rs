//! Storing invitations, and admitting players by them.

use catchme_protocol::{Page, PlayerId};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::base::error::{Code, Result};
use crate::base::{ids, limits, names};
use crate::db::{Db, Tx, Window, Written, flag_json, time_json};
use crate::features::moderation_log::{self, ActDetails, ActKind, Actor};
use crate::features::orders::{self, PlayerChange};
use crate::features::players::{self, is_member};

/// A link that makes a member of everybody who follows it.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct Invitation {
    #[serde(skip_serializing)]
    #[schema(ignore)]
    seq: i64,
    pub id: String,
    /// The link is `/invite/CODE`.
    pub code: String,
    /// Whom the invitation is for, as moderators know them.
    pub label: String,
    /// How many players have come by this invitation.
    pub members: u32,
    pub revoked: bool,
    /// The id of the act that revoked the invitation.
    #[schema(required)]
    pub revoked_by: Option<String>,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
}

/// A query for the JSON of each [`Invitation`] that `$clauses` pick.
#[rustfmt::skip]
macro_rules! select_invitations {
    ($clauses:literal) => {
        concat!(
            "SELECT json_object('seq', seq, 'id', id, 'code', code, 'label', label,
                'members', (SELECT count(*) FROM players WHERE invitation_id = i.id),
                'revoked', ", flag_json!("revoked"), ",
                'revoked_by', (SELECT id FROM acts WHERE target_id = i.id AND before IS NOT NULL),
                'created_at', ", time_json!("created_at"), ")
            FROM invitations i ", $clauses
        )
    };
}

const OPEN_INVITATION: &str = "SELECT id FROM invitations WHERE code = ? AND NOT revoked";

/// Makes an invitation, and notes that in the moderators' log.
pub async fn invite(db: &Db, actor: Actor, label: &str) -> Result<Invitation> {
    let label = names::clean(label, limits::INVITATION_LABEL_CHARS)?;
    let inviting = db.write(move |tx| {
        moderation_log::check_actor(tx, &actor)?;
        let id = ids::new_id();
        let sql = "INSERT INTO invitations (id, code, label, created_at) VALUES (?, ?, ?, ?)";
        tx.run(sql, (&id, ids::secret(), &label, tx.now))?;
        let details = ActDetails { text: label, ..ActDetails::default() };
        moderation_log::log_act(tx, &actor, ActKind::Invite, &id, details)?;
        Ok(id)
    });
    let id = inviting.await?;
    let query = sqlx::query_scalar(select_invitations!("WHERE id = ?")).bind(id);
    Ok(db.parsed(query).await?.pop().ok_or(Code::NotFound)?)
}

/// The newest first, with the revoked ones.
pub async fn list_invitations(db: &Db, window: Window) -> Result<Page<Invitation>> {
    let sql = select_invitations!("WHERE seq < ? ORDER BY seq DESC LIMIT ?");
    let query = sqlx::query_scalar(sql).bind(window.before).bind(window.fetch());
    Ok(window.page(db.parsed(query).await?, |invitation: &Invitation| invitation.seq))
}

/// Whether an invitation has this code, and is not revoked.
pub async fn is_invitation_open(db: &Db, code: &str) -> Result<bool> {
    Ok(sqlx::query(OPEN_INVITATION).bind(code).fetch_optional(&db.reader).await?.is_some())
}

/// Refuses the code of an invitation that does not exist, or has been revoked.
pub fn check_invitation_open(tx: &Tx, code: &str) -> Written<()> {
    open_invitation_id(tx, code)?;
    Ok(())
}

fn open_invitation_id(tx: &Tx, code: &str) -> Written<String> {
    let (id,) = tx.row(OPEN_INVITATION, [code])?.ok_or(Code::BadInvitation)?;
    Ok(id)
}

/// Makes the player a member by the invitation that has this code.
///
/// The invitation takes the place of any earlier one, so that a group can move to a new link before the
/// old link is revoked.
pub fn admit(tx: &Tx, player: &PlayerId, code: &str) -> Written<()> {
    players::check_active_in_tx(tx, player)?;
    players::set_invitation(tx, player, &open_invitation_id(tx, code)?)
}

/// Whether the player gets into a site for members.
pub async fn is_member(db: &Db, player: &PlayerId) -> Result<bool> {
    let sql = concat!("SELECT 1 FROM players WHERE id = ? AND ", is_member!());
    Ok(sqlx::query(sql).bind(player).fetch_optional(&db.reader).await?.is_some())
}

/// Shuts out everybody who came by the invitation. Returns its label, or `None` if it was revoked already.
pub fn revoke_invitation(tx: &Tx, id: &str) -> Written<Option<String>> {
    let sql = "SELECT label, revoked FROM invitations WHERE id = ?";
    let (label, is_revoked) = tx.row(sql, [id])?.ok_or(Code::NotFound)?;
    if is_revoked {
        return Ok(None);
    }
    tx.run("UPDATE invitations SET revoked = 1 WHERE id = ?", [id])?;
    let members = tx.rows("SELECT id FROM players WHERE invitation_id = ?", [id])?;
    let player_ids = members.into_iter().map(|(player_id,)| player_id).collect();
    orders::give(tx, PlayerChange::ShutOut { player_ids })?;
    Ok(Some(label))
}

/// Undoes [`revoke_invitation`], so that the same people are members again.
pub fn restore_invitation(tx: &Tx, id: &str) -> Written<()> {
    tx.run("UPDATE invitations SET revoked = 0 WHERE id = ?", [id])?;
    Ok(())
}
