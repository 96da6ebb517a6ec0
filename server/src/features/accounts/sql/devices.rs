//! The tokens that a shared browser holds for the people who have used it.

use catchme_protocol::Player;
use sqlx::QueryBuilder;

use crate::base::error::Result;
use crate::base::ids::TokenHash;
use crate::db::{Db, parse};
use crate::features::players;
use crate::features::players::player_json;

/// The player whom a token belongs to.
#[derive(Clone)]
pub struct Holder {
    pub token: TokenHash,
    pub player: Player,
    pub is_banned: bool,
    /// The name that they last gave in a set of homework, or else in a tournament.
    pub known_as: Option<String>,
    /// The code of the invitation that they came by, unless it is revoked.
    pub invitation: Option<String>,
}

/// The holders of those of `tokens` that are valid, in any order.
pub async fn holders(db: &Db, tokens: &[TokenHash]) -> Result<Vec<Holder>> {
    if tokens.is_empty() {
        return Ok(Vec::new());
    }
    let mut query = QueryBuilder::new(concat!(
        "SELECT hash, ",
        player_json!("t.player_id"),
        ", banned, coalesce(
                (SELECT name FROM pupils WHERE player_id = t.player_id ORDER BY seq DESC LIMIT 1),
                (SELECT name FROM entrants WHERE player_id = t.player_id ORDER BY tournament_id DESC LIMIT 1)),
                (SELECT code FROM invitations WHERE id = invitation_id AND NOT revoked),
                coalesce((SELECT seen_at FROM guest_visits v WHERE v.player_id = players.id), 0)
            FROM tokens t CROSS JOIN players ON players.id = t.player_id WHERE hash IN ("
    ));
    let mut list = query.separated(", ");
    for token in tokens {
        list.push_bind(&token[..]);
    }
    type Row = (Vec<u8>, String, bool, Option<String>, Option<String>, i64);
    let rows: Vec<Row> = query.push(")").build_query_as().fetch_all(&db.reader).await?;
    let mut holders = Vec::new();
    for (hash, player, is_banned, known_as, invitation, seen_at) in rows {
        let (token, player) = (hash.try_into().unwrap_or_default(), parse(&player)?);
        // A browser that is still in use keeps all the guests that it remembers.
        players::note_return(db, &player, seen_at);
        holders.push(Holder { token, player, is_banned, known_as, invitation });
    }
    Ok(holders)
}

/// Stops these tokens from signing a browser in, and ends their alerts.
pub async fn set_aside(db: &Db, tokens: Vec<TokenHash>) -> Result<()> {
    db.write(move |tx| {
        for token in tokens {
            tx.run("UPDATE tokens SET set_aside = 1 WHERE hash = ?", [token])?;
            tx.run("DELETE FROM subscriptions WHERE token = ?", [token])?;
        }
        Ok(())
    })
    .await
}

/// Lets a token that was set aside sign a browser in again.
pub async fn take_up(db: &Db, token: TokenHash) -> Result<()> {
    let sql = "UPDATE tokens SET set_aside = 0 WHERE hash = ?";
    db.write(move |tx| Ok(tx.run(sql, [token]).map(drop)?)).await
}

pub async fn forget_token(db: &Db, token: TokenHash) -> Result<()> {
    let sql = "DELETE FROM tokens WHERE hash = ?";
    db.write(move |tx| Ok(tx.run(sql, [token]).map(drop)?)).await
}
