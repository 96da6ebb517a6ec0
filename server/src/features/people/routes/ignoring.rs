//! The routes for muting and blocking.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use catchme_protocol::{Ignored, Ignoring, Page, PlayerId};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use crate::base::error::Result;
use crate::features::people::People;
use crate::http::{Input, Me, Params, RouteRules, Routes, Stores, whole_list};

pub fn routes() -> Routes<Arc<People>> {
    Routes::new()
        .api(routes!(list_ignored))
        .api_with(RouteRules::storing(Stores::ROW), routes!(ignore))
        .api(routes!(stop_ignoring))
}

/// Whom I have muted or blocked
#[utoipa::path(
    get,
    path = "/me/ignored",
    security(("token" = [])),
    responses((status = OK, description = "All of them, by name", body = Page<Ignored>)),
)]
async fn list_ignored(
    State(people): State<Arc<People>>,
    Me(me): Me,
) -> Result<Json<Page<Ignored>>> {
    people.ignored_by(&me.player.id).await.map(whole_list)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct IgnoreOptions {
    /// Leave the player blocked if they are, instead of only muting them.
    keep_block: Option<bool>,
}

/// Mute or block a player
#[utoipa::path(
    put,
    path = "/me/ignored/{id}",
    params(("id" = String, Path), IgnoreOptions),
    security(("token" = [])),
    request_body = Ignoring,
    responses((status = NO_CONTENT, description = "Done")),
)]
async fn ignore(
    State(people): State<Arc<People>>,
    Me(me): Me,
    Path(id): Path<PlayerId>,
    Params(options): Params<IgnoreOptions>,
    Input(ignoring): Input<Ignoring>,
) -> Result<StatusCode> {
    let keep_block = options.keep_block.unwrap_or(false);
    people.ignore(me.id(), id, ignoring.distance, keep_block).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Stop muting or blocking a player
#[utoipa::path(
    delete,
    path = "/me/ignored/{id}",
    params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = NO_CONTENT, description = "Done")),
)]
async fn stop_ignoring(
    State(people): State<Arc<People>>,
    Me(me): Me,
    Path(id): Path<PlayerId>,
) -> Result<StatusCode> {
    people.stop_ignoring(me.id(), id).await?;
    Ok(StatusCode::NO_CONTENT)
}
