//! Replacing an account's password. That always revokes every token.

use catchme_protocol::PlayerId;
use serde::{Deserialize, Serialize};

use super::{recovery, tokens};
use crate::base::ids::TokenHash;
use crate::db::{Tx, Written};
use crate::features::moderation_log::{self, ActKind};
use crate::features::orders::{self, PlayerChange};
use crate::features::players;

/// What lets somebody into an account. A moderator's reset keeps the old ones, so that it can be undone.
///
/// Release 0.2 stored this as a JSON array, which is read by the order of the fields.
#[derive(Serialize, Deserialize)]
pub struct Secrets {
    pub password_hash: String,
    pub recovery_code_hash: Option<TokenHash>,
}

/// `None` for a player who has no account.
pub fn read_secrets(tx: &Tx, player: &PlayerId) -> Written<Option<Secrets>> {
    let sql = "SELECT password_hash, (SELECT hash FROM recovery_codes WHERE player_id = id)
        FROM players WHERE id = ? AND password_hash IS NOT NULL";
    let row = tx.row(sql, [player])?;
    Ok(row.map(|(password_hash, recovery_code_hash)| Secrets { password_hash, recovery_code_hash }))
}

/// For a moderator's reset of a password, and for its undoing.
pub fn replace_secrets(tx: &Tx, account: &PlayerId, secrets: &Secrets) -> Written<()> {
    set_password(tx, account, &secrets.password_hash)?;
    recovery::set_code_hash(tx, account, secrets.recovery_code_hash)?;
    orders::give(tx, PlayerChange::PasswordReset { player_id: account.clone() })?;
    Ok(())
}

/// Sets a password that the player has chosen. An earlier reset can then no longer be undone.
pub fn set_own_password(tx: &Tx, account: &PlayerId, password_hash: &str) -> Written<()> {
    moderation_log::settle(tx, ActKind::ResetPassword, account)?;
    set_password(tx, account, password_hash)
}

fn set_password(tx: &Tx, account: &PlayerId, password_hash: &str) -> Written<()> {
    players::set_password_hash(tx, account, password_hash)?;
    tokens::revoke_all(tx, account)
}

#[cfg(test)]
mod tests {
    use super::Secrets;
    use crate::db::parse;

    #[test]
    fn secrets_that_an_earlier_release_kept_are_still_read() {
        let secrets: Secrets = parse(&format!(r#"["$argon2id",{:?}]"#, [7; 32])).unwrap();
        assert_eq!(secrets.password_hash, "$argon2id");
        assert_eq!(secrets.recovery_code_hash, Some([7; 32]));
    }
}
