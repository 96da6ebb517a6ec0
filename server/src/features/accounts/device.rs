//! A browser that several people use in turn.
//!
//! It holds the token of whoever is there now, and those of the guests who were there before. A guest
//! has no password, so their token is set aside instead of revoked, and they can be chosen again.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};
use catchme_protocol::{PlayerId, PlayerKind};
use futures_util::future::BoxFuture;

use super::sql::devices::Holder;
use super::{Accounts, sql};
use crate::base::error::{Code, Error, Result};
use crate::base::ids;
use crate::base::ids::TokenHash;
use crate::features::members;
use crate::http::{CookieKind, Identity, SignIns, Site, TokenCookie, Visitor, bearer};

/// With more, the guest who has been away longest is forgotten. This many tokens fit in one cookie,
/// and with it an answer's headers stay within the 4 KB that nginx takes by default.
const REMEMBERED_GUESTS: usize = 60;

/// What a browser's cookies hold. A request with a bearer token comes from no browser, and holds nothing.
pub struct Device {
    accounts: Arc<Accounts>,
    site: Site,
    cookies: Vec<TokenCookie>,
    /// The cookie by which the request was identified.
    in_use: Option<TokenCookie>,
    /// The code of the invitation that was last accepted here.
    accepted: Option<String>,
    /// Whether a page sent the request, rather than a program whose library keeps cookies.
    is_page: bool,
}

/// A valid token in a cookie.
pub struct Held {
    pub cookie: TokenCookie,
    pub holder: Holder,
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
    pub fn new(
        accounts: &Arc<Accounts>,
        site: &Site,
        visitor: &Visitor,
        headers: &HeaderMap,
    ) -> Device {
        let nothing = HeaderMap::new();
        let headers = if matches!(bearer(headers), Ok(None)) { headers } else { &nothing };
        let mut cookies = site.token_cookies(headers);
        cookies.extend(site.set_aside_tokens(headers).take(REMEMBERED_GUESTS));
        Device {
            accounts: accounts.clone(),
            site: site.clone(),
            cookies,
            in_use: visitor.cookie.clone(),
            accepted: site.accepted_invitation(headers).map(str::to_owned),
            is_page: headers.contains_key(header::ORIGIN),
        }
    }

    pub fn has_tokens(&self) -> bool {
        !self.cookies.is_empty()
    }

    /// Whether there is a choice to offer somebody who is not signed in: a guest to come back as, or a
    /// way past the door of a site for members.
    pub async fn is_shared(&self) -> Result<bool> {
        let has_guests = !self.guests().await?.is_empty();
        Ok(has_guests || self.site.config().members_only && self.invitation().await?.is_some())
    }

    /// Each valid token once, the last used first.
    async fn held(&self) -> Result<Vec<Held>> {
        let hashes: Vec<_> = self.cookies.iter().map(|it| ids::hash_token(&it.token)).collect();
        let mut holders = sql::devices::holders(&self.accounts.db, &hashes).await?;
        let mut held = Vec::new();
        for (cookie, hash) in self.cookies.iter().zip(hashes) {
            if let Some(index) = holders.iter().position(|holder| holder.token == hash) {
                held.push(Held { cookie: cookie.clone(), holder: holders.swap_remove(index) });
            }
        }
        Ok(held)
    }

    /// The last used first. One who has registered since needs their password, and is not among them.
    pub async fn guests(&self) -> Result<Vec<Held>> {
        let mut held = self.held().await?;
        held.retain(Held::is_guest);
        Ok(held)
    }

    /// The code of an invitation by which a new guest can come in here: the one that was last accepted
    /// here, or else a remembered guest's. Either way, whoever has the device could get in already.
    /// An account's does not count, or signing in at a library would open the site to all who came after.
    pub async fn invitation(&self) -> Result<Option<String>> {
        if let Some(code) = &self.accepted
            && members::invitation_is_open(&self.accounts.db, code).await?
        {
            return Ok(Some(code.clone()));
        }
        Ok(self.guests().await?.into_iter().find_map(|guest| guest.holder.invitation))
    }

    /// The headers that give the browser to the holder of a new `token`.
    pub async fn sign_in(&self, token: &str) -> Result<HeaderMap> {
        // A program that makes several players goes on using each one's token and sockets.
        self.pass_on(Some(token), self.is_page, None).await
    }

    /// Like [`Device::sign_in`], for an account to which a guest may have been `brought`. This waits
    /// until the guest's seats and games have moved. The browser then forgets the guest, unless a seat
    /// could not move.
    pub async fn sign_in_to_account(
        &self,
        token: &str,
        brought: Option<PlayerId>,
    ) -> Result<HeaderMap> {
        let Some(guest_id) = brought.as_deref() else {
            return self.sign_in(token).await;
        };
        self.accounts.orders.obey_all().await;
        let is_empty = !sql::moving::has_seat(&self.accounts.db, guest_id).await?;
        self.pass_on(Some(token), self.is_page, is_empty.then_some(guest_id)).await
    }

    /// The headers that leave the browser with nobody there.
    pub async fn sign_out(&self) -> Result<HeaderMap> {
        self.pass_on(None, true, None).await
    }

    /// The headers that give the browser back to one of its guests.
    pub async fn return_to(&self, guest: &Held) -> Result<HeaderMap> {
        if guest.holder.is_banned {
            return Err(Code::Banned.into());
        }
        sql::devices::take_up(&self.accounts.db, guest.holder.token).await?;
        self.pass_on(Some(&guest.cookie.token), true, None).await
    }

    /// Revokes a guest's token, and returns the headers that drop it. Anybody else who is there stays.
    pub async fn forget(&self, guest: &Held) -> Result<HeaderMap> {
        self.accounts.forget_token(&guest.holder).await?;
        let staying = self.in_use.as_ref().filter(|cookie| cookie.token != guest.cookie.token);
        self.pass_on(staying.map(|cookie| &*cookie.token), true, None).await
    }

    /// Makes `next` the token in use, and remembers the other guests but for the one who is `dropped`.
    /// With `ends_turn`, whoever was there loses their sockets and alerts.
    async fn pass_on(
        &self,
        next: Option<&str>,
        ends_turn: bool,
        dropped: Option<&str>,
    ) -> Result<HeaderMap> {
        let held = self.held().await?;
        let others = || held.iter().filter(|it| Some(&*it.cookie.token) != next);
        if ends_turn {
            let leaving = others().filter(|it| it.cookie.kind != CookieKind::SetAside);
            self.accounts.set_aside(&leaving.map(|it| &it.holder).collect::<Vec<_>>()).await?;
        }
        let mut cookies = vec![(CookieKind::Own, next)];
        let guests = others().filter(|it| it.is_guest() && Some(&*it.holder.player.id) != dropped);
        let list = TokenCookie::list(guests.take(REMEMBERED_GUESTS).map(|it| &it.cookie));
        if list.is_some() || self.cookies.iter().any(|it| it.kind == CookieKind::SetAside) {
            cookies.push((CookieKind::SetAside, list.as_deref()));
        }
        // The shared cookie may be another server's.
        let mut ours = held.iter().map(|it| &it.cookie).chain(&self.in_use);
        if ours.any(|cookie| cookie.kind == CookieKind::FirstRelease) {
            cookies.push((CookieKind::FirstRelease, None));
        }
        Ok(self.site.set_cookies(cookies))
    }
}

impl Held {
    fn is_guest(&self) -> bool {
        self.holder.player.kind == PlayerKind::Guest
    }
}
