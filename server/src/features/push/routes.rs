//! Subscribing to alerts by Web Push.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::{Extension, Json};
use catchme_protocol::{PushOffer, PushSubscription};
use utoipa_axum::routes;

use super::Push;
use crate::base::error::Result;
use crate::http::{Input, Me, RouteRules, Routes, Site, Stores, language};

pub fn routes() -> Routes<Arc<Push>> {
    let subscription = Stores { per_body_byte: 2, ..Stores::ROW };
    Routes::new()
        .api(routes!(push_offer))
        .api_with(RouteRules::storing(subscription), routes!(subscribe))
        .api(routes!(unsubscribe))
}

/// Whether this server can push
#[utoipa::path(
    get,
    path = "/push",
    responses((
        status = OK,
        description = "The key to subscribe with, if it can",
        body = PushOffer,
    )),
)]
async fn push_offer(
    State(push): State<Arc<Push>>,
    Extension(site): Extension<Site>,
) -> Json<PushOffer> {
    Json(push.offer(&site.origin).await)
}

/// Send alerts to this browser
///
/// They stop when the token in use ends.
#[utoipa::path(
    put,
    path = "/me/push",
    security(("token" = [])),
    request_body = PushSubscription,
    responses((status = NO_CONTENT, description = "Done")),
)]
async fn subscribe(
    State(push): State<Arc<Push>>,
    Me(me): Me,
    Extension(site): Extension<Site>,
    headers: HeaderMap,
    Input(mut subscription): Input<PushSubscription>,
) -> Result<StatusCode> {
    // The service worker renews a subscription with no page open, so it knows no language.
    subscription.language.get_or_insert_with(|| language(&headers).tag().to_owned());
    push.subscribe(&me, subscription, &site.origin).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Stop alerts to this browser
#[utoipa::path(
    delete,
    path = "/me/push",
    security(("token" = [])),
    responses((status = NO_CONTENT, description = "Done")),
)]
async fn unsubscribe(State(push): State<Arc<Push>>, Me(me): Me) -> Result<StatusCode> {
    push.unsubscribe(&me).await?;
    Ok(StatusCode::NO_CONTENT)
}
