//! The inbox, and alerts by Web Push.

use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::{Extension, Json};
use catchme_protocol::{GameId, Inbox, PushOffer, PushSubscription};
use utoipa_axum::routes;

use super::Routes;
use crate::base::error::Result;
use crate::web::http::{Input, Me, Shared, Site};
use crate::web::pages::language;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(inbox))
        .routes(routes!(dismiss_answer))
        .routes(routes!(push_offer))
        .routes(routes!(subscribe, unsubscribe))
}

/// My inbox
#[utoipa::path(get, path = "/me/inbox", security(("token" = [])), responses((status = OK, description = "All that waits for me", body = Inbox)))]
async fn inbox(State(app): Shared, Me(me): Me) -> Result<Json<Inbox>> {
    app.inboxes.read(&me.player.id).await.map(Json)
}

/// Dismiss the answer to a challenge of mine, or the ending of a game
#[utoipa::path(delete, path = "/me/inbox/{id}", params(("id" = String, Path)), security(("token" = [])), responses((status = NO_CONTENT, description = "It is not in the inbox")))]
async fn dismiss_answer(
    State(app): Shared,
    Me(me): Me,
    Path(id): Path<GameId>,
) -> Result<StatusCode> {
    app.inboxes.dismiss(me.id(), id).await.map(|()| StatusCode::NO_CONTENT)
}

/// Whether this server can push
#[utoipa::path(get, path = "/push", responses((status = OK, description = "The key to subscribe with, if it can", body = PushOffer)))]
async fn push_offer(State(app): Shared, Extension(site): Extension<Site>) -> Json<PushOffer> {
    Json(app.push.offer(&site.origin).await)
}

/// Send alerts to this browser
///
/// They stop when the token in use ends.
#[utoipa::path(put, path = "/me/push", security(("token" = [])), request_body = PushSubscription, responses((status = NO_CONTENT, description = "Done")))]
async fn subscribe(
    State(app): Shared,
    Me(me): Me,
    Extension(site): Extension<Site>,
    headers: HeaderMap,
    Input(mut subscription): Input<PushSubscription>,
) -> Result<StatusCode> {
    // The service worker renews a subscription with no page open, so it knows no language.
    subscription.language.get_or_insert_with(|| language(&headers).tag().to_owned());
    app.push.subscribe(&me, subscription, &site.origin).await.map(|()| StatusCode::NO_CONTENT)
}

/// Stop alerts to this browser
#[utoipa::path(delete, path = "/me/push", security(("token" = [])), responses((status = NO_CONTENT, description = "Done")))]
async fn unsubscribe(State(app): Shared, Me(me): Me) -> Result<StatusCode> {
    app.store.unsubscribe(&me).await.map(|()| StatusCode::NO_CONTENT)
}
