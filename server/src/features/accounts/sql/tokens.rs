//! Issuing, checking and revoking tokens. Only their hashes are stored.

use catchme_protocol::{PlayerId, TokenId, TokenInfo};
use sqlx_macros::FromRow;

use super::idle_guests::note_visit_if_due;
use crate::base::error::{Code, Result};
use crate::base::ids::{self, TokenHash};
use crate::base::limits;
use crate::base::time::timestamp;
use crate::db::{Db, Tx, Written, parse};
use crate::features::players::{is_member, player_json};
use crate::http::Identity;

#[derive(FromRow)]
struct IdentityRow {
    player: String,
    banned: bool,
    moderator: bool,
    set_aside: bool,
    is_member: bool,
    last_visit: Option<i64>,
}

#[rustfmt::skip]
const SELECT_IDENTITY: &str = concat!(
    "SELECT ", player_json!("t.player_id"), " AS player, banned, moderator, set_aside, ",
        is_member!(), " AS is_member,
        (SELECT seen_at FROM guest_visits v WHERE v.player_id = players.id) AS last_visit
    FROM tokens t CROSS JOIN players ON players.id = t.player_id WHERE hash = ?"
);

/// Whom the token acts as. An unknown token gets `bad_token`, and a banned player's `banned`.
pub async fn identity(db: &Db, token: TokenHash) -> Result<Identity> {
    let query = sqlx::query_as(SELECT_IDENTITY).bind(&token[..]);
    let row: IdentityRow = query.fetch_optional(&db.reader).await?.ok_or(Code::BadToken)?;
    if row.banned {
        return Err(Code::Banned.into());
    }
    let player = parse(&row.player)?;
    note_visit_if_due(db, &player, row.last_visit);
    Ok(Identity {
        player,
        token,
        is_moderator: row.moderator,
        is_member: row.is_member,
        is_set_aside: row.set_aside,
    })
}

/// The player's tokens, the newest first.
pub async fn list_tokens(db: &Db, me: &Identity) -> Result<Vec<TokenInfo>> {
    let sql =
        "SELECT id, created_at, hash = ? FROM tokens WHERE player_id = ? ORDER BY created_at DESC";
    let rows =
        sqlx::query_as(sql).bind(&me.token[..]).bind(&me.player.id).fetch_all(&db.reader).await?;
    let describe =
        |(id, created_at, current)| TokenInfo { id, created_at: timestamp(created_at), current };
    Ok(rows.into_iter().map(describe).collect())
}

/// Issues another token, unless the token that asks for it has been revoked meanwhile.
pub async fn add_token(db: &Db, me: &Identity) -> Result<String> {
    let player = me.id();
    let asking_token = me.token;
    db.write(move |tx| {
        if !tx.exists("SELECT 1 FROM tokens WHERE hash = ?", [asking_token])? {
            return Err(Code::BadToken.into());
        }
        issue_token(tx, &player)
    })
    .await
}

/// Returns a new token. If the player has as many as they may, their oldest is revoked.
pub fn issue_token(tx: &Tx, player: &PlayerId) -> Written<String> {
    let sql = "DELETE FROM tokens WHERE hash IN
        (SELECT hash FROM tokens WHERE player_id = ? ORDER BY created_at DESC LIMIT -1 OFFSET ?)";
    tx.run(sql, (player, limits::TOKENS_PER_PLAYER as i64 - 1))?;
    let token = ids::new_token();
    let sql = "INSERT INTO tokens (hash, id, player_id, created_at) VALUES (?, ?, ?, ?)";
    tx.run(sql, (ids::hash_token(&token), ids::new_id(), player, tx.now))?;
    Ok(token)
}

/// Revokes the player's token of that id, or else the token in use. Returns its hash.
pub async fn revoke_token(db: &Db, me: &Identity, token_id: Option<TokenId>) -> Result<TokenHash> {
    let player = me.id();
    let token_in_use = me.token;
    db.write(move |tx| {
        let sql = "DELETE FROM tokens WHERE player_id = ?1 AND iif(?2 IS NULL, hash = ?3, id = ?2) RETURNING hash";
        let (hash,) = tx.rows(sql, (player, token_id, token_in_use))?.pop().ok_or(Code::NotFound)?;
        Ok(hash)
    })
    .await
}

pub fn revoke_all(tx: &Tx, player: &PlayerId) -> Written<()> {
    tx.run("DELETE FROM tokens WHERE player_id = ?", [player])?;
    Ok(())
}
