//! Reading an inbox, and dismissing what is in it. A socket can watch it too.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use catchme_protocol::{GameId, Inbox};
use utoipa_axum::routes;

use super::Inboxes;
use crate::base::error::Result;
use crate::http::{Me, Routes};

pub fn routes() -> Routes<Arc<Inboxes>> {
    Routes::new().api(routes!(inbox)).api(routes!(dismiss_answer))
}

/// My inbox
#[utoipa::path(
    get,
    path = "/me/inbox",
    security(("token" = [])),
    responses((status = OK, description = "All that waits for me", body = Inbox)),
)]
async fn inbox(State(inboxes): State<Arc<Inboxes>>, Me(me): Me) -> Result<Json<Inbox>> {
    inboxes.read(&me.player.id).await.map(Json)
}

/// Dismiss the answer to a challenge of mine, or the ending of a game
#[utoipa::path(
    delete,
    path = "/me/inbox/{id}",
    params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = NO_CONTENT, description = "It is not in the inbox")),
)]
async fn dismiss_answer(
    State(inboxes): State<Arc<Inboxes>>,
    Me(me): Me,
    Path(id): Path<GameId>,
) -> Result<StatusCode> {
    inboxes.dismiss(me.id(), id).await?;
    Ok(StatusCode::NO_CONTENT)
}
