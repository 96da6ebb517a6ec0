//! What every request to the API must pass: the rate limit, the Origin check, its token, membership,
//! and that the ids in its path are not hidden from its sender.

use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::{Me, RouteRules, Site, Visitor, check_path, drop_unwanted_credentials};
use crate::base::error::{Code, Error, Result};
use crate::base::ids::{self, TokenHash};

/// A page sends the id of the player whom it shows in this header. If somebody else has signed in at
/// that browser since, the old page's writes are refused instead of being made for the new person.
const PLAYER_HEADER: &str = "catchme-player";

/// Who may use a route on a site that is for members only. On other sites, anybody may.
#[derive(Clone, Copy, Default)]
pub enum Access {
    #[default]
    Members,
    /// Also a browser that has one of this site's cookies. Such a route must go by what the browser
    /// remembers, and show nothing else.
    KnownBrowsers,
    /// For the ways into the site, and the ways out.
    Anybody,
}

/// The layer round every route of the API. It gives the request its [`Visitor`], or refuses it.
pub async fn guard(State(rules): State<RouteRules>, request: Request, next: Next) -> Response {
    let (mut head, body) = request.into_parts();
    drop_unwanted_credentials(&head.uri, &mut head.headers);
    let metrics = match Site::of(&head) {
        Ok(site) => site.context.metrics.clone(),
        Err(error) => return error.into_response(),
    };
    let response = match admit_to_route(&head, rules).await {
        Ok(visitor) => {
            head.extensions.insert(visitor);
            as_problem(run(Request::from_parts(head, body), next).await)
        }
        Err(error) => error.into_response(),
    };
    if let Some(code) = response.extensions().get::<Code>() {
        metrics.refused(code.name());
    }
    uncached(response)
}

async fn admit_to_route(head: &Parts, rules: RouteRules) -> Result<Visitor> {
    let visitor = admit_request(head, rules.access, ids::hash_token).await?;
    check_path(head, visitor.client.player.as_ref()).await?;
    Ok(visitor)
}

/// A request is dropped when its client hangs up. One that writes runs in a task of its own, so that it
/// cannot stop between storing a change and putting that change into effect.
async fn run(request: Request, next: Next) -> Response {
    if request.method().is_safe() {
        return next.run(request).await;
    }
    match tokio::spawn(next.run(request)).await {
        Ok(response) => response,
        Err(panic) => Error::internal(panic).into_response(),
    }
}

/// Makes all the checks, and returns who is asking. `hash` turns a token, as it stands in the headers,
/// into its stored form.
pub async fn admit_request(
    head: &Parts,
    access: Access,
    hash: fn(&str) -> TokenHash,
) -> Result<Visitor> {
    let site = Site::of(head)?;
    let is_write = !head.method.is_safe();
    site.count_request()?;
    if is_write || head.headers.contains_key(header::UPGRADE) {
        site.check_origin(&head.headers)?;
    }

    let visitor = Visitor::identify_by(hash, site, &head.headers, is_write).await?;
    if is_write
        && let Some(expected) = head.headers.get(PLAYER_HEADER)
        && visitor.player_id().is_none_or(|id| id.as_bytes() != expected.as_bytes())
    {
        return Err(Code::BadToken.into());
    }

    let needs_membership = match access {
        Access::Members => true,
        Access::KnownBrowsers => !site.remembers_anybody(&head.headers),
        Access::Anybody => false,
    };
    if needs_membership {
        visitor.check_member(site.config())?;
    }
    Ok(visitor)
}

/// The layer round each of the moderators' routes.
pub async fn moderators_only(Me(me): Me, request: Request, next: Next) -> Result<Response> {
    if !me.is_moderator {
        return Err(Code::NotModerator.into());
    }
    Ok(next.run(request).await)
}

/// Forbids caches to keep the answer, and browsers to guess its type.
pub fn uncached(mut response: Response) -> Response {
    if response.status() != StatusCode::SWITCHING_PROTOCOLS {
        let headers = response.headers_mut();
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
        headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    }
    response
}

/// Turns a refusal of axum's own, such as of a path that is not UTF-8, into one with a code.
fn as_problem(response: Response) -> Response {
    let has_code = response.extensions().get::<Code>().is_some();
    if has_code || !response.status().is_client_error() {
        return response;
    }
    match response.status() {
        StatusCode::NOT_FOUND => Error::from(Code::NotFound).into_response(),
        StatusCode::METHOD_NOT_ALLOWED => Error::from(Code::MethodNotAllowed).into_response(),
        _ => Code::BadRequest.because("its address or headers cannot be read").into_response(),
    }
}
