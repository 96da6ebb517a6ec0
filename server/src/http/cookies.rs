//! Cookies.
//!
//! Browsers share cookies between the ports of a host, so each server names its token's cookie
//! after its database. The first release used one name for all, and that cookie is still read.
//!
//! A second cookie lists the tokens of the guests who were there before, and a third has the invitation
//! that was last accepted. Neither signs anybody in: see `Device` in the feature `accounts`.

use axum::http::{HeaderMap, HeaderValue, header};

use super::site::Site;

/// The name of the token's cookie in the first release. Today's names all begin with it.
pub const FIRST_TOKEN_COOKIE: &str = "catchme_token";
/// The longest that browsers keep a cookie. Every page renews the cookie that is in use.
const KEPT_S: u32 = 400 * 24 * 60 * 60;
const SEPARATOR: &str = ".";

/// A token that a browser sent.
#[derive(Clone)]
pub struct TokenCookie {
    pub token: String,
    pub kind: CookieKind,
}

/// The cookies that tell who uses a browser.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CookieKind {
    /// The token of whoever is there now.
    Own,
    /// The same, under the name that the first release gave it.
    FirstRelease,
    /// The tokens of the guests who were there before.
    SetAside,
    /// The code of the invitation that was last accepted.
    Invitation,
}

impl TokenCookie {
    /// Joins the tokens into the value of the cookie [`CookieKind::SetAside`]. `None` if there are
    /// none.
    pub fn list<'a>(cookies: impl Iterator<Item = &'a TokenCookie>) -> Option<String> {
        let tokens: Vec<_> = cookies.map(|cookie| &*cookie.token).collect();
        (!tokens.is_empty()).then(|| tokens.join(SEPARATOR))
    }
}

impl Site {
    /// The cookies that may hold this server's token, the likelier first.
    pub fn token_cookies(&self, headers: &HeaderMap) -> Vec<TokenCookie> {
        let read = |kind| {
            Some(TokenCookie { token: cookie(headers, &self.cookie_name(kind))?.to_owned(), kind })
        };
        [CookieKind::Own, CookieKind::FirstRelease].into_iter().filter_map(read).collect()
    }

    /// The tokens of the guests who were there before, the latest first.
    pub fn set_aside_tokens(&self, headers: &HeaderMap) -> impl Iterator<Item = TokenCookie> {
        let list = cookie(headers, &self.cookie_name(CookieKind::SetAside));
        let tokens = list.into_iter().flat_map(|list| list.split(SEPARATOR));
        tokens.map(|token| TokenCookie { token: token.to_owned(), kind: CookieKind::SetAside })
    }

    pub fn accepted_invitation<'a>(&self, headers: &'a HeaderMap) -> Option<&'a str> {
        cookie(headers, &self.cookie_name(CookieKind::Invitation))
    }

    /// Whether the browser has sent any cookie that could tell of a person.
    pub fn remembers_anybody(&self, headers: &HeaderMap) -> bool {
        all_cookies(headers).any(|(name, _)| {
            name == FIRST_TOKEN_COOKIE || name.starts_with(&self.context.token_cookie)
        })
    }

    /// The `Set-Cookie` that makes a browser keep the code of a valid invitation.
    pub fn invitation_cookie(&self, code: &str) -> HeaderValue {
        self.set_cookie(CookieKind::Invitation, Some(code))
    }

    /// The headers that renew the cookie that is `in_use`, under this server's own name for it.
    pub fn renew_token(&self, in_use: &TokenCookie) -> HeaderMap {
        let mut cookies = vec![(CookieKind::Own, Some(&*in_use.token))];
        if in_use.kind == CookieKind::FirstRelease {
            cookies.push((CookieKind::FirstRelease, None));
        }
        self.set_cookies(cookies)
    }

    /// The `Path` of every cookie.
    pub fn cookie_path(&self) -> &str {
        if self.base.is_empty() { "/" } else { &self.base }
    }

    fn cookie_name(&self, kind: CookieKind) -> String {
        match kind {
            CookieKind::Own => self.context.token_cookie.clone(),
            CookieKind::FirstRelease => FIRST_TOKEN_COOKIE.to_owned(),
            CookieKind::SetAside => format!("{}_guest", self.context.token_cookie),
            CookieKind::Invitation => format!("{}_invitation", self.context.token_cookie),
        }
    }

    /// The headers that set these cookies, and clear those without a value.
    pub fn set_cookies<'a>(
        &self,
        cookies: impl IntoIterator<Item = (CookieKind, Option<&'a str>)>,
    ) -> HeaderMap {
        let header = |(kind, value)| (header::SET_COOKIE, self.set_cookie(kind, value));
        cookies.into_iter().map(header).collect()
    }

    fn set_cookie(&self, kind: CookieKind, value: Option<&str>) -> HeaderValue {
        let name = self.cookie_name(kind);
        let path = self.cookie_path();
        let secure = if self.origin.starts_with("https:") { "; Secure" } else { "" };
        let (value, age) = value.map_or(("", 0), |value| (value, KEPT_S));
        let line =
            format!("{name}={value}; Max-Age={age}; Path={path}; HttpOnly; SameSite=Lax{secure}");
        HeaderValue::try_from(line).expect("tokens, codes and a URL's path are ASCII")
    }
}

pub fn cookie<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    all_cookies(headers).find_map(|(other, value)| (other == name).then_some(value))
}

/// The name and the value of each cookie. The header is split as bytes, since another application
/// on this host may have set a cookie in any encoding.
pub fn all_cookies(headers: &HeaderMap) -> impl Iterator<Item = (&str, &str)> {
    let lines = headers.get_all(header::COOKIE).into_iter();
    lines
        .flat_map(|line| line.as_bytes().split(|&byte| byte == b';'))
        .filter_map(|pair| str::from_utf8(pair).ok())
        .filter_map(|pair| pair.trim().split_once('='))
}
