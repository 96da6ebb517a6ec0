//! A request for a socket, on its way from a gateway to the core.
//!
//! The core judges it by the code and the settings by which it judges its own. So a gateway needs
//! no settings, and only has to keep tokens off the broker: it sends their hashes, as they are stored.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::Request;
use axum::http::{HeaderMap, header};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::wire::Handshake;
use crate::base::error::{Code, Result};
use crate::base::ids;
use crate::base::ids::TokenHash;
use crate::http;
use crate::http::{Access, Context, FIRST_TOKEN_COOKIE, Visitor};

pub const SOCKET_PATH: &str = "/api/v1/ws";
/// Beside the tokens, the core's checks read no others.
const PASSED_ON: [&str; 5] = ["host", "origin", "upgrade", "x-forwarded-for", "x-forwarded-proto"];

/// An extension of every request to a gateway.
#[derive(Clone)]
pub struct Arrival {
    pub peer: IpAddr,
    /// With any base path, which only the core knows.
    pub path: String,
}

impl Arrival {
    pub fn handshake(self, headers: &HeaderMap, selective: bool) -> Handshake {
        let hide = |token: &str| URL_SAFE_NO_PAD.encode(ids::hash_token(token));
        let plain = headers.iter().filter(|(name, _)| PASSED_ON.contains(&name.as_str()));
        let plain =
            plain.map(|(name, it)| (name.clone(), String::from_utf8_lossy(it.as_bytes()).into()));
        // That the header is there at all counts in the Origin check.
        let authorization =
            headers.get(header::AUTHORIZATION).map(|_| match http::bearer(headers) {
                Ok(Some(token)) => format!("Bearer {}", hide(token)),
                Ok(None) => "Basic withheld".to_owned(),
                Err(_) => "unreadable".to_owned(),
            });
        let tokens =
            http::all_cookies(headers).filter(|(name, _)| name.starts_with(FIRST_TOKEN_COOKIE));
        let tokens =
            tokens.take(MOST_COOKIES).map(|(name, token)| format!("{name}={}", hide(token)));
        let headers = plain
            .chain(authorization.map(|value| (header::AUTHORIZATION, value)))
            .chain(tokens.map(|pair| (header::COOKIE, pair)))
            .map(|(name, value)| (name.to_string(), value));
        Handshake { peer: self.peer, path: self.path, headers: headers.collect(), selective }
    }
}

/// Each site on a host has up to three. A hash is longer than an empty value, so this bounds the message.
const MOST_COOKIES: usize = 100;

/// Puts a gateway's request through all that one of the core's own must pass.
pub async fn identify(context: &Arc<Context>, handshake: &Handshake) -> Result<Visitor> {
    let headers = handshake.headers.iter();
    let request =
        headers.fold(Request::get(&handshake.path), |it, (name, value)| it.header(name, value));
    let mut request = request.body(()).map_err(|cause| Code::BadRequest.because(cause))?;
    http::locate(context, handshake.peer, &mut request);
    if request.uri().path() != SOCKET_PATH {
        return Err(Code::NotFound.into());
    }
    http::admit_request(&request.into_parts().0, Access::Members, read_hash).await
}

/// What is no hash belongs to nobody.
fn read_hash(text: &str) -> TokenHash {
    URL_SAFE_NO_PAD.decode(text).ok().and_then(|bytes| bytes.try_into().ok()).unwrap_or_default()
}
