//! The route of a player's download.

use std::sync::Arc;

use axum::extract::State;
use axum::response::Response;
use utoipa_axum::routes;

use super::Exports;
use crate::base::error::Result;
use crate::http::{Download, Me, RouteRules, Routes};

pub fn routes() -> Routes<Arc<Exports>> {
    Routes::new().api_with(RouteRules::slow_read(), routes!(export_games))
}

/// Download all that is stored about me
///
/// Each game is a record, and each house is a file in `houses/` that can be uploaded again.
/// Each study is a file in `studies/`.
/// `account.json` follows, and `chat.json`, `ratings.json`, `tournaments.json`, `puzzles.json` and
/// `homework.json` if there is anything to put in those.
#[utoipa::path(
    get,
    path = "/me/games.zip",
    security(("token" = [])),
    responses((
        status = OK,
        description = "One record for each game, and the rest of the player's data",
        content_type = "application/zip",
    )),
)]
async fn export_games(
    State(exports): State<Arc<Exports>>,
    Me(me): Me,
    download: Download,
) -> Result<Response> {
    exports.zip(me.player.id, download).await
}
