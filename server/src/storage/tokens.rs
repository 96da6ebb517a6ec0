//! Tokens. Only their hashes are stored.

use catchme_protocol::{Player, PlayerId, TokenInfo};

use super::commit::{Tx, Written};
use super::{Store, is_member, parse, player_json};
use crate::base::error::{Code, Result};
use crate::base::ids::{self, TokenHash};
use crate::base::limits;
use crate::base::time::timestamp;

/// Who a token acts as.
#[derive(Clone, Debug)]
pub struct Identity {
    pub player: Player,
    pub token: TokenHash,
    pub is_moderator: bool,
    /// Whether they get into a site that is for members only.
    pub is_member: bool,
    /// Whether the browser that holds the token has passed to somebody else.
    pub is_set_aside: bool,
}

impl Identity {
    pub fn id(&self) -> PlayerId {
        self.player.id.as_str().into()
    }
}

impl Store {
    pub async fn identity(&self, token: TokenHash) -> Result<Identity> {
        let sql = concat!(
            "SELECT ",
            player_json!("t.player_id"),
            ", banned, moderator, set_aside, ",
            is_member!(),
            ", coalesce((SELECT seen_at FROM guest_visits v WHERE v.player_id = players.id), 0)
            FROM tokens t CROSS JOIN players ON players.id = t.player_id WHERE hash = ?"
        );
        let row: Option<(String, bool, bool, bool, bool, i64)> =
            sqlx::query_as(sql).bind(&token[..]).fetch_optional(&self.reader).await?;
        match row.ok_or(Code::BadToken)? {
            (_, true, ..) => Err(Code::Banned.into()),
            (json, false, is_moderator, is_set_aside, is_member, seen_at) => {
                let player = parse(&json)?;
                self.note_return(&player, seen_at);
                Ok(Identity { player, token, is_moderator, is_member, is_set_aside })
            }
        }
    }

    /// Another token, unless the one that asks for it has been revoked meanwhile.
    pub async fn add_token(&self, of: &Identity) -> Result<String> {
        let (id, token) = (of.id(), of.token);
        self.write(move |tx| match tx.exists("SELECT 1 FROM tokens WHERE hash = ?", [token])? {
            true => issue_token(tx, &id),
            false => Err(Code::BadToken.into()),
        })
        .await
    }

    pub async fn tokens(&self, of: &Identity) -> Result<Vec<TokenInfo>> {
        let sql = "SELECT id, created_at, hash = ? FROM tokens WHERE player_id = ? ORDER BY created_at DESC";
        let query = sqlx::query_as(sql).bind(&of.token[..]).bind(&of.player.id);
        let info = |(id, at, current)| TokenInfo { id, created_at: timestamp(at), current };
        Ok(query.fetch_all(&self.reader).await?.into_iter().map(info).collect())
    }

    /// Revokes the token of that id, or else the one in use. Returns its hash.
    pub async fn revoke_token(&self, of: &Identity, id: Option<String>) -> Result<TokenHash> {
        let sql = "DELETE FROM tokens WHERE player_id = ?1 AND iif(?2 IS NULL, hash = ?3, id = ?2) RETURNING hash";
        let params = (of.player.id.clone(), id, of.token);
        self.write(move |tx| {
            Ok(tx.rows::<(TokenHash,)>(sql, params)?.pop().ok_or(Code::NotFound)?.0)
        })
        .await
    }
}

/// At the limit, the oldest token is revoked.
pub(super) fn issue_token(tx: &Tx, player_id: &str) -> Written<String> {
    let sql = "DELETE FROM tokens WHERE hash IN
        (SELECT hash FROM tokens WHERE player_id = ? ORDER BY created_at DESC LIMIT -1 OFFSET ?)";
    tx.run(sql, (player_id, limits::TOKENS_PER_PLAYER as i64 - 1))?;
    let token = ids::fresh_token();
    let row = (ids::hash_token(&token), ids::fresh(), player_id, tx.now);
    tx.run("INSERT INTO tokens (hash, id, player_id, created_at) VALUES (?, ?, ?, ?)", row)?;
    Ok(token)
}
