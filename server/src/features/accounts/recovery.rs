//! Getting back into an account whose password is forgotten.
//!
//! The server sends no mail. Instead each account is given a recovery code to write down, which can set a
//! new password once.

use catchme_protocol::{PlayerId, Session};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Accounts, check_has_account, sql};
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::http::Identity;

/// A session, and the account's new recovery code.
#[derive(Serialize, ToSchema)]
pub struct SessionWithCode {
    #[serde(flatten)]
    pub session: Session,
    /// Shown this once.
    pub recovery_code: String,
}

impl Accounts {
    pub(super) async fn has_recovery_code(&self, player: &PlayerId) -> Result<bool> {
        sql::recovery::has_recovery_code(&self.db, player).await
    }

    /// Replaces the recovery code. That needs the password, or whoever found a tablet that is signed in
    /// could take the account.
    pub(super) async fn renew_recovery_code(
        &self,
        client: &Client,
        me: &Identity,
        password: String,
    ) -> Result<String> {
        check_has_account(me)?;
        let account = self.passwords.verify(client, &me.player.name, password).await?;
        sql::recovery::renew_recovery_code(&self.db, account).await
    }

    /// Spends the code on a new password, revokes every token, and signs in as [`Accounts::sign_in`] does.
    ///
    /// A code is too long to guess, so wrong codes are slowed down only by the limit on requests.
    pub(super) async fn recover(
        &self,
        client: &Client,
        name: &str,
        code: &str,
        new_password: String,
        guest: Option<PlayerId>,
    ) -> Result<SessionWithCode> {
        let account = sql::find_account(&self.db, name).await?.ok_or(Code::WrongRecovery)?;
        if !sql::recovery::is_recovery_code(&self.db, &account.id, code).await? {
            return Err(Code::WrongRecovery.into());
        }
        if account.is_banned {
            return Err(Code::Banned.into());
        }
        let password_hash = self.passwords.hash(client, new_password).await?;
        let player_data = self.player_data.clone();
        let recovered = sql::recovery::recover(
            &self.db,
            player_data,
            &account.id,
            code,
            password_hash,
            guest.clone(),
        )
        .await?;
        self.forget_wrong_guesses(&account.id);
        self.announce_sign_out(&account.id, None).await;
        if guest.is_some() {
            self.orders.obey_all().await;
        }
        Ok(recovered)
    }
}
