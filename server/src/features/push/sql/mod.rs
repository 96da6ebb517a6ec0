//! Browsers' subscriptions to Web Push, and the key that signs what is pushed.

pub mod player_data;

use catchme_protocol::PlayerId;
use sqlx::FromRow;

use crate::base::error::{Code, Result};
use crate::base::ids::TokenHash;
use crate::base::limits;
use crate::db::{Db, Tx, Written};
use crate::http::Identity;

/// Whoever has all of this can send the browser messages, so it is never logged.
#[derive(Clone, FromRow)]
pub struct Subscription {
    pub endpoint: String,
    pub p256dh: Vec<u8>,
    pub auth: Vec<u8>,
    pub language: String,
    pub site: String,
}

pub async fn push_key(db: &Db) -> Result<Vec<u8>> {
    Ok(sqlx::query_scalar("SELECT push_key FROM server").fetch_one(&db.reader).await?)
}

/// Replaces the token's subscription, and anybody else's in the same browser. Past the limit,
/// the player's oldest goes.
pub async fn subscribe(db: &Db, me: &Identity, subscription: Subscription) -> Result<()> {
    let (player, token) = (me.id(), me.token);
    let Subscription { endpoint, p256dh, auth, language, site } = subscription;
    db.write(move |tx| {
        if !tx.exists("SELECT 1 FROM tokens WHERE hash = ?", [token])? {
            return Err(Code::BadToken.into());
        }
        let row = (token, &*player, endpoint, p256dh, auth, language, site, tx.now);
        tx.run("INSERT OR REPLACE INTO subscriptions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)?;
        let sql = "DELETE FROM subscriptions WHERE token IN (SELECT token FROM subscriptions
                WHERE player_id = ? ORDER BY created_at DESC LIMIT -1 OFFSET ?)";
        Ok(tx.run(sql, (&*player, limits::SUBSCRIPTIONS_PER_PLAYER as i64)).map(drop)?)
    })
    .await
}

pub async fn unsubscribe(db: &Db, me: &Identity) -> Result<()> {
    let token = me.token;
    db.write(move |tx| end_subscription(tx, token)).await
}

/// Stops alerts to the browser that holds this token.
pub fn end_subscription(tx: &Tx, token: TokenHash) -> Written<()> {
    tx.run("DELETE FROM subscriptions WHERE token = ?", [token])?;
    Ok(())
}

pub async fn drop_subscription(db: &Db, endpoint: String) -> Result<()> {
    let sql = "DELETE FROM subscriptions WHERE endpoint = ?";
    db.write(move |tx| Ok(tx.run(sql, [endpoint]).map(drop)?)).await
}

/// None, for a player who is banned.
pub async fn subscriptions(db: &Db, player: &str) -> Result<Vec<Subscription>> {
    let sql = "SELECT endpoint, p256dh, auth, language, site FROM subscriptions
            WHERE player_id = ?1 AND (SELECT NOT banned FROM players WHERE id = ?1)";
    Ok(sqlx::query_as(sql).bind(player).fetch_all(&db.reader).await?)
}

pub async fn subscribers(db: &Db) -> Result<Vec<PlayerId>> {
    let query = sqlx::query_scalar::<_, String>("SELECT DISTINCT player_id FROM subscriptions");
    Ok(query.fetch_all(&db.reader).await?.iter().map(|id| id.as_str().into()).collect())
}
