//! A *device* is a browser that several people may use in turn, such as a tablet in a classroom.
//!
//! Its cookies hold the token of whoever is there now, and the tokens of the guests who were there before.
//! A guest has no password to come back with. So when a guest's turn ends, their token is *set aside*
//! instead of revoked, and they can be chosen again at that device.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};
use catchme_protocol::{PlayerId, PlayerKind};
use futures_util::future::BoxFuture;

use super::sql::devices::TokenOwner;
use super::{Accounts, sql};
use crate::base::error::{Code, Error, Result};
use crate::base::ids::{self, TokenHash};
use crate::features::members;
use crate::http::{CookieKind, Identity, SignIns, Site, TokenCookie, Visitor, bearer};

/// With more guests than this, the one who has been away longest is forgotten. This many tokens fit in one
/// cookie, and an answer's headers then stay within the 4 KB that nginx takes by default.
const REMEMBERED_GUESTS: usize = 60;

/// What a browser's cookies hold. A request with a bearer token comes from no browser, and holds nothing.
///
/// A method that changes who is at the device returns the headers that set its cookies.
pub struct Device {
    accounts: Arc<Accounts>,
    site: Site,
    /// Every token in the cookies, valid or not. The last used comes first.
    cookies: Vec<TokenCookie>,
    /// The cookie by which the request was identified.
    cookie_in_use: Option<TokenCookie>,
    /// The code of the invitation that was last accepted here.
    accepted_invitation: Option<String>,
    /// Whether a page sent the request, rather than a program whose HTTP library keeps cookies.
    is_page: bool,
}

/// A player whose valid token is in one of the device's cookies.
pub struct RememberedPlayer {
    pub cookie: TokenCookie,
    pub owner: TokenOwner,
}

impl RememberedPlayer {
    fn is_guest(&self) -> bool {
        self.owner.player.kind == PlayerKind::Guest
    }
}

impl FromRequestParts<Arc<Accounts>> for Device {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, accounts: &Arc<Accounts>) -> Result<Device> {
        Ok(Device::new(accounts, Site::of(parts)?, Visitor::of(parts)?, &parts.headers))
    }
}

impl SignIns for Accounts {
    fn identity(&self, token: TokenHash) -> BoxFuture<'_, Result<Identity>> {
        Box::pin(sql::tokens::identity(&self.db, token))
    }

    fn is_shared_browser(
        self: Arc<Self>,
        site: &Site,
        visitor: &Visitor,
        headers: &HeaderMap,
    ) -> BoxFuture<'static, Result<bool>> {
        let device = Device::new(&self, site, visitor, headers);
        Box::pin(async move { device.is_shared().await })
    }
}

impl Device {
    fn new(
        accounts: &Arc<Accounts>,
        site: &Site,
        visitor: &Visitor,
        headers: &HeaderMap,
    ) -> Device {
        let no_headers = HeaderMap::new();
        let has_no_bearer_token = matches!(bearer(headers), Ok(None));
        let headers = if has_no_bearer_token { headers } else { &no_headers };
        let mut cookies = site.token_cookies(headers);
        cookies.extend(site.set_aside_tokens(headers).take(REMEMBERED_GUESTS));
        Device {
            accounts: accounts.clone(),
            site: site.clone(),
            cookies,
            cookie_in_use: visitor.cookie.clone(),
            accepted_invitation: site.accepted_invitation(headers).map(str::to_owned),
            is_page: headers.contains_key(header::ORIGIN),
        }
    }

    pub fn has_tokens(&self) -> bool {
        !self.cookies.is_empty()
    }

    /// Whether there is a choice to offer somebody who is not signed in: a guest to come back as, or an
    /// invitation that lets a new guest into a site for members.
    async fn is_shared(&self) -> Result<bool> {
        if !self.guests().await?.is_empty() {
            return Ok(true);
        }
        Ok(self.site.config().members_only && self.invitation().await?.is_some())
    }

    /// A player for each valid token, the last used first. A token that is in two cookies counts once.
    async fn remembered_players(&self) -> Result<Vec<RememberedPlayer>> {
        let hashes: Vec<_> =
            self.cookies.iter().map(|cookie| ids::hash_token(&cookie.token)).collect();
        let mut owners = sql::devices::find_owners(&self.accounts.db, &hashes).await?;
        let mut remembered = Vec::new();
        for (cookie, hash) in self.cookies.iter().zip(hashes) {
            if let Some(index) = owners.iter().position(|owner| owner.token == hash) {
                let owner = owners.swap_remove(index);
                remembered.push(RememberedPlayer { cookie: cookie.clone(), owner });
            }
        }
        Ok(remembered)
    }

    /// The guests who can come back here, the last used first. A guest who has registered since is not
    /// among them, and needs their password.
    pub async fn guests(&self) -> Result<Vec<RememberedPlayer>> {
        let mut remembered = self.remembered_players().await?;
        remembered.retain(RememberedPlayer::is_guest);
        Ok(remembered)
    }

    pub async fn find_guest(&self, id: &PlayerId) -> Result<Option<RememberedPlayer>> {
        Ok(self.guests().await?.into_iter().find(|guest| guest.owner.player.id == *id))
    }

    /// The code of an invitation by which a new guest can come in here: the one that was last accepted
    /// here, or else a remembered guest's. Either way, whoever has the device could get in already.
    ///
    /// An account's invitation does not count, or signing in at a library would open the site to all who
    /// came after.
    pub async fn invitation(&self) -> Result<Option<String>> {
        if let Some(code) = &self.accepted_invitation
            && members::is_invitation_open(&self.accounts.db, code).await?
        {
            return Ok(Some(code.clone()));
        }
        Ok(self.guests().await?.into_iter().find_map(|guest| guest.owner.invitation_code))
    }

    /// Gives the device to the owner of a new `token`.
    ///
    /// `brought_guest` is a guest who has just moved to that account. The device forgets them, unless they
    /// still have a seat that could not move.
    pub async fn sign_in(
        &self,
        token: &str,
        brought_guest: Option<&PlayerId>,
    ) -> Result<HeaderMap> {
        let mut remembered = self.remembered_players().await?;
        // A program that makes several players goes on using each one's token and sockets.
        if self.is_page {
            self.end_turns(&remembered, Some(token)).await?;
        }
        let has_first_release_cookie = self.has_first_release_cookie(&remembered);
        if let Some(guest) = brought_guest
            && !sql::devices::has_seat(&self.accounts.db, guest).await?
        {
            remembered.retain(|player| player.owner.player.id != *guest);
        }
        Ok(self.cookie_headers(Some(token), &remembered, has_first_release_cookie))
    }

    /// Leaves the device with nobody there.
    pub async fn sign_out(&self) -> Result<HeaderMap> {
        self.pass_to(None).await
    }

    /// Gives the device back to one of its guests.
    pub async fn return_to(&self, guest: &RememberedPlayer) -> Result<HeaderMap> {
        if guest.owner.is_banned {
            return Err(Code::Banned.into());
        }
        sql::devices::put_back_in_use(&self.accounts.db, guest.owner.token).await?;
        self.pass_to(Some(&guest.cookie.token)).await
    }

    /// Revokes a guest's token, and takes it out of the cookies. Anybody else who is there stays.
    pub async fn forget(&self, guest: &RememberedPlayer) -> Result<HeaderMap> {
        sql::devices::forget_token(&self.accounts.db, guest.owner.token).await?;
        self.accounts.announce_sign_out(&guest.owner.player.id, Some(guest.owner.token)).await;
        match &self.cookie_in_use {
            Some(cookie) if cookie.token != guest.cookie.token => {
                self.pass_to(Some(&cookie.token)).await
            }
            _ => self.pass_to(None).await,
        }
    }

    /// Ends the turn of whoever was there, and makes `next_token` the token in use.
    async fn pass_to(&self, next_token: Option<&str>) -> Result<HeaderMap> {
        let remembered = self.remembered_players().await?;
        self.end_turns(&remembered, next_token).await?;
        Ok(self.cookie_headers(next_token, &remembered, self.has_first_release_cookie(&remembered)))
    }

    /// Sets aside each token that is in use here, except `next_token`. That ends its sockets and alerts.
    async fn end_turns(
        &self,
        remembered: &[RememberedPlayer],
        next_token: Option<&str>,
    ) -> Result<()> {
        let mut leaving = Vec::new();
        for RememberedPlayer { cookie, owner } in remembered {
            if cookie.kind != CookieKind::SetAside && Some(cookie.token.as_str()) != next_token {
                leaving.push(owner);
            }
        }
        if leaving.is_empty() {
            return Ok(());
        }
        let tokens = leaving.iter().map(|owner| owner.token).collect();
        sql::devices::set_aside(&self.accounts.db, tokens).await?;
        for owner in leaving {
            self.accounts.announce_sign_out(&owner.player.id, Some(owner.token)).await;
        }
        Ok(())
    }

    /// Whether the cookie that the first release set has a token of this server's. Every server on a host
    /// gave that cookie the same name, so it may be another server's, and must then be left alone.
    fn has_first_release_cookie(&self, remembered: &[RememberedPlayer]) -> bool {
        let mut valid_cookies =
            remembered.iter().map(|player| &player.cookie).chain(&self.cookie_in_use);
        valid_cookies.any(|cookie| cookie.kind == CookieKind::FirstRelease)
    }

    /// The cookies with `next_token` in use, and the tokens of the other guests set aside.
    fn cookie_headers(
        &self,
        next_token: Option<&str>,
        remembered: &[RememberedPlayer],
        has_first_release_cookie: bool,
    ) -> HeaderMap {
        let mut cookies = vec![(CookieKind::Own, next_token)];

        let other_guests = remembered
            .iter()
            .filter(|player| player.is_guest() && Some(player.cookie.token.as_str()) != next_token);
        let set_aside =
            TokenCookie::list(other_guests.take(REMEMBERED_GUESTS).map(|guest| &guest.cookie));
        let had_set_aside = self.cookies.iter().any(|cookie| cookie.kind == CookieKind::SetAside);
        if set_aside.is_some() || had_set_aside {
            cookies.push((CookieKind::SetAside, set_aside.as_deref()));
        }

        if has_first_release_cookie {
            cookies.push((CookieKind::FirstRelease, None));
        }
        self.site.set_cookies(cookies)
    }
}
