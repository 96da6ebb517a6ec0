//! Where a request comes from, and the address at which its sender sees this server.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, Request, header};
use catchme_protocol::Catalog;
use serde_json::{Value, json};

use super::Context;
use crate::base::client::Network;
use crate::base::config::Config;
use crate::base::error::{Code, Error, Result};

/// The site as one request sees it. Every request has one among its extensions.
#[derive(Clone)]
pub struct Site {
    pub(super) context: Arc<Context>,
    /// Such as `https://example.org`.
    pub origin: String,
    /// Such as `/catchme`, or empty.
    pub base: String,
    pub network: Network,
    /// A digest of the request's token and cookies, which tells the devices at one address apart.
    sender: u64,

    /// Whether `origin` was configured, rather than read from the request.
    fixed: bool,
}

/// Gives `request` its [`Site`], and takes the base path off unless a proxy already has.
pub fn locate<B>(context: &Arc<Context>, peer: IpAddr, request: &mut Request<B>) {
    let config = &context.config;
    let headers = request.headers();
    let is_proxy = |address: &IpAddr| {
        config.trusted_proxies.iter().any(|proxy| proxy.contains(&address.to_canonical()))
    };
    // Each proxy appends the address that it saw, and a client can send any list to begin with. So
    // the list is read from its end, up to the first address that is not a trusted proxy.
    let forwarded = headers
        .get_all("x-forwarded-for")
        .iter()
        .rev()
        .flat_map(|list| list.to_str().unwrap_or("").rsplit(','));
    let hops = std::iter::once(peer).chain(forwarded.map_while(address));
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
    let mut sender = DefaultHasher::new();
    [header::AUTHORIZATION, header::COOKIE].map(|name| headers.get(name)).hash(&mut sender);
    let base = config.base_path();
    let site = Site {
        origin,
        base: base.to_owned(),
        network: client.into(),
        sender: sender.finish(),
        context: context.clone(),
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

/// Reads one entry of `X-Forwarded-For`. Some proxies add the port, and some put brackets round an
/// IPv6 address without one.
fn address(hop: &str) -> Option<IpAddr> {
    let with_port = hop.trim().parse().map(|address: SocketAddr| address.ip());
    with_port.or_else(|_| hop.trim().trim_matches(['[', ']']).parse()).ok()
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

fn host(headers: &HeaderMap) -> Option<&str> {
    text(headers, "host").filter(|host| !host.contains('@') && host.parse::<Authority>().is_ok())
}

impl Site {
    pub fn of(request: &Parts) -> Result<&Site> {
        request.extensions.get().ok_or_else(|| Error::internal("a request was not located"))
    }

    pub fn config(&self) -> &Config {
        &self.context.config
    }

    /// The host's name for the site, or else the game's.
    pub fn name(&self, words: &Catalog) -> String {
        self.name_or(words, "game-title")
    }

    /// Like [`Site::name`], for the little room under an icon on a home screen.
    pub fn short_name(&self, words: &Catalog) -> String {
        self.name_or(words, "app-name")
    }

    fn name_or(&self, words: &Catalog, key: &str) -> String {
        self.config().site_name.clone().unwrap_or_else(|| words.say(key, &Value::Null))
    }

    /// The host's welcome, or else a sentence about the game.
    pub fn description(&self, words: &Catalog) -> String {
        self.config().welcome.clone().unwrap_or_else(|| words.say("tagline", &Value::Null))
    }

    /// Refuses a request that is beyond the rate. A device that asks too much is refused before it
    /// has used up what its neighbours need.
    pub fn count_request(&self) -> Result<()> {
        self.context.rates.senders.check(&(self.network, self.sender))?;
        self.context.rates.requests.check(&self.network)
    }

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
        // Some WebSocket libraries send the address that they dialled as their origin, which need
        // not be the public URL. That is safe with a bearer token, which another site's page cannot
        // add.
        let follows_request = !self.fixed || headers.contains_key(header::AUTHORIZATION);
        if origin == self.origin || (is_own_host && follows_request) {
            return Ok(());
        }
        Err(Code::BadOrigin.with(
            json!({"origin": catchme_rules::text::excerpt(&origin), "expected": self.origin}),
        ))
    }
}
