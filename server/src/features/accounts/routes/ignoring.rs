//! Muting and blocking.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use catchme_protocol::{Ignored, Ignoring, Page, PlayerId};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use crate::base::error::Result;
use crate::features::accounts::Accounts;
use crate::http::{Input, Me, Params, RouteRules, Routes, Stores, whole_list};

pub fn routes() -> Routes<Arc<Accounts>> {
    Routes::new()
        .api(routes!(list_ignored))
        .api_with(RouteRules::storing(Stores::ROW), routes!(ignore))
        .api(routes!(stop_ignoring))
}

/// Whom I have muted or blocked
#[utoipa::path(get, path = "/me/ignored", security(("token" = [])), responses((status = OK, description = "All of them, by name", body = Page<Ignored>)))]
async fn list_ignored(
    State(accounts): State<Arc<Accounts>>,
    Me(me): Me,
) -> Result<Json<Page<Ignored>>> {
    accounts.ignored_by(&me.player.id).await.map(whole_list)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Keeping {
    /// Leave the player blocked if they are, instead of only muting them.
    keep_block: Option<bool>,
}

/// Mute or block a player
#[utoipa::path(put, path = "/me/ignored/{id}", params(("id" = String, Path), Keeping), security(("token" = [])), request_body = Ignoring, responses((status = NO_CONTENT, description = "Done")))]
async fn ignore(
    State(accounts): State<Arc<Accounts>>,
    Me(me): Me,
    Path(id): Path<PlayerId>,
    Params(keeping): Params<Keeping>,
    Input(ignoring): Input<Ignoring>,
) -> Result<StatusCode> {
    let keep_block = keeping.keep_block.unwrap_or(false);
    accounts.keep_at(&me.id(), &id, Some(ignoring.distance), keep_block).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Stop muting or blocking a player
#[utoipa::path(delete, path = "/me/ignored/{id}", params(("id" = String, Path)), security(("token" = [])), responses((status = NO_CONTENT, description = "Done")))]
async fn stop_ignoring(
    State(accounts): State<Arc<Accounts>>,
    Me(me): Me,
    Path(id): Path<PlayerId>,
) -> Result<StatusCode> {
    accounts.keep_at(&me.id(), &id, None, false).await?;
    Ok(StatusCode::NO_CONTENT)
}
