//! Who the user is on one server: becoming a guest, registering, and signing in and out.

use catchme_protocol::{Credentials, GuestName, Player, PlayerId, PlayerKind, Session, Tally};
use reqwest::Method;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::address::Address;
use super::api::Api;
use super::identity_file::IdentityFile;
use crate::args::GlobalArgs;
use crate::failure::{Failure, Result};

/// One profile on one server, whether or not it has a player there yet.
pub struct Identity {
    /// Acts as nobody. A [`User`] has the client that acts as a player.
    pub api: Api,
    file: IdentityFile,
    /// The name that `--name` asks for.
    wanted_name: Option<String>,
}

/// A player whose token the server has just accepted.
#[derive(Clone)]
pub struct User {
    /// Sends the player's token.
    pub api: Api,
    pub player: Player,
    /// Something to tell them, such as that the server had forgotten their guest.
    pub notice: Option<String>,
}

impl User {
    /// The user's games against another player. `None` if `id` is the user's own.
    pub async fn score_against(&self, id: &PlayerId) -> Result<Option<Tally>> {
        if *id == self.player.id {
            return Ok(None);
        }
        self.api.score(&self.player.id, id).await.map(Some)
    }
}

/// An account that has just been registered or recovered.
pub struct NewAccount {
    pub player: Player,
    /// The server shows it only this once.
    pub recovery_code: String,
}

/// The server's answer to registering or recovering.
#[derive(Deserialize)]
struct SessionWithCode {
    #[serde(flatten)]
    session: Session,
    recovery_code: String,
}

impl Identity {
    /// The profile's identity on the server that `--server` names.
    pub fn load(global: &GlobalArgs) -> Result<Identity> {
        Identity::load_for(Address::parse(&global.server)?, global)
    }

    /// The profile's identity on any server, such as the one that a link names.
    pub fn load_for(address: Address, global: &GlobalArgs) -> Result<Identity> {
        let file = IdentityFile::load(&global.profile, &address)?;
        let mut api = Api::new(address)?;
        api.members_only_token = file.current().map(|session| session.token.clone());
        Ok(Identity { api, file, wanted_name: global.name.clone() })
    }

    /// A client for commands that only read. They work even if the identity file is damaged.
    pub fn api_for_reading(address: Address, global: &GlobalArgs) -> Result<Api> {
        match Identity::load_for(address.clone(), global) {
            Ok(identity) => Ok(identity.api),
            Err(_) => Api::new(address),
        }
    }

    /// Every guest whom this profile remembers, the latest first.
    pub fn guests(&self) -> impl Iterator<Item = &Player> {
        self.file.guests().map(|guest| &guest.player)
    }

    /// The guest who has not signed out. An account may be signed in over them.
    pub fn last_guest(&self) -> Option<&Player> {
        self.file.guest.as_ref().map(|guest| &guest.player)
    }

    /// The guest whom the user plays as now. `None` while an account is signed in.
    pub fn current_guest(&self) -> Option<&Player> {
        if self.file.account.is_some() { None } else { self.last_guest() }
    }

    /// The saved player, checked with the server and renamed if `--name` asks for that.
    ///
    /// `None` if nobody is saved, or if the server has forgotten the guest. An account whose token is
    /// refused is a failure instead, so that its owner never plays on as a guest without noticing.
    pub async fn saved_user(&mut self) -> Result<Option<User>> {
        let Some(saved) = self.file.current().cloned() else { return Ok(None) };
        let api = self.api.with_token(&saved.token);
        let mut player: Player = match api.get(&["me"]).await {
            Ok(player) => player,
            Err(failure) if !failure.has_code("bad_token") => return Err(failure),
            Err(_) if saved.player.kind == PlayerKind::Guest => {
                self.api.members_only_token = None;
                return Ok(None);
            }
            Err(_) => return Err(Failure::Other(say!("signed-out", name = saved.player.name))),
        };
        let mut notice = None;
        if self.wanted_name.as_ref().is_some_and(|name| *name != player.name) {
            if player.kind == PlayerKind::Guest {
                player = api.patch(&["me"], &GuestName { name: self.wanted_name.clone() }).await?;
                self.save_guest(Session { player: player.clone(), token: saved.token })?;
            } else {
                notice = Some(say!("account-keeps-name", name = player.name));
            }
        }
        Ok(Some(User { api, player, notice }))
    }

    /// The saved player, or else a new guest. A guest whom the server has forgotten is made again,
    /// under the same name if that is free.
    pub async fn saved_or_new_user(mut self) -> Result<User> {
        if let Some(user) = self.saved_user().await? {
            return Ok(user);
        }
        let forgotten_name = self.file.guest.take().map(|guest| guest.player.name);
        let notice = if forgotten_name.is_some() {
            Some(say!("guest-forgotten"))
        } else if self.guests().next().is_some() {
            Some(say!("guest-is-new"))
        } else {
            None
        };
        let name = GuestName { name: self.wanted_name.clone().or(forgotten_name) };
        let guest: Session = match self.post_as_newcomer("guests", &name).await {
            Err(failure) if failure.has_code("name_taken") && self.wanted_name.is_none() => {
                self.post_as_newcomer("guests", &GuestName::default()).await?
            }
            answer => answer?,
        };
        self.save_guest(guest.clone())?;
        Ok(User { api: self.api.with_token(&guest.token), player: guest.player, notice })
    }

    /// Accepts an invitation to a site for members, as the saved player or else as a new guest.
    pub async fn accept_invitation(mut self, code: &str) -> Result<Player> {
        // `saved_user` must not rename the guest yet: the server refuses that until they are a member.
        let name = self.wanted_name.take();
        let body = json!({"code": code, "name": name});
        match self.saved_user().await? {
            Some(User { api, .. }) => {
                api.execute(api.request(Method::POST, &["members"]).json(&body)).await?;
            }
            None => {
                let guest = self.api.post(&["members"], &body).await?;
                self.save_guest(guest)?;
            }
        }
        self.wanted_name = name;
        Ok(self.saved_or_new_user().await?.player)
    }

    /// Makes an account and signs in to it. With `bring_guest`, the saved guest becomes the account
    /// and keeps their games. Otherwise the account starts empty.
    pub async fn register(&mut self, credentials: &Credentials) -> Result<NewAccount> {
        let bring_guest = credentials.bring_guest == Some(true);
        let guest = if bring_guest { self.saved_user().await? } else { None };
        let SessionWithCode { session, recovery_code } = match guest {
            Some(guest) => guest.api.post(&["accounts"], credentials).await?,
            None => {
                let credentials = Credentials { bring_guest: Some(false), ..credentials.clone() };
                self.post_as_newcomer("accounts", &credentials).await?
            }
        };
        // A guest who has become the account has the same id, and is no longer a guest to return to.
        self.file.remove_guest(&session.player.id);
        Ok(NewAccount { player: self.save_account(session).await?, recovery_code })
    }

    pub async fn sign_in(&mut self, credentials: &Credentials) -> Result<Player> {
        let bring_guest = credentials.bring_guest == Some(true);
        let session = self.post_sign_in("sessions", credentials, bring_guest).await?;
        self.save_account(session).await
    }

    /// Uses a recovery code to set a new password, and signs in.
    pub async fn recover(
        &mut self,
        name: &str,
        code: &str,
        new_password: &str,
        bring_guest: bool,
    ) -> Result<NewAccount> {
        let body = json!({
            "name": name,
            "recovery_code": code,
            "new_password": new_password,
            "bring_guest": bring_guest,
        });
        let SessionWithCode { session, recovery_code } =
            self.post_sign_in("recoveries", &body, bring_guest).await?;
        Ok(NewAccount { player: self.save_account(session).await?, recovery_code })
    }

    /// Signs the account out, or else the guest, and returns who that was. An account's token is
    /// revoked. A guest's is kept, because it is their only way back.
    pub async fn sign_out(&mut self) -> Result<Option<Player>> {
        let signed_out = match self.file.account.take() {
            Some(account) => {
                self.revoke(&account).await?;
                Some(account.player)
            }
            None => self.file.set_guest_aside(),
        };
        if signed_out.is_some() {
            self.api.members_only_token = None;
            self.file.save()?;
        }
        Ok(signed_out)
    }

    /// Signs out both the account and the guest, and brings back the guest of that id. Without an
    /// id, whoever plays next becomes a new guest.
    pub async fn switch_to_guest(&mut self, guest_id: Option<&PlayerId>) -> Result<()> {
        while self.sign_out().await?.is_some() {}
        self.file.guest = guest_id.and_then(|id| self.file.remove_guest(id));
        self.file.save()
    }

    /// Revokes a guest's token, and removes them from the profile.
    pub async fn forget_guest(&mut self, guest_id: &PlayerId) -> Result<()> {
        let Some(guest) = self.file.remove_guest(guest_id) else { return Ok(()) };
        self.revoke(&guest).await?;
        self.file.save()
    }

    /// Posts a request that makes a new player. A site for members refuses that without a member's
    /// token, so the tokens of this profile's guests are then tried in turn.
    async fn post_as_newcomer<T: DeserializeOwned>(
        &self,
        route: &str,
        body: &impl Serialize,
    ) -> Result<T> {
        let refusal = match self.api.post(&[route], body).await {
            Err(failure) if failure.has_code("members_only") => failure,
            answer => return answer,
        };
        for guest in self.file.guests() {
            match self.api.with_token(&guest.token).post(&[route], body).await {
                Err(failure) if is_token_useless(&failure) || failure.has_code("members_only") => {}
                answer => return answer,
            }
        }
        Err(refusal)
    }

    /// Posts a request that signs in. With `bring_guest` it carries the guest's token, which tells
    /// the server whose work to move to the account.
    async fn post_sign_in<T: DeserializeOwned>(
        &mut self,
        route: &str,
        body: &impl Serialize,
        bring_guest: bool,
    ) -> Result<T> {
        if bring_guest && let Some(guest) = &self.file.guest {
            match self.api.with_token(&guest.token).post(&[route], body).await {
                Err(failure) if is_token_useless(&failure) => {
                    self.file.set_guest_aside();
                }
                answer => return answer,
            }
        }
        self.api.post(&[route], body).await
    }

    async fn revoke(&self, session: &Session) -> Result<()> {
        match self.api.with_token(&session.token).delete(&["sessions"]).await {
            Err(failure) if is_token_useless(&failure) => Ok(()),
            answer => answer,
        }
    }

    fn save_guest(&mut self, guest: Session) -> Result<()> {
        self.file.guest = Some(guest);
        self.file.save()
    }

    /// Any account that was signed in is replaced, and its token revoked if the server can be reached.
    async fn save_account(&mut self, account: Session) -> Result<Player> {
        let player = account.player.clone();
        let replaced = self.file.account.replace(account);
        self.file.save()?;
        if let Some(replaced) = replaced {
            self.revoke(&replaced).await.ok();
        }
        Ok(player)
    }
}

/// Whether the request failed because its token is unknown, or its player is banned.
fn is_token_useless(failure: &Failure) -> bool {
    failure.has_code("bad_token") || failure.has_code("banned")
}
