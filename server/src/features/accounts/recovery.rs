//! Getting back into an account whose password is forgotten.

use catchme_protocol::{PlayerId, Session};

use super::{Accounts, check_account, sql};
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::delivery::CloseReason;
use crate::http::Identity;

impl Accounts {
    /// It takes the password, or whoever found a signed-in tablet could take the account.
    pub async fn renew_recovery_code(
        &self,
        client: &Client,
        me: &Identity,
        password: String,
    ) -> Result<String> {
        check_account(me)?;
        let account = self.passwords.verify(client, &me.player.name, password).await?;
        sql::recovery::renew_recovery_code(&self.db, account).await
    }

    /// Returns the only session, and the next code. A code is too long to guess, so wrong ones are
    /// not slowed down beyond the limit on requests.
    pub async fn recover(
        &self,
        client: &Client,
        name: &str,
        code: &str,
        password: String,
        guest: Option<PlayerId>,
    ) -> Result<(Session, String)> {
        let account = sql::account(&self.db, name).await?.ok_or(Code::WrongRecovery)?;
        if !sql::recovery::is_recovery_code(&self.db, &account.id, code).await? {
            return Err(Code::WrongRecovery.into());
        } else if account.banned {
            return Err(Code::Banned.into());
        }
        let hash = self.passwords.hash(client, password).await?;
        let recovered =
            sql::recovery::recover(&self.db, account.id.clone(), code, hash, guest).await?;
        self.passwords.forgive(&account.id);
        self.hub.sign_out(&account.id, None, CloseReason::SIGNED_OUT);
        Ok(recovered)
    }
}
