//! Who the user is on one server.

use catchme_protocol::{Credentials, GuestName, Player, PlayerId, PlayerKind, Session};
use reqwest::Method;
use serde::de::DeserializeOwned;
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
    recovery_code: String,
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

    /// Every guest who has played on this profile, the latest first.
    pub fn guests(&self) -> impl Iterator<Item = &Player> {
        self.keyring.guests().map(|guest| &guest.player)
    }

    /// The guest who has not signed out, though an account may be signed in over them.
    pub fn last_guest(&self) -> Option<&Player> {
        self.keyring.guest.as_ref().map(|guest| &guest.player)
    }

    /// The guest whom the user plays as now.
    pub fn present_guest(&self) -> Option<&Player> {
        self.last_guest().filter(|_| self.keyring.account.is_none())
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
        let notice = match forgotten {
            Some(_) => Some(say!("guest-forgotten")),
            None => self.guests().next().map(|_| say!("guest-is-new")),
        };
        let name = GuestName { name: self.wanted_name.clone().or(forgotten) };
        let guest: Session = match self.post_as_newcomer("guests", &name).await {
            Err(failure) if failure.is("name_taken") && self.wanted_name.is_none() => {
                self.post_as_newcomer("guests", &GuestName::default()).await?
            }
            guest => guest?,
        };
        self.keep_guest(guest.clone())?;
        Ok(Member { api: self.api.with_token(&guest.token), player: guest.player, notice })
    }

    /// Asks for a new player. On a site for members, they come in by the invitation of a guest here.
    async fn post_as_newcomer<T: DeserializeOwned>(
        &self,
        route: &str,
        request: &impl Serialize,
    ) -> Result<T> {
        let refusal = match self.api.post(&[route], request).await {
            Err(failure) if failure.is("members_only") => failure,
            answer => return answer,
        };
        for guest in self.keyring.guests() {
            match self.api.with_token(&guest.token).post(&[route], request).await {
                Err(failure) if is_void(&failure) || failure.is("members_only") => {}
                answer => return answer,
            }
        }
        Err(refusal)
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

    /// Makes an account out of the saved guest, who keeps their games, or without `bring_guest` out of
    /// nobody. Returns it with its recovery code.
    pub async fn register(&mut self, credentials: &Credentials) -> Result<(Player, String)> {
        let me = if credentials.bring_guest == Some(true) { self.known().await? } else { None };
        let Opened { session, recovery_code } = match me {
            Some(me) => me.api.post(&["accounts"], credentials).await?,
            None => {
                let credentials = Credentials { bring_guest: Some(false), ..credentials.clone() };
                self.post_as_newcomer("accounts", &credentials).await?
            }
        };
        self.keyring.take_guest(&session.player.id);
        Ok((self.keep_account(session).await?, recovery_code))
    }

    pub async fn sign_in(&mut self, credentials: &Credentials) -> Result<Player> {
        let bring_guest = credentials.bring_guest == Some(true);
        let account = self.post_with_guest("sessions", credentials, bring_guest).await?;
        self.keep_account(account).await
    }

    /// Sets a new password and signs in. Returns the account with its next recovery code.
    pub async fn recover(
        &mut self,
        name: &str,
        code: &str,
        password: &str,
        bring_guest: bool,
    ) -> Result<(Player, String)> {
        let request = json!({
            "name": name, "recovery_code": code, "new_password": password, "bring_guest": bring_guest,
        });
        let Opened { session, recovery_code } =
            self.post_with_guest("recoveries", &request, bring_guest).await?;
        Ok((self.keep_account(session).await?, recovery_code))
    }

    /// Posts a request to sign in. With `bring_guest` it carries the guest's token, which tells the
    /// server whose work to move to the account.
    async fn post_with_guest<T: DeserializeOwned>(
        &mut self,
        route: &str,
        request: &impl Serialize,
        bring_guest: bool,
    ) -> Result<T> {
        if bring_guest && let Some(guest) = &self.keyring.guest {
            match self.api.with_token(&guest.token).post(&[route], request).await {
                Err(failure) if is_void(&failure) => {
                    self.keyring.set_guest_aside();
                }
                answer => return answer,
            }
        }
        self.api.post(&[route], request).await
    }

    /// Revokes and forgets the account's token, or else sets the guest aside. Returns who has left.
    pub async fn sign_out(&mut self) -> Result<Option<Player>> {
        let left = match self.keyring.account.take() {
            Some(account) => {
                self.revoke(&account).await?;
                Some(account.player)
            }
            None => self.keyring.set_guest_aside(),
        };
        if left.is_some() {
            self.api.spare_token = None;
            self.keyring.save()?;
        }
        Ok(left)
    }

    /// Signs everybody out, in favour of the guest of that id if there is one.
    pub async fn pass_to(&mut self, guest_id: Option<&PlayerId>) -> Result<()> {
        while self.sign_out().await?.is_some() {}
        self.keyring.guest = guest_id.and_then(|id| self.keyring.take_guest(id));
        self.keyring.save()
    }

    /// Revokes and forgets a guest's token.
    pub async fn forget(&mut self, guest_id: &PlayerId) -> Result<()> {
        let Some(guest) = self.keyring.take_guest(guest_id) else { return Ok(()) };
        self.revoke(&guest).await?;
        self.keyring.save()
    }

    async fn revoke(&self, session: &Session) -> Result<()> {
        let api = self.api.with_token(&session.token);
        match api.text(api.request(Method::DELETE, &["sessions"])).await {
            Err(failure) if !is_void(&failure) => Err(failure),
            _ => Ok(()),
        }
    }

    fn keep_guest(&mut self, guest: Session) -> Result<()> {
        self.keyring.guest = Some(guest);
        self.keyring.save()
    }

    /// It takes the place of any account that was signed in.
    async fn keep_account(&mut self, account: Session) -> Result<Player> {
        let player = account.player.clone();
        let replaced = self.keyring.account.replace(account);
        self.keyring.save()?;
        if let Some(replaced) = replaced {
            self.revoke(&replaced).await.ok();
        }
        Ok(player)
    }
}

/// Whether the token that was sent acts as nobody.
fn is_void(failure: &Failure) -> bool {
    failure.is("bad_token") || failure.is("banned")
}
