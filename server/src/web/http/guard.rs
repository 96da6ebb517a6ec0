//! What every API request must pass: the rate limit, the Origin check and its token.

use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::{Shared, Site};
use crate::app::App;
use crate::base::error::{Code, Error, Result};
use crate::base::ids;
use crate::storage::Identity;

/// Whoever is asking. An extension of every API request.
#[derive(Clone)]
pub struct Visitor {
    pub identity: Option<Identity>,
    /// [`Hub::sign_outs`](crate::web::socket::Hub::sign_outs) from before the token was checked.
    pub sign_outs: u64,
}

impl Visitor {
    /// A bad bearer token is refused. A bad cookie is ignored, so that pages still open; a banned
    /// player's is refused only in a write.
    pub async fn identify(app: &App, headers: &HeaderMap, is_write: bool) -> Result<Visitor> {
        let sign_outs = app.hub.sign_outs();
        let check = |token: &str| app.store.identity(ids::hash_token(token));
        // A proxy that asks for a password makes browsers send `Basic` credentials.
        let authorization = headers
            .get(header::AUTHORIZATION)
            .filter(|value| !value.as_bytes().starts_with(b"Basic "));
        let identity = match (authorization, Site::token_in_cookie(headers)) {
            (Some(value), _) => {
                let bearer = value.to_str().ok().and_then(|value| value.split_once(' '));
                let (_, token) = bearer
                    .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
                    .ok_or(Code::BadToken)?;
                Some(check(token.trim()).await?)
            }
            (None, Some(token)) => match check(token).await {
                Err(error)
                    if error.code == Code::BadToken
                        || (error.code == Code::Banned && !is_write) =>
                {
                    None
                }
                identity => Some(identity?),
            },
            (None, None) => None,
        };
        Ok(Visitor { identity, sign_outs })
    }

    pub fn is(&self, player_id: &str) -> bool {
        self.identity.as_ref().is_some_and(|identity| identity.player.id == player_id)
    }
}

/// The player who is asking, for routes that need one.
pub struct Me(pub Identity);

impl<S: Sync> FromRequestParts<S> for Me {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Me> {
        let identity =
            parts.extensions.get::<Visitor>().and_then(|visitor| visitor.identity.clone());
        Ok(Me(identity.ok_or(Code::TokenRequired)?))
    }
}

pub async fn guard(State(app): Shared, mut request: Request, next: Next) -> Response {
    let mut response = match admit(&app, &mut request).await {
        Ok(()) => as_problem(next.run(request).await),
        Err(error) => error.into_response(),
    };
    if let Some(code) = response.extensions().get::<Code>() {
        app.metrics.refused(code.name());
    }
    if response.status() != StatusCode::SWITCHING_PROTOCOLS {
        let headers = response.headers_mut();
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
        headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    }
    response
}

async fn admit(app: &App, request: &mut Request) -> Result<()> {
    let site: &Site = request.extensions().get().ok_or(Code::Internal)?;
    app.rates.requests.check(&site.client)?;
    if !request.method().is_safe() || request.headers().contains_key(header::UPGRADE) {
        site.check_origin(request.headers())?;
    }
    let visitor = Visitor::identify(app, request.headers(), !request.method().is_safe()).await?;
    request.extensions_mut().insert(visitor);
    Ok(())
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
