//! Cookies.
//!
//! Browsers share cookies between the ports of a host, so each server names its token's cookie
//! after its database. The first release used one name for all, and that cookie is still read.

use axum::http::{HeaderMap, HeaderValue, header};

use super::Site;

const SHARED_TOKEN: &str = "catchme_token";
/// The longest that browsers keep a cookie. Every page renews it.
const KEPT_S: u32 = 400 * 24 * 60 * 60;

/// The token that signed a browser in.
#[derive(Clone)]
pub struct TokenCookie {
    pub token: String,
    /// Whether it came under the shared name, which is then this server's to remove.
    shared: bool,
}

impl Site {
    /// The cookies that may hold this server's token, the likelier first.
    pub fn token_cookies(&self, headers: &HeaderMap) -> Vec<TokenCookie> {
        let named = [(&*self.cookie, false), (SHARED_TOKEN, true)].into_iter();
        let found = named.filter_map(|(name, shared)| Some((cookie(headers, name)?, shared)));
        found.map(|(token, shared)| TokenCookie { token: token.to_owned(), shared }).collect()
    }

    /// The headers that make a browser keep `token`, or forget the one it has.
    pub fn set_token(&self, token: Option<&str>, before: Option<&TokenCookie>) -> HeaderMap {
        let path = if self.base.is_empty() { "/" } else { &self.base };
        let secure = if self.origin.starts_with("https:") { "; Secure" } else { "" };
        let removed = before.filter(|before| before.shared).map(|_| (SHARED_TOKEN, None));
        let header = |(name, token): (&str, Option<&str>)| {
            let (token, age) = token.map_or(("", 0), |token| (token, KEPT_S));
            let line = format!(
                "{name}={token}; Max-Age={age}; Path={path}; HttpOnly; SameSite=Lax{secure}"
            );
            (
                header::SET_COOKIE,
                HeaderValue::try_from(line).expect("a token and a URL's path are ASCII"),
            )
        };
        [(&*self.cookie, token)].into_iter().chain(removed).map(header).collect()
    }
}

/// Reads bytes, since another application on this host may have set a cookie in any encoding.
pub fn cookie<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let lines = headers.get_all(header::COOKIE).into_iter();
    lines
        .flat_map(|line| line.as_bytes().split(|&byte| byte == b';'))
        .filter_map(|pair| str::from_utf8(pair).ok())
        .find_map(|pair| pair.trim().strip_prefix(name)?.strip_prefix('='))
}
