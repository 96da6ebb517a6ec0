//! Cookies.
//!
//! Browsers share cookies between the ports of a host, so each server names its token's cookie
//! after its database. The first release used one name for all, and that cookie is still read.
//!
//! A guest who signs in to an account is set aside in a second cookie, which counts whenever the
//! first holds no valid token.

use axum::http::{HeaderMap, HeaderValue, header};

use super::Site;

/// The name of every cookie that holds a token begins with this.
pub const SHARED_TOKEN: &str = "catchme_token";
/// The longest that browsers keep a cookie. Every page renews it.
const KEPT_S: u32 = 400 * 24 * 60 * 60;

/// A token that a browser sent.
#[derive(Clone)]
pub struct TokenCookie {
    pub token: String,
    pub kind: CookieKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CookieKind {
    Own,
    Shared,
    SetAside,
}

impl Site {
    /// The cookies that may hold this server's token, the likelier first.
    pub fn token_cookies(&self, headers: &HeaderMap) -> Vec<TokenCookie> {
        let read =
            |kind| Some(TokenCookie { token: cookie(headers, &self.name(kind))?.to_owned(), kind });
        [CookieKind::Own, CookieKind::Shared, CookieKind::SetAside]
            .into_iter()
            .filter_map(read)
            .collect()
    }

    /// The headers that make a browser keep `token`, or forget the one it has. If it was signed in
    /// by another cookie `before`, that one goes.
    pub fn set_token(&self, token: Option<&str>, before: Option<&TokenCookie>) -> HeaderMap {
        let other = before.map(|before| before.kind).filter(|&kind| kind != CookieKind::Own);
        self.set([(CookieKind::Own, token)].into_iter().chain(other.map(|kind| (kind, None))))
    }

    /// Like [`Site::set_token`], for a browser whose `guest` is to be set aside.
    pub fn set_token_over(&self, token: &str, guest: &TokenCookie) -> HeaderMap {
        let kept = [(CookieKind::Own, Some(token)), (CookieKind::SetAside, Some(&guest.token))];
        let shared = (guest.kind == CookieKind::Shared).then_some((CookieKind::Shared, None));
        self.set(kept.into_iter().chain(shared))
    }

    /// The headers that renew the cookie that is `in_use`, and that of a guest who is set aside.
    pub fn renew_tokens(&self, in_use: &TokenCookie, headers: &HeaderMap) -> HeaderMap {
        let is_token =
            |text: &&str| text.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
        match cookie(headers, &self.name(CookieKind::SetAside)).filter(is_token) {
            Some(guest) if in_use.kind == CookieKind::Own => self.set([
                (CookieKind::Own, Some(&*in_use.token)),
                (CookieKind::SetAside, Some(guest)),
            ]),
            _ => self.set_token(Some(&in_use.token), Some(in_use)),
        }
    }

    /// The `Path` of every cookie.
    pub fn cookie_path(&self) -> &str {
        if self.base.is_empty() { "/" } else { &self.base }
    }

    fn name(&self, kind: CookieKind) -> String {
        match kind {
            CookieKind::Own => self.cookie.to_string(),
            CookieKind::Shared => SHARED_TOKEN.to_owned(),
            CookieKind::SetAside => format!("{}_guest", self.cookie),
        }
    }

    fn set<'a>(
        &self,
        tokens: impl IntoIterator<Item = (CookieKind, Option<&'a str>)>,
    ) -> HeaderMap {
        let path = self.cookie_path();
        let secure = if self.origin.starts_with("https:") { "; Secure" } else { "" };
        let header = |(kind, token): (CookieKind, Option<&str>)| {
            let (name, (token, age)) =
                (self.name(kind), token.map_or(("", 0), |token| (token, KEPT_S)));
            let line = format!(
                "{name}={token}; Max-Age={age}; Path={path}; HttpOnly; SameSite=Lax{secure}"
            );
            (
                header::SET_COOKIE,
                HeaderValue::try_from(line).expect("a token and a URL's path are ASCII"),
            )
        };
        tokens.into_iter().map(header).collect()
    }
}

pub fn cookie<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    all(headers).find_map(|(other, value)| (other == name).then_some(value))
}

/// Names and values. Reads bytes, since another application on this host may have set a cookie in
/// any encoding.
pub fn all(headers: &HeaderMap) -> impl Iterator<Item = (&str, &str)> {
    let lines = headers.get_all(header::COOKIE).into_iter();
    lines
        .flat_map(|line| line.as_bytes().split(|&byte| byte == b';'))
        .filter_map(|pair| str::from_utf8(pair).ok())
        .filter_map(|pair| pair.trim().split_once('='))
}
