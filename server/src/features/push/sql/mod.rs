//! Browsers' subscriptions to Web Push, and the key that signs what is pushed.

pub mod player_data;

use catchme_protocol::PlayerId;
use sqlx_macros::FromRow;

use crate::base::error::{Code, Result};
use crate::base::ids::TokenHash;
use crate::base::limits;
use crate::db::{Db, Tx, Written};
use crate::http::Identity;

/// Whoever has all of this can send the browser messages, so it is never logged.
#[derive(Clone, FromRow)]
pub struct Subscription {
    /// The address at the browser's push service to post to.
    pub endpoint: String,
    /// The browser's public key.
    pub p256dh: Vec<u8>,
    /// A secret that the browser has shared for the encryption.
    pub auth: Vec<u8>,
    pub language: String,
    /// The origin at which the browser saw this server.
    pub site: String,
}

pub async fn read_push_key(db: &Db) -> Result<Vec<u8>> {
    Ok(sqlx::query_scalar("SELECT push_key FROM server").fetch_one(&db.reader).await?)
}

/// Replaces the token's subscription, and anybody else's in the same browser. If the player then
/// has too many, their oldest goes.
pub async fn subscribe(db: &Db, me: &Identity, subscription: Subscription) -> Result<()> {
    let player = me.id();
    let token = me.token;
    let Subscription { endpoint, p256dh, auth, language, site } = subscription;
    db.write(move |tx| {
        if !tx.exists("SELECT 1 FROM tokens WHERE hash = ?", [token])? {
            return Err(Code::BadToken.into());
        }
        let row = (token, &player, endpoint, p256dh, auth, language, site, tx.now);
        tx.run("INSERT OR REPLACE INTO subscriptions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)?;
        let sql = "DELETE FROM subscriptions WHERE token IN (SELECT token FROM subscriptions
                WHERE player_id = ? ORDER BY created_at DESC LIMIT -1 OFFSET ?)";
        tx.run(sql, (&player, limits::SUBSCRIPTIONS_PER_PLAYER as i64))?;
        Ok(())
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

/// Removes a subscription that its push service no longer knows.
pub async fn drop_subscription(db: &Db, endpoint: String) -> Result<()> {
    let sql = "DELETE FROM subscriptions WHERE endpoint = ?";
    db.write(move |tx| Ok(tx.run(sql, [endpoint])?)).await?;
    Ok(())
}

/// A player's subscriptions. One who is banned has none.
pub async fn read_subscriptions(db: &Db, player: &PlayerId) -> Result<Vec<Subscription>> {
    let sql = "SELECT endpoint, p256dh, auth, language, site FROM subscriptions
            WHERE player_id = ?1 AND (SELECT NOT banned FROM players WHERE id = ?1)";
    Ok(sqlx::query_as(sql).bind(player).fetch_all(&db.reader).await?)
}

pub async fn read_subscribers(db: &Db) -> Result<Vec<PlayerId>> {
    let query = sqlx::query_scalar("SELECT DISTINCT player_id FROM subscriptions");
    Ok(query.fetch_all(&db.reader).await?)
}
