//! The route that gives a head start to a game which is played on one device.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use catchme_protocol::{HouseId, Line};
use utoipa_axum::routes;

use super::Setups;
use crate::base::error::Result;
use crate::http::{EngineUser, Routes};

pub fn routes() -> Routes<Arc<Setups>> {
    Routes::new().api(routes!(deal))
}

/// Deal a head start, for a game on one device
#[utoipa::path(
    post,
    path = "/houses/{id}/deal",
    params(("id" = String, Path)),
    responses((status = OK, description = "The opening", body = Line)),
)]
async fn deal(
    State(setups): State<Arc<Setups>>,
    EngineUser(client): EngineUser,
    Path(id): Path<HouseId>,
) -> Result<Json<Line>> {
    let moves = setups.deal_head_start(&id, &client).await?;
    Ok(Json(Line { house_id: id, moves }))
}
