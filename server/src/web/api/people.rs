//! Finding and following players, and one's own settings for that.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use catchme_protocol::{Contact, Page, PlayerId, Settings, SettingsChange};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::Routes;
use crate::base::error::Result;
use crate::web::http::{Input, Me, Params, Shared, Visitor};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(search_players))
        .routes(routes!(online_bots))
        .routes(routes!(contact))
        .routes(routes!(list_following))
        .routes(routes!(follow, unfollow))
        .routes(routes!(settings, change_settings))
}

fn whole(items: Vec<Contact>) -> Json<Page<Contact>> {
    Json(Page { items, next: None })
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// A name, or part of one.
    q: String,
}

/// Search players by name
#[utoipa::path(get, path = "/players", params(Search), responses((status = OK, description = "Up to 20, the best fit first", body = Page<Contact>)))]
async fn search_players(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Params(search): Params<Search>,
) -> Result<Json<Page<Contact>>> {
    app.people.search(&visitor.client, &search.q).await.map(whole)
}

/// The bots that are online
#[utoipa::path(get, path = "/bots", responses((status = OK, description = "Up to 100, the strongest first", body = Page<Contact>)))]
async fn online_bots(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
) -> Result<Json<Page<Contact>>> {
    app.people.online_bots(visitor.player_id()).await.map(whole)
}

/// Whether a player is online, followed and open to my challenges
#[utoipa::path(get, path = "/players/{id}/contact", params(("id" = String, Path)), responses((status = OK, description = "The player, as the caller sees them", body = Contact)))]
async fn contact(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<PlayerId>,
) -> Result<Json<Contact>> {
    app.people.contact(visitor.player_id(), id).await.map(Json)
}

/// Whom I follow
#[utoipa::path(get, path = "/me/following", security(("token" = [])), responses((status = OK, description = "All of them: the playing, the online, and the rest", body = Page<Contact>)))]
async fn list_following(State(app): Shared, Me(me): Me) -> Result<Json<Page<Contact>>> {
    app.people.following(&me.player.id).await.map(whole)
}

/// Follow a player
#[utoipa::path(put, path = "/me/following/{id}", params(("id" = String, Path)), security(("token" = [])), responses((status = NO_CONTENT, description = "Done")))]
async fn follow(State(app): Shared, Me(me): Me, Path(id): Path<String>) -> Result<StatusCode> {
    app.people.follow(me.id(), &id, true).await.map(|()| StatusCode::NO_CONTENT)
}

/// Stop following a player
#[utoipa::path(delete, path = "/me/following/{id}", params(("id" = String, Path)), security(("token" = [])), responses((status = NO_CONTENT, description = "Done")))]
async fn unfollow(State(app): Shared, Me(me): Me, Path(id): Path<String>) -> Result<StatusCode> {
    app.people.follow(me.id(), &id, false).await.map(|()| StatusCode::NO_CONTENT)
}

/// My settings
#[utoipa::path(get, path = "/me/settings", security(("token" = [])), responses((status = OK, description = "The settings", body = Settings)))]
async fn settings(State(app): Shared, Me(me): Me) -> Result<Json<Settings>> {
    app.store.settings(&me.player.id).await.map(Json)
}

/// Change my settings
#[utoipa::path(patch, path = "/me/settings", security(("token" = [])), request_body = SettingsChange, responses((status = OK, description = "All of them, as they now are", body = Settings)))]
async fn change_settings(
    State(app): Shared,
    Me(me): Me,
    Input(change): Input<SettingsChange>,
) -> Result<Json<Settings>> {
    app.store.change_settings(me.id(), change).await?;
    app.store.settings(&me.player.id).await.map(Json)
}
