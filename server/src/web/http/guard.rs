//! What every API request must pass: the rate limit, the Origin check, its token and membership.

use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use catchme_protocol::{PlayerId, PlayerKind};

use super::cookies::TokenCookie;
use super::{Shared, Site};
use crate::app::App;
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::base::ids::{self, TokenHash};
use crate::storage::Identity;

/// What a site for members only takes from anybody: the ways in, and the ways out.
const OPEN_TO_ALL: [(&str, &str); 6] = [
    ("POST", "/members"),
    ("POST", "/sessions"),
    ("POST", "/recoveries"),
    ("GET", "/me"),
    ("DELETE", "/sessions"),
    ("DELETE", "/me"),
];
/// A page names its reader in this header, so that it cannot act for whoever has come since.
const READER: &str = "catchme-player";

/// Whoever is asking. An extension of every API request.
#[derive(Clone)]
pub struct Visitor {
    pub identity: Option<Identity>,
    pub client: Client,
    /// The cookie that `identity` came from, unless it came from a bearer token. Without an
    /// identity, it is the cookie of a banned player who writes.
    pub cookie: Option<TokenCookie>,
    /// [`Hub::sign_outs`](crate::delivery::Hub::sign_outs) from before the token was checked.
    pub sign_outs: u64,
}

impl Visitor {
    /// A bad bearer token is refused. A cookie that is bad, set aside or a banned player's is nobody's,
    /// so that the next person at that browser can use the site. Only a write that needs a player is
    /// refused for the ban.
    pub async fn identify(
        app: &App,
        site: &Site,
        headers: &HeaderMap,
        is_write: bool,
    ) -> Result<Visitor> {
        Visitor::identify_by(ids::hash_token, app, site, headers, is_write).await
    }

    async fn identify_by(
        hash: fn(&str) -> TokenHash,
        app: &App,
        site: &Site,
        headers: &HeaderMap,
        is_write: bool,
    ) -> Result<Visitor> {
        let sign_outs = app.hub.sign_outs();
        let visitor = |identity: Option<Identity>, cookie| {
            let client =
                Client { network: site.network, player: identity.as_ref().map(Identity::id) };
            Visitor { identity, client, cookie, sign_outs }
        };
        let check = |token: TokenHash| async move {
            let _share = app.shares.lookups.take_as(token, site.network).await;
            app.store.identity(token).await
        };
        if let Some(token) = bearer(headers)? {
            return Ok(visitor(Some(check(hash(token)).await?), None));
        }
        for cookie in site.token_cookies(headers) {
            match check(hash(&cookie.token)).await {
                Ok(identity) if identity.is_set_aside => {}
                Err(error) if error.code == Code::BadToken => {}
                Err(error) if error.code == Code::Banned => {
                    return Ok(visitor(None, is_write.then_some(cookie)));
                }
                identity => return Ok(visitor(Some(identity?), Some(cookie))),
            }
        }
        Ok(visitor(None, None))
    }

    /// Refuses all but members, if the site is for them alone.
    pub fn check_member(&self, app: &App) -> Result<()> {
        let is_member = self.identity.as_ref().is_some_and(|it| it.is_member);
        if is_member || !app.config.members_only { Ok(()) } else { Err(Code::MembersOnly.into()) }
    }

    pub fn player_id(&self) -> Option<&str> {
        self.client.player.as_deref()
    }

    /// The player who is asking, if that is a guest.
    pub fn guest_id(&self) -> Option<PlayerId> {
        self.identity.as_ref().filter(|it| it.player.kind == PlayerKind::Guest).map(Identity::id)
    }
}

/// The token in the `Authorization` header, if that is meant for this server.
pub fn bearer(headers: &HeaderMap) -> Result<Option<&str>> {
    // A proxy that asks for a password makes browsers send `Basic` credentials.
    let value =
        headers.get(header::AUTHORIZATION).filter(|it| !it.as_bytes().starts_with(b"Basic "));
    let Some(value) = value else { return Ok(None) };
    let parts = value.to_str().ok().and_then(|value| value.split_once(' '));
    let bearer = parts.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
    Ok(Some(bearer.ok_or(Code::BadToken)?.1.trim()))
}

/// The player who is asking, for routes that need one.
pub struct Me(pub Identity);

impl<S: Sync> FromRequestParts<S> for Me {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Me> {
        let visitor: &Visitor = parts.extensions.get().ok_or(Code::TokenRequired)?;
        match &visitor.identity {
            Some(identity) => Ok(Me(identity.clone())),
            None if visitor.cookie.is_some() => Err(Code::Banned.into()),
            None => Err(Code::TokenRequired.into()),
        }
    }
}

pub async fn guard(State(app): Shared, request: Request, next: Next) -> Response {
    let (mut head, body) = request.into_parts();
    let checked = check(&app, &head, ids::hash_token).await;
    let admitted = checked.map(|visitor| drop(head.extensions.insert(visitor)));
    let request = Request::from_parts(head, body);
    let response = match admitted {
        Ok(()) if request.method().is_safe() => as_problem(next.run(request).await),
        // A request is dropped when its client hangs up. One that writes runs in a task of its own,
        // so that it cannot stop between storing a change and putting it into effect.
        Ok(()) => match tokio::spawn(next.run(request)).await {
            Ok(response) => as_problem(response),
            Err(panic) => Error::internal(panic).into_response(),
        },
        Err(error) => error.into_response(),
    };
    if let Some(code) = response.extensions().get::<Code>() {
        app.metrics.refused(code.name());
    }
    uncached(response)
}

pub fn uncached(mut response: Response) -> Response {
    if response.status() != StatusCode::SWITCHING_PROTOCOLS {
        let headers = response.headers_mut();
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
        headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    }
    response
}

/// `hash` gives the stored form of a token as it stands in the headers.
pub async fn check(app: &App, head: &Parts, hash: fn(&str) -> TokenHash) -> Result<Visitor> {
    let (site, is_write): (&Site, _) =
        (head.extensions.get().ok_or(Code::Internal)?, !head.method.is_safe());
    site.count_request(app)?;
    if is_write || head.headers.contains_key(header::UPGRADE) {
        site.check_origin(&head.headers)?;
    }
    let visitor = Visitor::identify_by(hash, app, site, &head.headers, is_write).await?;
    let reader = head.headers.get(READER).filter(|_| is_write);
    if reader.is_some_and(|id| Some(id.as_bytes()) != visitor.player_id().map(str::as_bytes)) {
        return Err(Code::BadToken.into());
    }
    // These routes go by what the browser remembers, and show nothing else.
    let path = head.uri.path();
    let is_open_to_device =
        (path == "/guests" || path.starts_with("/device")) && site.remembers_anybody(&head.headers);
    if !is_open_to_device && !OPEN_TO_ALL.contains(&(head.method.as_str(), path)) {
        visitor.check_member(app)?;
    }
    Ok(visitor)
}

/// The framework's own refusals, such as of a path that is not UTF-8, get the contract's shape.
fn as_problem(response: Response) -> Response {
    match response.status() {
        status if !status.is_client_error() || response.extensions().get::<Code>().is_some() => {
            response
        }
        StatusCode::NOT_FOUND => Error::from(Code::NotFound).into_response(),
        StatusCode::METHOD_NOT_ALLOWED => Error::from(Code::MethodNotAllowed).into_response(),
        _ => Code::BadRequest.because("its address or headers cannot be read").into_response(),
    }
}
