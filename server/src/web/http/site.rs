//! Where a request comes from, and the address at which its sender sees this server.

use std::net::IpAddr;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Request, header};
use serde_json::json;

use crate::base::config::Config;
use crate::base::error::{Code, Result};
use crate::base::rates::Network;

const TOKEN_COOKIE: &str = "catchme_token";
/// The longest that browsers keep a cookie. Every page renews it.
const COOKIE_S: u32 = 400 * 24 * 60 * 60;

/// An extension of every request.
#[derive(Clone, Debug)]
pub struct Site {
    /// Such as `https://example.org`.
    pub origin: String,
    /// Such as `/catchme`, or empty.
    pub base: String,
    pub client: Network,
    /// Whether `origin` was configured, rather than read from the request.
    fixed: bool,
}

/// Gives `request` its [`Site`], and takes the base path off unless a proxy already has.
pub fn locate<B>(config: &Config, peer: IpAddr, request: &mut Request<B>) {
    let headers = request.headers();
    let is_proxy = |address: &IpAddr| {
        config.trusted_proxies.iter().any(|proxy| proxy.contains(&address.to_canonical()))
    };
    // Each proxy appends the address it saw, so only the tail of the list can be believed.
    let forwarded = headers
        .get_all("x-forwarded-for")
        .iter()
        .rev()
        .flat_map(|list| list.to_str().unwrap_or("").rsplit(','));
    let hops = std::iter::once(peer).chain(forwarded.map_while(|hop| hop.trim().parse().ok()));
    let client = hops
        .reduce(|nearer, farther| if is_proxy(&nearer) { farther } else { nearer })
        .unwrap_or(peer);
    let origin =
        config.public_url.as_ref().map(|url| url.origin().ascii_serialization()).unwrap_or_else(
            || {
                let secure = is_proxy(&peer) && text(headers, "x-forwarded-proto") == Some("https");
                format!(
                    "{}://{}",
                    if secure { "https" } else { "http" },
                    host(headers).unwrap_or("localhost")
                )
            },
        );
    let base = config.base_path();
    let site = Site {
        origin,
        base: base.to_owned(),
        client: client.into(),
        fixed: config.public_url.is_some(),
    };
    request.extensions_mut().insert(site);

    let rest = request.uri().path_and_query().and_then(|path| path.as_str().strip_prefix(base));
    if let Some(rest) =
        rest.filter(|rest| !base.is_empty() && (rest.is_empty() || rest.starts_with(['/', '?'])))
        && let Ok(uri) = format!("/{}", rest.strip_prefix('/').unwrap_or(rest)).parse()
    {
        *request.uri_mut() = uri;
    }
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

fn host(headers: &HeaderMap) -> Option<&str> {
    text(headers, "host").filter(|host| !host.contains('@') && host.parse::<Authority>().is_ok())
}

impl Site {
    /// The full link to `path`, which starts with a slash.
    pub fn link(&self, path: &str) -> String {
        format!("{}{}{path}", self.origin, self.base)
    }

    /// Refuses what another site's page has made a browser send.
    pub fn check_origin(&self, headers: &HeaderMap) -> Result<()> {
        let Some(origin) = headers.get(header::ORIGIN) else { return Ok(()) };
        let origin = String::from_utf8_lossy(origin.as_bytes());
        let is_own_host = origin
            .split_once("://")
            .zip(host(headers))
            .is_some_and(|((_, theirs), own)| theirs.eq_ignore_ascii_case(own));
        // Some socket libraries name the address they dialled. No page can add a bearer token.
        let follows_request = !self.fixed || headers.contains_key(header::AUTHORIZATION);
        if origin == self.origin || (is_own_host && follows_request) {
            return Ok(());
        }
        Err(Code::BadOrigin.with(
            json!({"origin": catchme_rules::text::excerpt(&origin), "expected": self.origin}),
        ))
    }

    /// The header that makes a browser keep `token`, or forget the one it has.
    pub fn token_cookie(&self, token: Option<&str>) -> [(header::HeaderName, HeaderValue); 1] {
        let (token, age) = token.map_or(("", 0), |token| (token, COOKIE_S));
        let path = if self.base.is_empty() { "/" } else { &self.base };
        let secure = if self.origin.starts_with("https:") { "; Secure" } else { "" };
        let cookie = format!(
            "{TOKEN_COOKIE}={token}; Max-Age={age}; Path={path}; HttpOnly; SameSite=Lax{secure}"
        );
        [(
            header::SET_COOKIE,
            HeaderValue::try_from(cookie).expect("a token and a URL's path are ASCII"),
        )]
    }

    pub fn token_in_cookie(headers: &HeaderMap) -> Option<&str> {
        Site::cookie(headers, TOKEN_COOKIE)
    }

    /// Reads bytes, since another application on this host may have set a cookie in any encoding.
    pub fn cookie<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
        let pairs = headers
            .get_all(header::COOKIE)
            .iter()
            .flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
        pairs
            .filter_map(|pair| str::from_utf8(pair).ok())
            .find_map(|pair| pair.trim().strip_prefix(name)?.strip_prefix('='))
    }
}
