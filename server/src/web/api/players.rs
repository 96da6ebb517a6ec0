//! Players' pages, the leaderboards, and muting and blocking.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use catchme_protocol::{Ignored, Ignoring, Page, PlayedHouse, Player, PlayerStats, Tally};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::Routes;
use crate::base::error::Result;
use crate::base::limits;
use crate::web::http::{Input, Me, Params, Shared, Visitor};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(player))
        .routes(routes!(player_stats))
        .routes(routes!(player_houses))
        .routes(routes!(player_opponents))
        .routes(routes!(score))
        .routes(routes!(leaderboard))
        .routes(routes!(bots_leaderboard))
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

/// The houses that a player has played in lately
#[utoipa::path(get, path = "/players/{id}/houses", params(("id" = String, Path)), responses((status = OK, description = "Up to 100, from the games that the caller may see, the latest first", body = Page<PlayedHouse>)))]
async fn player_houses(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<String>,
) -> Result<Json<Page<PlayedHouse>>> {
    app.store.player(&id).await?;
    Ok(Json(Page { items: app.store.played_houses(&id, visitor.player_id()).await?, next: None }))
}

/// Whom a player has played against lately
#[utoipa::path(get, path = "/players/{id}/opponents", params(("id" = String, Path)), responses((status = OK, description = "Up to 100, from the games that the caller may see, the latest first", body = Page<Player>)))]
async fn player_opponents(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<String>,
) -> Result<Json<Page<Player>>> {
    app.store.player(&id).await?;
    Ok(Json(Page { items: app.store.opponents(&id, visitor.player_id()).await?, next: None }))
}

/// A player's score against another
#[utoipa::path(get, path = "/players/{id}/score/{other}", params(("id" = String, Path), ("other" = String, Path)), responses((status = OK, description = "The first player's wins and losses, in the games that the caller may see", body = Tally)))]
async fn score(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Path((id, other)): Path<(String, String)>,
) -> Result<Json<Tally>> {
    tokio::try_join!(app.store.player(&id), app.store.player(&other))?;
    app.store.score(&id, &other, visitor.player_id()).await.map(Json)
}

/// The leaderboard
#[utoipa::path(get, path = "/leaderboard", responses((status = OK, description = "The best 100 people: established ratings, then provisional ones", body = Page<Player>)))]
async fn leaderboard(State(app): Shared) -> Result<Json<Page<Player>>> {
    Ok(Json(Page { items: app.store.leaderboard(false, limits::LARGEST_PAGE).await?, next: None }))
}

/// The bots' leaderboard
#[utoipa::path(get, path = "/leaderboard/bots", responses((status = OK, description = "The best 100 bots: established ratings, then provisional ones", body = Page<Player>)))]
async fn bots_leaderboard(State(app): Shared) -> Result<Json<Page<Player>>> {
    Ok(Json(Page { items: app.store.leaderboard(true, limits::LARGEST_PAGE).await?, next: None }))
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

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Keeping {
    /// Leave the player blocked if they are, instead of only muting them.
    keep_block: Option<bool>,
}

/// Mute or block a player
#[utoipa::path(put, path = "/me/ignored/{id}", params(("id" = String, Path), Keeping), security(("token" = [])), request_body = Ignoring, responses((status = NO_CONTENT, description = "Done")))]
async fn ignore(
    State(app): Shared,
    Me(me): Me,
    Path(id): Path<String>,
    Params(keeping): Params<Keeping>,
    Input(ignoring): Input<Ignoring>,
) -> Result<StatusCode> {
    let keep_block = keeping.keep_block.unwrap_or(false);
    app.accounts.keep_at(&me.id(), &id, Some(ignoring.distance), keep_block).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Stop muting or blocking a player
#[utoipa::path(delete, path = "/me/ignored/{id}", params(("id" = String, Path)), security(("token" = [])), responses((status = NO_CONTENT, description = "Done")))]
async fn stop_ignoring(
    State(app): Shared,
    Me(me): Me,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    app.accounts.keep_at(&me.id(), &id, None, false).await?;
    Ok(StatusCode::NO_CONTENT)
}
