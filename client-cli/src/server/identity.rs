//! Who the user is on one server.

use catchme_protocol::{Credentials, GuestName, Player, PlayerKind, Session};
use reqwest::Method;
use serde::{Deserialize, Serialize};
use serde_json::json;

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

/// An account that has just been made or recovered.
#[derive(Deserialize)]
struct Opened {
    #[serde(flatten)]
    session: Session,
    /// The first release gives none.
    recovery_code: Option<String>,
}

impl Identity {
    pub fn on(address: Address, who: &Who) -> Result<Identity> {
        let keyring = Keyring::load(&who.profile, &address)?;
        let mut api = Api::new(address)?;
        api.spare_token = keyring.current().map(|it| it.token.clone());
        Ok(Identity { api, keyring, wanted_name: who.name.clone() })
    }

    /// For commands that only read, and so work even if the profile's file is damaged.
    pub fn reader(address: Address, who: &Who) -> Result<Api> {
        Identity::on(address.clone(), who).map_or_else(|_| Api::new(address), |it| Ok(it.api))
    }

    /// On the server that `--server` names.
    pub fn of(who: &Who) -> Result<Identity> {
        Identity::on(Address::parse(&who.server)?, who)
    }

    /// The saved player. A guest whom the server has forgotten is none; an account is a failure.
    pub async fn known(&mut self) -> Result<Option<Member>> {
        let Some(saved) = self.keyring.current() else {
            return Ok(None);
        };
        let api = self.api.with_token(&saved.token);
        let mut player: Player = match api.get(&["me"]).await {
            Err(failure) if failure.is("bad_token") && saved.player.kind == PlayerKind::Guest => {
                self.api.spare_token = None;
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

    /// Accepts an invitation to the site as the saved player, or else as a new guest.
    pub async fn enter(mut self, code: &str) -> Result<Player> {
        // A guest cannot be renamed until they are a member.
        let name = self.wanted_name.take();
        let request = json!({"code": code, "name": name});
        match self.known().await? {
            Some(Member { api, .. }) => {
                api.text(api.request(Method::POST, &["members"]).json(&request)).await?;
            }
            None => {
                let guest = self.api.post(&["members"], &request).await?;
                self.keep_guest(guest)?;
            }
        }
        self.wanted_name = name;
        Ok(self.member().await?.player)
    }

    /// Makes an account out of the saved guest, who keeps their games, or out of nobody. Returns it
    /// with its recovery code.
    pub async fn register(
        &mut self,
        credentials: &Credentials,
    ) -> Result<(Player, Option<String>)> {
        let api = self.known().await?.map_or_else(|| self.api.clone(), |member| member.api);
        let Opened { session, recovery_code } = api.post(&["accounts"], credentials).await?;
        self.keyring.guest = None;
        Ok((self.keep_account(session)?, recovery_code))
    }

    pub async fn sign_in(&mut self, credentials: &Credentials) -> Result<Player> {
        Ok(self.open_account("sessions", credentials).await?.0)
    }

    /// Sets a new password and signs in. Returns the account with its next recovery code.
    pub async fn recover(
        &mut self,
        name: &str,
        code: &str,
        password: &str,
    ) -> Result<(Player, Option<String>)> {
        let request = json!({"name": name, "recovery_code": code, "new_password": password});
        self.open_account("recoveries", &request).await
    }

    async fn open_account(
        &mut self,
        route: &str,
        request: &impl Serialize,
    ) -> Result<(Player, Option<String>)> {
        // With the guest's token, their puzzles go to the account. One that is refused is left out.
        let guest = self.keyring.guest.as_ref().map(|guest| self.api.with_token(&guest.token));
        let Opened { session, recovery_code } =
            match guest.as_ref().unwrap_or(&self.api).post(&[route], request).await {
                Err(failure)
                    if guest.is_some() && (failure.is("bad_token") || failure.is("banned")) =>
                {
                    self.api.post(&[route], request).await?
                }
                account => account?,
            };
        let replaced = self.keyring.account.take();
        let player = self.keep_account(session)?;
        if let Some(replaced) = replaced {
            self.revoke(&replaced).await.ok();
        }
        Ok((player, recovery_code))
    }

    /// Revokes and forgets the account's token. Returns whose it was, if anybody was signed in.
    pub async fn sign_out(&mut self) -> Result<Option<Player>> {
        let Some(account) = self.keyring.account.take() else { return Ok(None) };
        self.revoke(&account).await?;
        self.api.spare_token = None;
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
