//! Getting back into an account whose password is forgotten.

use catchme_protocol::{PlayerId, Session};

use super::{Accounts, check_account};
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::delivery::CloseReason;
use crate::storage::Identity;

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
        self.store.renew_recovery_code(account).await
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
        let account = self.store.account(name).await?.ok_or(Code::WrongRecovery)?;
        if !self.store.is_recovery_code(&account.id, code).await? {
            return Err(Code::WrongRecovery.into());
        } else if account.banned {
            return Err(Code::Banned.into());
        }
        let hash = self.passwords.hash(client, password).await?;
        let recovered = self.store.recover(account.id.clone(), code, hash, guest).await?;
        self.passwords.forgive(&account.id);
        self.hub.sign_out(&account.id, None, CloseReason::SIGNED_OUT);
        Ok(recovered)
    }
}
