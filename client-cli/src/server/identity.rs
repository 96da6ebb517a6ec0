//! Who the user is on one server.

use catchme_protocol::{Credentials, GuestName, Player, PlayerKind, Session};
use reqwest::Method;

use super::keyring::Keyring;
use super::{Address, Api};
use crate::args::Who;
use crate::failure::{Failure, Result};

/// A profile on a server, whether or not it has a player there yet.
pub struct Identity {
    /// Without a token.
    pub api: Api,
    keyring: Keyring,
    wanted_name: Option<String>,
}

/// A player whose token the server has just accepted.
#[derive(Clone)]
pub struct Member {
    /// With their token.
    pub api: Api,
    pub player: Player,
    /// What they should be told about how they came to be this player.
    pub notice: Option<String>,
}

impl Identity {
    pub fn on(address: Address, who: &Who) -> Result<Identity> {
        let keyring = Keyring::load(&who.profile, &address)?;
        Ok(Identity { api: Api::new(address)?, keyring, wanted_name: who.name.clone() })
    }

    /// On the server that `--server` names.
    pub fn of(who: &Who) -> Result<Identity> {
        Identity::on(Address::parse(&who.server)?, who)
    }

    /// The saved player. A guest whom the server has forgotten is none; an account is a failure.
    pub async fn known(&mut self) -> Result<Option<Member>> {
        let Some(saved) = self.keyring.account.as_ref().or(self.keyring.guest.as_ref()) else {
            return Ok(None);
        };
        let api = self.api.with_token(&saved.token);
        let mut player: Player = match api.get(&["me"]).await {
            Err(failure) if failure.is("bad_token") && saved.player.kind == PlayerKind::Guest => {
                return Ok(None);
            }
            Err(failure) if failure.is("bad_token") => {
                return Err(Failure::Said(say!("signed-out", name = saved.player.name)));
            }
            player => player?,
        };
        let mut notice = None;
        match self.wanted_name.clone().filter(|name| *name != player.name) {
            Some(_) if player.kind != PlayerKind::Guest => {
                notice = Some(say!("account-keeps-name", name = player.name));
            }
            Some(name) => {
                player = api.patch(&["me"], &GuestName { name: Some(name) }).await?;
                self.keep_guest(Session { player: player.clone(), token: saved.token.clone() })?;
            }
            None => {}
        }
        Ok(Some(Member { api, player, notice }))
    }

    /// The saved player, or else a new guest.
    pub async fn member(mut self) -> Result<Member> {
        if let Some(member) = self.known().await? {
            return Ok(member);
        }
        let forgotten = self.keyring.guest.take().map(|guest| guest.player.name);
        let notice = forgotten.as_ref().map(|_| say!("guest-forgotten"));
        let name = GuestName { name: self.wanted_name.clone().or(forgotten) };
        let guest: Session = match self.api.post(&["guests"], &name).await {
            Err(failure) if failure.is("name_taken") && self.wanted_name.is_none() => {
                self.api.post(&["guests"], &GuestName::default()).await?
            }
            guest => guest?,
        };
        self.keep_guest(guest.clone())?;
        Ok(Member { api: self.api.with_token(&guest.token), player: guest.player, notice })
    }

    /// Makes an account out of the saved guest, who keeps their games, or out of nobody.
    pub async fn register(&mut self, credentials: &Credentials) -> Result<Player> {
        let api = self.known().await?.map_or_else(|| self.api.clone(), |member| member.api);
        let account = api.post(&["accounts"], credentials).await?;
        self.keyring.guest = None;
        self.keep_account(account)
    }

    pub async fn sign_in(&mut self, credentials: &Credentials) -> Result<Player> {
        // With the guest's token, their puzzles go to the account. One that is refused is left out.
        let guest = self.keyring.guest.as_ref().map(|guest| self.api.with_token(&guest.token));
        let account =
            match guest.as_ref().unwrap_or(&self.api).post(&["sessions"], credentials).await {
                Err(failure)
                    if guest.is_some() && (failure.is("bad_token") || failure.is("banned")) =>
                {
                    self.api.post(&["sessions"], credentials).await?
                }
                account => account?,
            };
        let replaced = self.keyring.account.take();
        let player = self.keep_account(account)?;
        if let Some(replaced) = replaced {
            self.revoke(&replaced).await.ok();
        }
        Ok(player)
    }

    /// Revokes and forgets the account's token. Returns whose it was, if anybody was signed in.
    pub async fn sign_out(&mut self) -> Result<Option<Player>> {
        let Some(account) = self.keyring.account.take() else { return Ok(None) };
        self.revoke(&account).await?;
        self.keyring.save()?;
        Ok(Some(account.player))
    }

    async fn revoke(&self, session: &Session) -> Result<()> {
        let api = self.api.with_token(&session.token);
        match api.text(api.request(Method::DELETE, &["sessions"])).await {
            Err(failure) if !failure.is("bad_token") && !failure.is("banned") => Err(failure),
            _ => Ok(()),
        }
    }

    fn keep_guest(&mut self, guest: Session) -> Result<()> {
        self.keyring.guest = Some(guest);
        self.keyring.save()
    }

    fn keep_account(&mut self, account: Session) -> Result<Player> {
        let player = account.player.clone();
        self.keyring.account = Some(account);
        self.keyring.save().map(|()| player)
    }
}
