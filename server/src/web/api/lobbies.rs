//! Reading lobbies. They are opened and taken on the socket.

use axum::Json;
use axum::extract::{Path, State};
use catchme_protocol::{Lobby, Page};
use utoipa_axum::routes;

use super::{Paging, Routes};
use crate::base::error::Result;
use crate::web::http::{Me, Params, Shared};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_lobbies)).routes(routes!(lobby)).routes(routes!(my_lobbies))
}

/// List public lobbies
#[utoipa::path(get, path = "/lobbies", params(Paging), responses((status = OK, description = "Open lobbies", body = Page<Lobby>)))]
async fn list_lobbies(
    State(app): Shared,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Lobby>>> {
    Ok(Json(app.lobbies.page(None, paging.window()?)))
}

/// A lobby
///
/// Refused with `lobby_taken` once its game, which has the same id, has started.
#[utoipa::path(get, path = "/lobbies/{id}", params(("id" = String, Path)), responses((status = OK, description = "The lobby", body = Lobby)))]
async fn lobby(State(app): Shared, Path(id): Path<String>) -> Result<Json<Lobby>> {
    app.lobbies.find(&id).await.map(Json)
}

/// List my lobbies
#[utoipa::path(get, path = "/me/lobbies", params(Paging), security(("token" = [])), responses((status = OK, description = "Open lobbies, private ones too", body = Page<Lobby>)))]
async fn my_lobbies(
    State(app): Shared,
    Me(me): Me,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Lobby>>> {
    Ok(Json(app.lobbies.page(Some(&me.player.id), paging.window()?)))
}
