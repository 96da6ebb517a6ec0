//! A request for a socket, on its way from a gateway to the core.
//!
//! The core judges such a request by the same code and settings as its own requests. So a gateway
//! needs no settings, and only has to keep tokens off the broker: it sends their hashes, which is
//! how the core stores them.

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
/// Beside those with tokens, the core's checks read no other headers.
const PLAIN_HEADERS: [&str; 5] =
    ["host", "origin", "upgrade", "x-forwarded-for", "x-forwarded-proto"];
/// Each site on a host sets up to three cookies with tokens. A hash is longer than an empty value,
/// so without this limit a handshake could grow far beyond its request.
const MOST_COOKIES: usize = 100;

impl Handshake {
    /// The gateway's part. `path` includes any base path, which only the core knows.
    pub(super) fn new(
        peer: IpAddr,
        path: String,
        headers: &HeaderMap,
        selective: bool,
    ) -> Handshake {
        let mut passed_on = Vec::new();
        for (name, value) in headers {
            if PLAIN_HEADERS.contains(&name.as_str()) {
                let value = String::from_utf8_lossy(value.as_bytes());
                passed_on.push((name.to_string(), value.into_owned()));
            }
        }
        // The Origin check asks whether this header is there at all, so even a useless one is sent.
        if headers.contains_key(header::AUTHORIZATION) {
            let value = match http::bearer(headers) {
                Ok(Some(token)) => format!("Bearer {}", write_hash(token)),
                Ok(None) => "Basic withheld".to_owned(),
                Err(_) => "unreadable".to_owned(),
            };
            passed_on.push((header::AUTHORIZATION.to_string(), value));
        }
        let cookies = http::all_cookies(headers);
        let token_cookies = cookies.filter(|(name, _)| name.starts_with(FIRST_TOKEN_COOKIE));
        for (name, token) in token_cookies.take(MOST_COOKIES) {
            passed_on.push((header::COOKIE.to_string(), format!("{name}={}", write_hash(token))));
        }
        Handshake { peer, path, headers: passed_on, selective }
    }
}

/// The core's part: puts the handshake through all the checks that its own requests must pass.
pub async fn identify(context: &Arc<Context>, handshake: &Handshake) -> Result<Visitor> {
    let mut builder = Request::get(&handshake.path);
    for (name, value) in &handshake.headers {
        builder = builder.header(name, value);
    }
    let mut request = builder.body(()).map_err(|cause| Code::BadRequest.because(cause))?;
    http::locate(context, handshake.peer, &mut request);
    if request.uri().path() != SOCKET_PATH {
        return Err(Code::NotFound.into());
    }
    let (parts, ()) = request.into_parts();
    http::admit_request(&parts, Access::Members, read_hash).await
}

fn write_hash(token: &str) -> String {
    URL_SAFE_NO_PAD.encode(ids::hash_token(token))
}

/// Text that is no hash reads as all zeros, which is nobody's token.
fn read_hash(text: &str) -> TokenHash {
    let bytes = URL_SAFE_NO_PAD.decode(text).unwrap_or_default();
    bytes.try_into().unwrap_or_default()
}
