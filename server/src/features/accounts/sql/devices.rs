//! The tokens that a shared browser holds for the people who have used it.

use catchme_protocol::{Player, PlayerId};
use sqlx::QueryBuilder;
use sqlx_macros::FromRow;

use super::idle_guests::note_visit_if_due;
use crate::base::error::Result;
use crate::base::ids::TokenHash;
use crate::db::{Db, parse};
use crate::features::players::player_json;
use crate::features::push;

/// The player whom a token belongs to.
pub struct TokenOwner {
    pub token: TokenHash,
    pub player: Player,
    pub is_banned: bool,
    /// The name that the player last gave in a set of homework, or else in a tournament.
    pub known_as: Option<String>,
    /// The code of the invitation that the player came by, unless it is revoked.
    pub invitation_code: Option<String>,
}

#[derive(FromRow)]
struct OwnerRow {
    hash: Vec<u8>,
    player: String,
    banned: bool,
    known_as: Option<String>,
    invitation_code: Option<String>,
    last_visit: Option<i64>,
}

#[rustfmt::skip]
const SELECT_OWNERS: &str = concat!(
    "SELECT hash, ", player_json!("t.player_id"), " AS player, banned,
        coalesce(
            (SELECT name FROM pupils WHERE player_id = t.player_id ORDER BY seq DESC LIMIT 1),
            (SELECT name FROM entrants WHERE player_id = t.player_id ORDER BY tournament_id DESC LIMIT 1)
        ) AS known_as,
        (SELECT code FROM invitations WHERE id = invitation_id AND NOT revoked) AS invitation_code,
        (SELECT seen_at FROM guest_visits v WHERE v.player_id = players.id) AS last_visit
    FROM tokens t CROSS JOIN players ON players.id = t.player_id"
);

/// The owner of each valid token among `tokens`, in any order.
pub async fn find_owners(db: &Db, tokens: &[TokenHash]) -> Result<Vec<TokenOwner>> {
    if tokens.is_empty() {
        return Ok(Vec::new());
    }
    let mut query = QueryBuilder::new(SELECT_OWNERS);
    let mut hashes = query.push(" WHERE hash IN (").separated(", ");
    for token in tokens {
        hashes.push_bind(&token[..]);
    }
    let rows: Vec<OwnerRow> = query.push(")").build_query_as().fetch_all(&db.reader).await?;

    let mut owners = Vec::new();
    for row in rows {
        let player = parse(&row.player)?;
        // While a browser is in use, none of the guests whom it remembers counts as idle.
        note_visit_if_due(db, &player, row.last_visit);
        owners.push(TokenOwner {
            token: row.hash.try_into().unwrap_or_default(),
            player,
            is_banned: row.banned,
            known_as: row.known_as,
            invitation_code: row.invitation_code,
        });
    }
    Ok(owners)
}

/// Whether the player has a seat in an unfinished game or tournament.
pub async fn has_seat(db: &Db, player: &PlayerId) -> Result<bool> {
    // In `player_games`, an unfinished game has an empty house and an empty reason.
    let sql = "SELECT 1 FROM player_games WHERE player_id = ?1 AND house_id = '' AND reason = ''
        UNION ALL SELECT 1 FROM entrants CROSS JOIN tournaments ON id = tournament_id
            WHERE player_id = ?1 AND state NOT IN ('withdrawn', 'removed') AND status <> 'finished'
        LIMIT 1";
    Ok(sqlx::query(sql).bind(player).fetch_optional(&db.reader).await?.is_some())
}

/// Stops these tokens from signing a browser in, and ends their alerts.
pub async fn set_aside(db: &Db, tokens: Vec<TokenHash>) -> Result<()> {
    db.write(move |tx| {
        for token in tokens {
            tx.run("UPDATE tokens SET set_aside = 1 WHERE hash = ?", [token])?;
            push::end_subscription(tx, token)?;
        }
        Ok(())
    })
    .await
}

/// Lets a token that was set aside sign a browser in again.
pub async fn put_back_in_use(db: &Db, token: TokenHash) -> Result<()> {
    db.write(move |tx| Ok(tx.run("UPDATE tokens SET set_aside = 0 WHERE hash = ?", [token])?))
        .await?;
    Ok(())
}

/// Revokes the token, if it is still valid.
pub async fn forget_token(db: &Db, token: TokenHash) -> Result<()> {
    db.write(move |tx| Ok(tx.run("DELETE FROM tokens WHERE hash = ?", [token])?)).await?;
    Ok(())
}
