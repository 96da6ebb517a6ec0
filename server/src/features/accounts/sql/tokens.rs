//! Tokens. Only their hashes are stored.

use catchme_protocol::TokenInfo;

use crate::base::error::{Code, Result};
use crate::base::ids::TokenHash;
use crate::base::time::timestamp;
use crate::base::{ids, limits};
use crate::db::{Db, Tx, Written, parse};
use crate::features::players;
use crate::features::players::{is_member, player_json};
use crate::http::Identity;

pub async fn identity(db: &Db, token: TokenHash) -> Result<Identity> {
    let sql = concat!(
        "SELECT ",
        player_json!("t.player_id"),
        ", banned, moderator, set_aside, ",
        is_member!(),
        ", coalesce((SELECT seen_at FROM guest_visits v WHERE v.player_id = players.id), 0)
            FROM tokens t CROSS JOIN players ON players.id = t.player_id WHERE hash = ?"
    );
    let row: Option<(String, bool, bool, bool, bool, i64)> =
        sqlx::query_as(sql).bind(&token[..]).fetch_optional(&db.reader).await?;
    match row.ok_or(Code::BadToken)? {
        (_, true, ..) => Err(Code::Banned.into()),
        (json, false, is_moderator, is_set_aside, is_member, seen_at) => {
            let player = parse(&json)?;
            players::note_return(db, &player, seen_at);
            Ok(Identity { player, token, is_moderator, is_member, is_set_aside })
        }
    }
}

/// Another token, unless the one that asks for it has been revoked meanwhile.
pub async fn add_token(db: &Db, of: &Identity) -> Result<String> {
    let (id, token) = (of.id(), of.token);
    db.write(move |tx| match tx.exists("SELECT 1 FROM tokens WHERE hash = ?", [token])? {
        true => issue_token(tx, &id),
        false => Err(Code::BadToken.into()),
    })
    .await
}

pub async fn tokens(db: &Db, of: &Identity) -> Result<Vec<TokenInfo>> {
    let sql =
        "SELECT id, created_at, hash = ? FROM tokens WHERE player_id = ? ORDER BY created_at DESC";
    let query = sqlx::query_as(sql).bind(&of.token[..]).bind(&of.player.id);
    let info = |(id, at, current)| TokenInfo { id, created_at: timestamp(at), current };
    Ok(query.fetch_all(&db.reader).await?.into_iter().map(info).collect())
}

/// Revokes the token of that id, or else the one in use. Returns its hash.
pub async fn revoke_token(db: &Db, of: &Identity, id: Option<String>) -> Result<TokenHash> {
    let sql = "DELETE FROM tokens WHERE player_id = ?1 AND iif(?2 IS NULL, hash = ?3, id = ?2) RETURNING hash";
    let params = (of.player.id.clone(), id, of.token);
    db.write(move |tx| Ok(tx.rows::<(TokenHash,)>(sql, params)?.pop().ok_or(Code::NotFound)?.0))
        .await
}

/// At the limit, the oldest token is revoked.
pub fn issue_token(tx: &Tx, player_id: &str) -> Written<String> {
    let sql = "DELETE FROM tokens WHERE hash IN
        (SELECT hash FROM tokens WHERE player_id = ? ORDER BY created_at DESC LIMIT -1 OFFSET ?)";
    tx.run(sql, (player_id, limits::TOKENS_PER_PLAYER as i64 - 1))?;
    let token = ids::fresh_token();
    let row = (ids::hash_token(&token), ids::fresh(), player_id, tx.now);
    tx.run("INSERT INTO tokens (hash, id, player_id, created_at) VALUES (?, ?, ?, ?)", row)?;
    Ok(token)
}
