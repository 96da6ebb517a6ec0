//! Recovery codes, which set a new password without mail. Only their hashes are stored.

use catchme_protocol::{PlayerId, Session};

use super::moving::bring_guest;
use super::tokens::issue_token;
use super::{Account, check_current, choose_password};
use crate::base::error::{Code, Result};
use crate::base::ids;
use crate::base::ids::TokenHash;
use crate::db::{Db, Tx};
use crate::features::players;

const HOLDS: &str = "SELECT 1 FROM recovery_codes WHERE player_id = ? AND hash = ?";

pub async fn has_recovery_code(db: &Db, player_id: &str) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT 1 FROM recovery_codes WHERE player_id = ?)";
    Ok(sqlx::query_scalar(sql).bind(player_id).fetch_one(&db.reader).await?)
}

pub async fn is_recovery_code(db: &Db, player_id: &str, typed: &str) -> Result<bool> {
    let hash = hash(player_id, typed);
    let query = sqlx::query(HOLDS).bind(player_id).bind(&hash[..]);
    Ok(query.fetch_optional(&db.reader).await?.is_some())
}

/// A new code in place of the old, unless the password has changed since it was checked.
pub async fn renew_recovery_code(db: &Db, account: Account) -> Result<String> {
    db.write(move |tx| {
        check_current(tx, &account)?;
        Ok(issue_code(tx, &account.id)?)
    })
    .await
}

/// Spends the code on a new password. Returns the only valid token, and the next code. All that is
/// `guest`'s goes to the account.
pub async fn recover(
    db: &Db,
    player_id: PlayerId,
    typed: &str,
    password_hash: String,
    guest: Option<PlayerId>,
) -> Result<(Session, String)> {
    let (id, spent) = (player_id.clone(), hash(&player_id, typed));
    let recovering = db.write(move |tx| {
        if !tx.exists(HOLDS, (&*id, spent))? {
            return Err(Code::WrongRecovery.into());
        }
        choose_password(tx, &id, &password_hash)?;
        guest.iter().try_for_each(|guest| bring_guest(tx, guest, &id))?;
        Ok((issue_token(tx, &id)?, issue_code(tx, &id)?))
    });
    let (token, code) = recovering.await?;
    Ok((Session { player: players::player(db, &player_id).await?, token }, code))
}

/// 24 digits, or nearly 80 bits. Digits are written and typed alike in every alphabet.
pub fn issue_code(tx: &Tx, player_id: &str) -> rusqlite::Result<String> {
    let code = [(); 6].map(|()| format!("{:04}", rand::random_range(0..10_000))).join("-");
    set_hash(tx, player_id, Some(hash(player_id, &code)))?;
    Ok(code)
}

pub fn set_hash(tx: &Tx, player_id: &str, hash: Option<TokenHash>) -> rusqlite::Result<()> {
    tx.run("DELETE FROM recovery_codes WHERE player_id = ?", [player_id])?;
    let insert = |hash| tx.run("INSERT INTO recovery_codes VALUES (?, ?)", (player_id, hash));
    hash.map(insert).transpose().map(drop)
}

/// Only the digits count. The id makes a search of a stolen file start afresh for each account.
fn hash(player_id: &str, code: &str) -> TokenHash {
    ids::hash_token(&format!("{player_id} {}", code.replace(|it: char| !it.is_ascii_digit(), "")))
}
