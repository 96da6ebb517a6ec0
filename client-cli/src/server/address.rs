//! Where a server is.

use std::fmt;

use percent_encoding::percent_decode_str;
use url::Url;

use crate::failure::{Failure, Result};

/// A server's base: `http` or `https`, a host, and perhaps a sub-path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address(Url);

impl Address {
    /// Takes `http`, `https`, `ws` or `wss`, a bare host, and the API's or the socket's own URL.
    pub fn parse(text: &str) -> Result<Address> {
        let url = web_url(text).ok_or_else(|| Failure::Said(say!("bad-server", text = text)))?;
        let path = url.path().trim_end_matches('/');
        let base = path.strip_suffix("/api/v1/ws").or(path.strip_suffix("/api/v1"));
        Ok(Address::under(&url, base.unwrap_or(path)))
    }

    /// The server and the id that `target` names: a link's own, or else a bare id on `default`.
    pub fn locate(target: &str, default: &str) -> Result<(Address, String)> {
        // Chat programs wrap links in brackets, and people end sentences with them.
        let is_stray = |c: char| !c.is_alphanumeric();
        let target = target.trim_end_matches(is_stray);
        let is_bare_ipv6 =
            !target.contains("://") && target.starts_with('[') && target.contains(']');
        let target = if is_bare_ipv6 { target } else { target.trim_start_matches(is_stray) };
        if !target.is_empty() && !target.contains('/') {
            return Ok((Address::parse(default)?, target.to_owned()));
        }
        let found = web_url(target).and_then(|url| {
            let path = percent_decode_str(url.path()).decode_utf8_lossy();
            let path = path.trim_end_matches(is_stray);
            let (base, id) = code_in(target, path).or_else(|| id_in(path))?;
            Some((Address::under(&url, base.trim_end_matches("/api/v1")), id.to_owned()))
        });
        found.ok_or_else(|| Failure::Said(say!("bad-link", text = target)))
    }

    fn under(url: &Url, path: &str) -> Address {
        let mut url = url.clone();
        url.set_path(path);
        Address(url)
    }

    /// A page's link. Segments are escaped, so an id cannot lead anywhere else.
    pub fn page(&self, segments: &[&str]) -> Url {
        let mut url = self.0.clone();
        url.path_segments_mut().expect("a web URL").pop_if_empty().extend(segments);
        url
    }

    pub fn route(&self, segments: &[&str]) -> Url {
        self.page(&[&["api", "v1"], segments].concat())
    }

    pub fn socket(&self) -> Url {
        let mut url = self.route(&["ws"]);
        url.set_scheme(if self.is_secure() { "wss" } else { "ws" }).expect("a web scheme");
        url
    }

    pub fn is_secure(&self) -> bool {
        self.0.scheme() == "https"
    }

    /// Whether its links work on this machine alone.
    pub fn is_loopback(&self) -> bool {
        match self.0.host() {
            Some(url::Host::Ipv4(ip)) => ip.is_loopback(),
            Some(url::Host::Ipv6(ip)) => ip.is_loopback(),
            host => host == Some(url::Host::Domain("localhost")),
        }
    }
}

/// The server's own path, and the id that follows it. A tournament has pages under its own.
fn id_in(path: &str) -> Option<(&str, &str)> {
    let (rest, id) = path.rsplit_once('/')?;
    let (base, kind) = rest.rsplit_once('/')?;
    match kind {
        "lobbies" | "games" | "houses" | "players" | "puzzles" | "tournaments" | "invite" => {
            Some((base, id))
        }
        _ => Some((base.strip_suffix("/tournaments")?, kind)),
    }
}

/// The server's own path, and the digits of a link to `/join?code=`.
fn code_in<'a>(link: &'a str, path: &'a str) -> Option<(&'a str, &'a str)> {
    let code = link.split(['?', '&', '#']).find_map(|part| part.strip_prefix("code="))?;
    Some((path.strip_suffix("/join")?, code))
}

fn web_url(text: &str) -> Option<Url> {
    let (scheme, rest) = text.trim().split_once("://").unwrap_or(("http", text.trim()));
    let scheme = match scheme.to_ascii_lowercase().as_str() {
        "http" | "ws" => "http",
        "https" | "wss" => "https",
        _ => return None,
    };
    let url = Url::parse(&format!("{scheme}://{rest}")).ok()?;
    url.origin().ascii_serialization().parse::<Url>().ok().map(|mut plain| {
        plain.set_path(url.path());
        plain
    })
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.as_str().trim_end_matches('/'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_server_is_one_address() {
        for text in ["https://example.org/play/", "WSS://Example.org:443/play/api/v1/ws"] {
            let address = Address::parse(text).unwrap();
            assert_eq!(address.to_string(), "https://example.org/play");
            assert_eq!(address.socket().as_str(), "wss://example.org/play/api/v1/ws");
        }
        assert_eq!(Address::parse("localhost:81").unwrap().to_string(), "http://localhost:81");
        assert!(Address::parse("ftp://example.org").is_err());
    }

    #[test]
    fn a_link_names_its_server_and_a_bare_id_does_not() {
        let locate = |target: &str| {
            let found = Address::locate(target, "home.example").ok();
            found.map(|(address, id)| format!("{address} {id}"))
        };
        let link = "<https://example.org/games/lobbies/k3/?lang=ru#4>.";
        assert_eq!(locate(link).unwrap(), "https://example.org/games k3");
        for tail in [".", ")", "»", "/", "!?", "”,", "/).", "%29", "%C2%BB.", "/%22", "…"] {
            let link = format!("«https://example.org/games/k3{tail}");
            assert_eq!(locate(&link).unwrap(), "https://example.org k3", "{link}");
        }
        assert_eq!(locate("[::1]:81/games/k3").unwrap(), "http://[::1]:81 k3");
        assert_eq!(locate("a.org/b/tournaments/k3/wall").unwrap(), "http://a.org/b k3");
        assert_eq!(locate("(a.org/b/join?code=48291301)").unwrap(), "http://a.org/b 48291301");
        assert_eq!(locate("k3").unwrap(), "http://home.example k3");
        assert_eq!(locate("https://example.org/about"), None);
    }

    #[test]
    fn an_id_stays_inside_its_route() {
        let url = Address::parse("example.org").unwrap().route(&["games", "../me?x"]);
        assert_eq!(url.as_str(), "http://example.org/api/v1/games/..%2Fme%3Fx");
    }
}
