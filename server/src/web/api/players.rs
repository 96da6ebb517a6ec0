//! Players' pages, the leaderboard, and muting and blocking.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use catchme_protocol::{Ignored, Ignoring, Page, Player, PlayerStats};
use utoipa_axum::routes;

use super::Routes;
use crate::base::error::Result;
use crate::base::limits;
use crate::web::http::{Input, Me, Shared};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(player))
        .routes(routes!(player_stats))
        .routes(routes!(leaderboard))
        .routes(routes!(list_ignored))
        .routes(routes!(ignore, stop_ignoring))
}

/// A player
#[utoipa::path(get, path = "/players/{id}", params(("id" = String, Path)), responses((status = OK, description = "The player", body = Player)))]
async fn player(State(app): Shared, Path(id): Path<String>) -> Result<Json<Player>> {
    app.store.player(&id).await.map(Json)
}

/// A player's results and ratings
#[utoipa::path(get, path = "/players/{id}/stats", params(("id" = String, Path)), responses((status = OK, description = "Their figures", body = PlayerStats)))]
async fn player_stats(State(app): Shared, Path(id): Path<String>) -> Result<Json<PlayerStats>> {
    app.store.player(&id).await?;
    app.store.player_stats(&id).await.map(Json)
}

/// The leaderboard
#[utoipa::path(get, path = "/leaderboard", responses((status = OK, description = "The best 100 people: established ratings, then provisional ones", body = Page<Player>)))]
async fn leaderboard(State(app): Shared) -> Result<Json<Page<Player>>> {
    Ok(Json(Page { items: app.store.leaderboard(limits::LARGEST_PAGE).await?, next: None }))
}

/// Whom I have muted or blocked
#[utoipa::path(get, path = "/me/ignored", security(("token" = [])), responses((status = OK, description = "All of them, by name", body = Page<Ignored>)))]
async fn list_ignored(State(app): Shared, Me(me): Me) -> Result<Json<Page<Ignored>>> {
    let mut items = Vec::new();
    for (id, distance) in app.hub.ignores.of(&me.player.id) {
        items.push(Ignored { player: app.store.player(&id).await?, distance });
    }
    items.sort_by(|a, b| a.player.name.cmp(&b.player.name));
    Ok(Json(Page { items, next: None }))
}

/// Mute or block a player
#[utoipa::path(put, path = "/me/ignored/{id}", params(("id" = String, Path)), security(("token" = [])), request_body = Ignoring, responses((status = NO_CONTENT, description = "Done")))]
async fn ignore(
    State(app): Shared,
    Me(me): Me,
    Path(id): Path<String>,
    Input(ignoring): Input<Ignoring>,
) -> Result<StatusCode> {
    app.accounts.keep_at(&me.id(), &id, Some(ignoring.distance)).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Stop muting or blocking a player
#[utoipa::path(delete, path = "/me/ignored/{id}", params(("id" = String, Path)), security(("token" = [])), responses((status = NO_CONTENT, description = "Done")))]
async fn stop_ignoring(
    State(app): Shared,
    Me(me): Me,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    app.accounts.keep_at(&me.id(), &id, None).await?;
    Ok(StatusCode::NO_CONTENT)
}
