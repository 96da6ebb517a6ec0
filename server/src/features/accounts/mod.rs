//! Guests and accounts: making them, signing in and out, names, muting and blocking, and leaving.

mod device;
mod moving;
mod passwords;
mod recovery;
mod routes;
mod sql;

use std::sync::Arc;

use catchme_protocol::{Distance, Ignored, Player, PlayerId, PlayerKind, Session, TokenInfo};
use tokio::sync::Mutex;

pub use self::passwords::{Passwords, hash_now};
pub use self::routes::routes;
use self::sql::devices::Holder;
pub use self::sql::recovery::set_hash;
pub use self::sql::tokens::{identity, issue_token};
pub use self::sql::{Registration, account, register_for_operator, set_password};
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::names::Name;
use crate::base::rates::Rates;
use crate::db::Db;
use crate::delivery::{CloseReason, Hub};
use crate::features::inbox::Inboxes;
use crate::features::lobby::Lobbies;
use crate::features::matches::Matches;
use crate::features::orders::Orders;
use crate::features::tournaments::Tournaments;
use crate::features::{members, players};
use crate::http::Identity;

pub struct Accounts {
    pub passwords: Passwords,
    db: Arc<Db>,
    hub: Arc<Hub>,
    matches: Arc<Matches>,
    lobbies: Arc<Lobbies>,
    inboxes: Arc<Inboxes>,
    tournaments: Arc<Tournaments>,
    orders: Arc<Orders>,
    rates: Arc<Rates>,
    /// Makes mutes and blocks reach memory in the order in which they were stored.
    ignoring: Mutex<()>,
}

impl Accounts {
    #[expect(clippy::too_many_arguments, reason = "a name shows in many places")]
    pub fn new(
        passwords: Passwords,
        db: Arc<Db>,
        hub: Arc<Hub>,
        matches: Arc<Matches>,
        lobbies: Arc<Lobbies>,
        inboxes: Arc<Inboxes>,
        tournaments: Arc<Tournaments>,
        orders: Arc<Orders>,
        rates: Arc<Rates>,
    ) -> Accounts {
        Accounts {
            passwords,
            db,
            hub,
            matches,
            lobbies,
            inboxes,
            tournaments,
            orders,
            rates,
            ignoring: Mutex::default(),
        }
    }

    pub async fn add_guest(&self, client: &Client, name: Option<&str>) -> Result<Session> {
        let name = name.map(Name::new).transpose()?;
        self.rates.sign_ups.check(&client.network)?;
        players::add_guest(&self.db, name, client.player.clone()).await
    }

    pub async fn add_invited_guest(
        &self,
        client: &Client,
        name: Option<&str>,
        code: String,
    ) -> Result<Session> {
        let name = name.map(Name::new).transpose()?;
        self.rates.sign_ups.check(&client.network)?;
        members::admit_new_guest(&self.db, name, code).await
    }

    /// Returns the session and the recovery code.
    pub async fn register(
        &self,
        client: &Client,
        registration: Registration,
        password: String,
    ) -> Result<(Session, String)> {
        self.rates.sign_ups.check(&client.network)?;
        let (guest, hash) =
            (registration.guest.clone(), self.passwords.hash(client, password).await?);
        let (session, code, renamed) =
            sql::register(&self.db, registration, hash, client.player.clone()).await?;
        for id in renamed.iter().chain(&guest) {
            let _ = self.show_name(id).await;
        }
        Ok((session, code))
    }

    /// With a `guest` to bring along, it leaves an order for their seats and games.
    pub async fn sign_in(
        &self,
        client: &Client,
        name: &str,
        password: String,
        guest: Option<PlayerId>,
    ) -> Result<Session> {
        let account = self.passwords.verify(client, name, password).await?;
        sql::sign_in(&self.db, account, guest).await
    }

    pub async fn rename(&self, me: Identity, name: &str) -> Result<Player> {
        let name = Name::new(name)?;
        if me.player.kind != PlayerKind::Guest {
            return Err(Code::AlreadyRegistered.into());
        }
        self.rates.games.check(&me.id())?;
        if name.text != me.player.name {
            self.matches.check_may_rename(&me.id()).await?;
        }
        players::rename_guest(&self.db, me.id(), name.clone()).await?;
        let _ = self.show_name(&me.id()).await;
        Ok(Player { name: name.text, ..me.player })
    }

    pub async fn change_password(
        &self,
        client: &Client,
        me: Identity,
        old: String,
        new: String,
    ) -> Result<Session> {
        check_account(&me)?;
        let account = self.passwords.verify(client, &me.player.name, old).await?;
        let hash = self.passwords.hash(client, new).await?;
        let token = sql::change_password(&self.db, account, hash).await?;
        self.hub.sign_out(&me.player.id, None, CloseReason::SIGNED_OUT);
        Ok(Session { player: me.player, token })
    }

    pub async fn add_token(&self, me: Identity) -> Result<Session> {
        check_account(&me)?;
        Ok(Session { token: sql::tokens::add_token(&self.db, &me).await?, player: me.player })
    }

    /// Revokes the token of that id, or else the one in use, and closes its sockets.
    pub async fn revoke_token(&self, me: &Identity, token_id: Option<String>) -> Result<()> {
        let hash = sql::tokens::revoke_token(&self.db, me, token_id).await?;
        self.hub.sign_out(&me.player.id, Some(hash), CloseReason::SIGNED_OUT);
        Ok(())
    }

    /// Ends the turn of these tokens at their browser, with their sockets and alerts.
    pub async fn set_aside(&self, holders: &[&Holder]) -> Result<()> {
        if holders.is_empty() {
            return Ok(());
        }
        sql::devices::set_aside(&self.db, holders.iter().map(|holder| holder.token).collect())
            .await?;
        for holder in holders {
            self.hub.sign_out(&holder.player.id, Some(holder.token), CloseReason::SIGNED_OUT);
        }
        Ok(())
    }

    /// Revokes a token that need not be in use, and closes its sockets.
    pub async fn forget_token(&self, holder: &Holder) -> Result<()> {
        sql::devices::forget_token(&self.db, holder.token).await?;
        self.hub.sign_out(&holder.player.id, Some(holder.token), CloseReason::SIGNED_OUT);
        Ok(())
    }

    /// Deletes the player, closes their sockets and lobbies, and forfeits their games.
    pub async fn delete(&self, client: &Client, me: &Identity, password: String) -> Result<()> {
        let account = match me.player.kind {
            PlayerKind::Guest => None,
            _ => Some(self.passwords.verify(client, &me.player.name, password).await?),
        };
        sql::delete_player(&self.db, me.id(), account).await?;
        self.orders.obey_all().await;
        // Unless a backup is reading, no copy of their data is left by the time of the answer.
        self.db.empty_log().await
    }

    /// Mutes or blocks `whom`, or with `None` stops doing so. With `keep_block`, a block stays.
    pub async fn keep_at(
        &self,
        who: &PlayerId,
        whom: &str,
        distance: Option<Distance>,
        keep_block: bool,
    ) -> Result<()> {
        if distance.is_some() && players::player(&self.db, whom).await?.id == **who {
            return Err(Code::BadRequest.because("you cannot mute or block yourself"));
        }
        let _in_order = self.ignoring.lock().await;
        let distance =
            players::set_ignore(&self.db, who.clone(), whom.into(), distance, keep_block).await?;
        self.hub.ignores.set(who, whom, distance);
        self.matches.recheck([self.hub.followed_by(who), self.hub.followed_by(whom)].concat());
        [who, &whom.into()].into_iter().for_each(|player| self.inboxes.refresh(player));
        if distance == Some(Distance::Blocked) {
            // Should this fail, the block still hides the challenges and refuses their games.
            let _ = self.lobbies.withdraw_between(who, whom).await;
        }
        Ok(())
    }

    /// Shows a player's stored name in their lobbies, games and tournaments.
    pub async fn show_name(&self, player: &PlayerId) -> Result<()> {
        self.lobbies.refresh_player(&players::player(&self.db, player).await?);
        self.matches.refresh_player(player).await?;
        self.tournaments.refresh_player(player).await
    }

    async fn tokens(&self, me: &Identity) -> Result<Vec<TokenInfo>> {
        sql::tokens::tokens(&self.db, me).await
    }

    async fn has_recovery_code(&self, player: &PlayerId) -> Result<bool> {
        sql::recovery::has_recovery_code(&self.db, player).await
    }

    /// Makes a player who exists already a member, by the invitation with that `code`.
    async fn accept_invitation(&self, player: PlayerId, code: String) -> Result<()> {
        members::admit(&self.db, player, code).await
    }

    /// Everybody whom the player has muted or blocked, by name.
    async fn ignored_by(&self, who: &PlayerId) -> Result<Vec<Ignored>> {
        let mut ignored = Vec::new();
        for (id, distance) in self.hub.ignores.of(who) {
            ignored.push(Ignored { player: players::player(&self.db, &id).await?, distance });
        }
        ignored.sort_by(|a, b| a.player.name.cmp(&b.player.name));
        Ok(ignored)
    }
}

fn check_account(me: &Identity) -> Result<()> {
    if me.player.kind == PlayerKind::Guest { Err(Code::AccountRequired.into()) } else { Ok(()) }
}
