//! Recovery codes. Only their hashes are stored.

use std::sync::Arc;

use catchme_protocol::{PlayerId, Session};

use super::{Account, check_password_unchanged, move_guest, secrets, tokens};
use crate::base::error::{Code, Result};
use crate::base::ids::{self, TokenHash};
use crate::db::{Db, Tx, Written};
use crate::features::accounts::recovery::SessionWithCode;
use crate::features::player_data::PlayerData;
use crate::features::players;

const IS_RIGHT_CODE: &str = "SELECT 1 FROM recovery_codes WHERE player_id = ? AND hash = ?";

pub async fn has_recovery_code(db: &Db, account: &PlayerId) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT 1 FROM recovery_codes WHERE player_id = ?)";
    Ok(sqlx::query_scalar(sql).bind(account).fetch_one(&db.reader).await?)
}

pub async fn is_recovery_code(db: &Db, account: &PlayerId, typed_code: &str) -> Result<bool> {
    let hash = hash_code(account, typed_code);
    let query = sqlx::query(IS_RIGHT_CODE).bind(account).bind(&hash[..]);
    Ok(query.fetch_optional(&db.reader).await?.is_some())
}

/// Returns a new code, which takes the place of the old one.
pub async fn renew_recovery_code(db: &Db, account: Account) -> Result<String> {
    db.write(move |tx| {
        check_password_unchanged(tx, &account)?;
        issue_code(tx, &account.id)
    })
    .await
}

/// Spends the code on a new password, and begins the move of the `guest` who is brought along. Returns the
/// only valid token, and the next code.
pub async fn recover(
    db: &Db,
    player_data: Arc<PlayerData>,
    account: &PlayerId,
    typed_code: &str,
    password_hash: String,
    guest: Option<PlayerId>,
) -> Result<SessionWithCode> {
    let id = account.clone();
    let code_hash = hash_code(account, typed_code);
    let recovering = db.write(move |tx| {
        // Another request may have spent the code while the new password was being hashed.
        if !tx.exists(IS_RIGHT_CODE, (&id, code_hash))? {
            return Err(Code::WrongRecovery.into());
        }
        secrets::set_own_password(tx, &id, &password_hash)?;
        if let Some(guest) = &guest {
            move_guest(tx, &player_data, guest, &id)?;
        }
        Ok((tokens::issue_token(tx, &id)?, issue_code(tx, &id)?))
    });
    let (token, recovery_code) = recovering.await?;
    let session = Session { player: players::find(db, account).await?, token };
    Ok(SessionWithCode { session, recovery_code })
}

/// Makes a code of six groups of four digits, which is nearly 80 bits. It has only digits because those
/// are written and typed alike in every alphabet.
pub fn issue_code(tx: &Tx, account: &PlayerId) -> Written<String> {
    let groups: Vec<String> =
        (0..6).map(|_| format!("{:04}", rand::random_range(0..10_000))).collect();
    let code = groups.join("-");
    set_code_hash(tx, account, Some(hash_code(account, &code)))?;
    Ok(code)
}

/// With `None`, the account is left without a code.
pub fn set_code_hash(tx: &Tx, account: &PlayerId, hash: Option<TokenHash>) -> Written<()> {
    tx.run("DELETE FROM recovery_codes WHERE player_id = ?", [account])?;
    if let Some(hash) = hash {
        tx.run("INSERT INTO recovery_codes (player_id, hash) VALUES (?, ?)", (account, hash))?;
    }
    Ok(())
}

/// Only the code's digits count. The account's id is hashed with them, so that somebody who steals the
/// database must search for each account's code separately.
fn hash_code(account: &PlayerId, code: &str) -> TokenHash {
    let digits: String = code.chars().filter(char::is_ascii_digit).collect();
    ids::hash_token(&format!("{account} {digits}"))
}
