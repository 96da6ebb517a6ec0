//! Guests and accounts: making them, signing in and out, changing a name or a password, and leaving.
//!
//! A player proves who they are with a *token*. A guest has nothing else, while an account also has a
//! password and a recovery code. A guest can register, and keep their id. They can also sign in to an
//! account that exists, and *move* all that is theirs to it. A class's [`pupils`] have cards.
//!
//! This feature knows nothing of what else a player has. A deletion or a move reaches other features'
//! tables through [`PlayerData`], and what is in memory through a [`PlayerChange`].

mod device;
mod passwords;
mod pupils;
mod recovery;
mod routes;
mod sql;

use std::sync::Arc;

use catchme_protocol::{ClassId, Player, PlayerId, PlayerKind, Session, TokenId, TokenInfo};

use self::passwords::Passwords;
pub use self::passwords::random_password;
pub use self::routes::routes;
#[cfg(test)]
pub use self::sql::guests::add_guest;
pub use self::sql::idle_guests::remove_idle_guests;
pub use self::sql::player_data::player_tables;
pub use self::sql::pupils::{issue_card, withdraw_card};
pub use self::sql::secrets::{Secrets, read_secrets, replace_secrets};
pub use self::sql::tokens::{identity, revoke_all as revoke_tokens};
pub use self::sql::{erase_player, find_account, register_for_operator};
use crate::base::client::Client;
use crate::base::config::Config;
use crate::base::error::{Code, Result};
use crate::base::guesses::Guesses;
use crate::base::ids::TokenHash;
use crate::base::lock::Lock;
use crate::base::names::Name;
use crate::base::rates::Rates;
use crate::db::Db;
use crate::features::orders::{Orders, PlayerChange};
use crate::features::player_data::PlayerData;
use crate::features::players::{NewAccount, RenameRule};
use crate::http::Identity;

pub struct Accounts {
    db: Arc<Db>,
    orders: Arc<Orders>,
    player_data: Arc<PlayerData>,
    rates: Arc<Rates>,
    rename_rule: RenameRule,
    passwords: Passwords,
    /// Wrong cards, and wrong codes of classes.
    pupil_guesses: Lock<Guesses<ClassId>>,
}

impl Accounts {
    pub fn new(
        db: Arc<Db>,
        orders: Arc<Orders>,
        player_data: Arc<PlayerData>,
        rates: Arc<Rates>,
        config: &Config,
    ) -> Accounts {
        let rename_rule = RenameRule::new(db.clone(), config);
        let passwords = Passwords::new(db.clone(), rates.clone(), config.rate_limits);
        let pupil_guesses = Lock::new(Guesses::new(config.rate_limits));
        Accounts { db, orders, player_data, rates, rename_rule, passwords, pupil_guesses }
    }

    /// Stops slowing down sign-ins to the account, so that its owner can use a new password at once.
    pub fn forget_wrong_guesses(&self, account: &PlayerId) {
        self.passwords.forget_wrong_guesses(account);
    }

    /// Makes a guest. They come in by the `invitation` with that code, or else by the client's own.
    async fn add_guest(
        &self,
        client: &Client,
        name: Option<&str>,
        invitation: Option<String>,
    ) -> Result<Session> {
        let name = name.map(Name::new).transpose()?;
        self.rates.sign_ups.check(&client.network)?;
        match invitation {
            Some(code) => sql::guests::add_invited_guest(&self.db, name, code).await,
            None => sql::guests::add_guest(&self.db, name, client.player.clone()).await,
        }
    }

    /// Makes a player who exists already a member, by the invitation with that `code`.
    async fn accept_invitation(&self, player: PlayerId, code: String) -> Result<()> {
        sql::guests::accept_invitation(&self.db, player, code).await
    }

    /// Only a guest can change their name.
    async fn rename(&self, me: Identity, name: &str) -> Result<Player> {
        let name = Name::new(name)?;
        check_is_no_pupil(&me)?;
        if me.player.kind != PlayerKind::Guest {
            return Err(Code::AlreadyRegistered.into());
        }
        self.rates.actions.check(&me.id())?;
        if name.text != me.player.name {
            self.rename_rule.check_may_rename(&me.player.id).await?;
        }
        let order = sql::guests::rename_guest(&self.db, me.id(), name.clone()).await?;
        self.orders.obey_now(order).await;
        Ok(Player { name: name.text, ..me.player })
    }

    /// Makes an account. A guest who becomes it goes on with `kept_token`, if that is given.
    async fn register(
        &self,
        client: &Client,
        account: NewAccount,
        password: String,
        kept_token: Option<String>,
    ) -> Result<recovery::SessionWithCode> {
        self.rates.sign_ups.check(&client.network)?;
        let password_hash = self.passwords.hash(client, password).await?;
        let asked_by = client.player.clone();
        let (session, renamings) =
            sql::register(&self.db, account, password_hash, asked_by, kept_token).await?;
        for order in renamings {
            self.orders.obey_now(order).await;
        }
        Ok(session)
    }

    /// If a `guest` is brought along, all that is theirs has moved to the account when this returns.
    async fn sign_in(
        &self,
        client: &Client,
        name: &str,
        password: String,
        guest: Option<PlayerId>,
    ) -> Result<Session> {
        let account = self.passwords.verify(client, name, password).await?;
        let session =
            sql::sign_in(&self.db, self.player_data.clone(), account, guest.clone()).await?;
        if guest.is_some() {
            self.orders.obey_all().await;
        }
        Ok(session)
    }

    /// Revokes every token, and returns a session with a new one.
    async fn change_password(
        &self,
        client: &Client,
        me: Identity,
        old_password: String,
        new_password: String,
    ) -> Result<Session> {
        check_has_account(&me)?;
        let account = self.passwords.verify(client, &me.player.name, old_password).await?;
        let password_hash = self.passwords.hash(client, new_password).await?;
        let token = sql::change_password(&self.db, account, password_hash).await?;
        self.announce_sign_out(&me.player.id, None).await;
        Ok(Session { player: me.player, token })
    }

    async fn list_tokens(&self, me: &Identity) -> Result<Vec<TokenInfo>> {
        sql::tokens::list_tokens(&self.db, me).await
    }

    /// Issues another token, as for a program that plays for the account.
    async fn add_token(&self, me: Identity) -> Result<Session> {
        check_has_account(&me)?;
        let token = sql::tokens::add_token(&self.db, &me).await?;
        Ok(Session { player: me.player, token })
    }

    /// Revokes the token of that id, or else the token in use.
    async fn revoke_token(&self, me: &Identity, token_id: Option<TokenId>) -> Result<()> {
        let token = sql::tokens::revoke_token(&self.db, me, token_id).await?;
        self.announce_sign_out(&me.player.id, Some(token)).await;
        Ok(())
    }

    /// Closes the sockets that were opened with `token`, or with `None` all of the player's sockets.
    pub async fn announce_sign_out(&self, player: &PlayerId, token: Option<TokenHash>) {
        self.orders.announce(PlayerChange::SignedOut { player_id: player.clone(), token }).await;
    }

    /// Deletes the player. A guest has no password, so theirs is not checked.
    async fn delete(&self, client: &Client, me: &Identity, password: String) -> Result<()> {
        check_is_no_pupil(me)?;
        let account = match me.player.kind {
            PlayerKind::Guest => None,
            _ => Some(self.passwords.verify(client, &me.player.name, password).await?),
        };
        sql::delete_player(&self.db, self.player_data.clone(), me.id(), account).await?;
        self.orders.obey_all().await;
        // Unless a backup is being made, no copy of the player's data is left by the time of the answer.
        self.db.empty_log().await
    }

    /// For a deletion's order: removes the rows that were too many for the deletion's own transaction.
    pub async fn finish_deletion(&self, player: &PlayerId) -> Result<()> {
        self.player_data.finish_deletion(&self.db, player).await
    }
}

/// A pupil's name, account and deletion are up to their teacher.
fn check_is_no_pupil(me: &Identity) -> Result<()> {
    if me.player.kind == PlayerKind::Pupil {
        return Err(Code::AskTeacher.into());
    }
    Ok(())
}

pub fn check_has_account(me: &Identity) -> Result<()> {
    check_is_no_pupil(me)?;
    if me.player.kind == PlayerKind::Guest {
        return Err(Code::AccountRequired.into());
    }
    Ok(())
}
