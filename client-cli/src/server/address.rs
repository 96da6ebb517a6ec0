//! Where a server is, and reading the links that users paste.

use std::fmt;

use percent_encoding::percent_decode_str;
use url::Url;

use crate::failure::{Failure, Result};

/// The pages whose links end with an id, such as `/games/ID`.
const PAGES_WITH_IDS: [&str; 7] =
    ["lobbies", "games", "houses", "players", "puzzles", "tournaments", "invite"];

/// A server's base URL: `http` or `https`, a host, and perhaps a sub-path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address(Url);

impl Address {
    /// Takes an `http`, `https`, `ws` or `wss` URL, or a bare host. The URL may also be that of the
    /// server's API or socket.
    pub fn parse(text: &str) -> Result<Address> {
        let url = http_url(text).ok_or_else(|| Failure::Other(say!("bad-server", text = text)))?;
        let path = url.path().trim_end_matches('/');
        let base_path = path.strip_suffix("/api/v1/ws").or(path.strip_suffix("/api/v1"));
        Ok(Address::with_path(&url, base_path.unwrap_or(path)))
    }

    /// Splits a link into its server and its id: `https://example.org/games/k3` gives
    /// `https://example.org` and `k3`. A bare id is taken to be on `default_server`.
    pub fn split_link(link_or_id: &str, default_server: &str) -> Result<(Address, String)> {
        let text = trim_punctuation(link_or_id);
        if !text.is_empty() && !text.contains('/') {
            return Ok((Address::parse(default_server)?, text.to_owned()));
        }
        let bad_link = || Failure::Other(say!("bad-link", text = text));
        let url = http_url(text).ok_or_else(bad_link)?;
        // A browser may have escaped the punctuation after the link, as `%29` for a bracket.
        let path = percent_decode_str(url.path()).decode_utf8_lossy();
        let path = path.trim_end_matches(is_punctuation);
        let (base_path, id) =
            split_join_link(text, path).or_else(|| split_id(path)).ok_or_else(bad_link)?;
        Ok((Address::with_path(&url, base_path.trim_end_matches("/api/v1")), id.to_owned()))
    }

    fn with_path(url: &Url, path: &str) -> Address {
        let mut url = url.clone();
        url.set_path(path);
        Address(url)
    }

    /// The link to a page. Each segment is escaped, so that an id such as `../me` leads nowhere else.
    pub fn page_url(&self, segments: &[&str]) -> Url {
        let mut url = self.0.clone();
        url.path_segments_mut().expect("an HTTP URL has a path").pop_if_empty().extend(segments);
        url
    }

    pub fn api_url(&self, route: &[&str]) -> Url {
        self.page_url(&[&["api", "v1"], route].concat())
    }

    pub fn socket_url(&self) -> Url {
        let mut url = self.api_url(&["ws"]);
        let scheme = if self.is_secure() { "wss" } else { "ws" };
        url.set_scheme(scheme).expect("an HTTP URL can become a socket's");
        url
    }

    pub fn is_secure(&self) -> bool {
        self.0.scheme() == "https"
    }

    /// Whether links to this server work only on this machine.
    pub fn is_loopback(&self) -> bool {
        match self.0.host() {
            Some(url::Host::Ipv4(ip)) => ip.is_loopback(),
            Some(url::Host::Ipv6(ip)) => ip.is_loopback(),
            Some(url::Host::Domain(domain)) => domain == "localhost",
            None => false,
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.as_str().trim_end_matches('/'))
    }
}

fn is_punctuation(c: char) -> bool {
    !c.is_alphanumeric()
}

/// Chat programs wrap links in brackets, and people end sentences with them.
fn trim_punctuation(link: &str) -> &str {
    let link = link.trim_end_matches(is_punctuation);
    // The bracket of `[::1]:81/games/k3` is part of the host.
    let starts_with_ipv6 = link.starts_with('[') && link.contains(']') && !link.contains("://");
    if starts_with_ipv6 { link } else { link.trim_start_matches(is_punctuation) }
}

/// Splits `/play/games/k3` into the server's own path, `/play`, and the id.
fn split_id(path: &str) -> Option<(&str, &str)> {
    let (rest, last) = path.rsplit_once('/')?;
    let (rest, second_last) = rest.rsplit_once('/')?;
    if PAGES_WITH_IDS.contains(&second_last) {
        return Some((rest, last));
    }
    // A tournament has further pages, such as `/tournaments/ID/wall`.
    Some((rest.strip_suffix("/tournaments")?, second_last))
}

/// For a `link` whose `path` ends in `/join`: the server's own path, and the digits after `code=`.
fn split_join_link<'a>(link: &'a str, path: &'a str) -> Option<(&'a str, &'a str)> {
    let code = link.split(['?', '&', '#']).find_map(|part| part.strip_prefix("code="))?;
    Some((path.strip_suffix("/join")?, code))
}

/// `text` as an `http` or `https` URL, with only its host, port and path.
fn http_url(text: &str) -> Option<Url> {
    let text = text.trim();
    let (scheme, rest) = text.split_once("://").unwrap_or(("http", text));
    let scheme = match scheme.to_ascii_lowercase().as_str() {
        "http" | "ws" => "http",
        "https" | "wss" => "https",
        _ => return None,
    };
    let whole = Url::parse(&format!("{scheme}://{rest}")).ok()?;
    let mut url = Url::parse(&whole.origin().ascii_serialization()).ok()?;
    url.set_path(whole.path());
    Some(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_server_is_one_address() {
        for text in ["https://example.org/play/", "WSS://Example.org:443/play/api/v1/ws"] {
            let address = Address::parse(text).unwrap();
            assert_eq!(address.to_string(), "https://example.org/play");
            assert_eq!(address.socket_url().as_str(), "wss://example.org/play/api/v1/ws");
        }
        assert_eq!(Address::parse("localhost:81").unwrap().to_string(), "http://localhost:81");
        assert!(Address::parse("ftp://example.org").is_err());
    }

    #[test]
    fn a_link_names_its_server_and_a_bare_id_does_not() {
        let locate = |target: &str| {
            let found = Address::split_link(target, "home.example").ok();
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
        let url = Address::parse("example.org").unwrap().api_url(&["games", "../me?x"]);
        assert_eq!(url.as_str(), "http://example.org/api/v1/games/..%2Fme%3Fx");
    }
}
