//! The routes for finding and following players, and for one's own settings.

mod ignoring;

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use catchme_protocol::{Contact, Page, PlayerId, Settings, SettingsChange};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::People;
use crate::base::error::Result;
use crate::http::{
    Input, Me, PageRequest, Params, Read, RouteRules, Routes, Stores, Visitor, WebPage, whole_list,
};

pub fn routes() -> Routes<Arc<People>> {
    Routes::new()
        .api(routes!(search_players))
        .api(routes!(online_bots))
        .api(routes!(contact))
        .api(routes!(list_following))
        .api_with(RouteRules::storing(Stores::ROW), routes!(follow))
        .api(routes!(unfollow))
        .api(routes!(settings, change_settings))
        .page("/people", WebPage::new("people").with_reads(page_reads))
        .merge(ignoring::routes())
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// A name, or part of one.
    q: String,
}

/// Search players by name
#[utoipa::path(
    get,
    path = "/players",
    params(Search),
    responses((status = OK, description = "Up to 20, the best fit first", body = Page<Contact>)),
)]
async fn search_players(
    State(people): State<Arc<People>>,
    Extension(visitor): Extension<Visitor>,
    Params(search): Params<Search>,
) -> Result<Json<Page<Contact>>> {
    people.search(&visitor.client, &search.q).await.map(whole_list)
}

/// The bots that are online
#[utoipa::path(
    get,
    path = "/bots",
    responses((status = OK, description = "Up to 100, the strongest first", body = Page<Contact>)),
)]
async fn online_bots(
    State(people): State<Arc<People>>,
    Extension(visitor): Extension<Visitor>,
) -> Result<Json<Page<Contact>>> {
    people.online_bots(visitor.client.player.as_ref()).await.map(whole_list)
}

/// Whether a player is online, followed and open to my challenges
#[utoipa::path(
    get,
    path = "/players/{id}/contact",
    params(("id" = String, Path)),
    responses((status = OK, description = "The player, as the caller sees them", body = Contact)),
)]
async fn contact(
    State(people): State<Arc<People>>,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<PlayerId>,
) -> Result<Json<Contact>> {
    people.contact(visitor.client.player.as_ref(), id).await.map(Json)
}

/// Whom I follow
#[utoipa::path(
    get,
    path = "/me/following",
    security(("token" = [])),
    responses((
        status = OK,
        description = "All of them: the playing, the online, and the rest",
        body = Page<Contact>,
    )),
)]
async fn list_following(
    State(people): State<Arc<People>>,
    Me(me): Me,
) -> Result<Json<Page<Contact>>> {
    people.followed_by(&me.player.id).await.map(whole_list)
}

/// Follow a player
#[utoipa::path(
    put,
    path = "/me/following/{id}",
    params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = NO_CONTENT, description = "Done")),
)]
async fn follow(
    State(people): State<Arc<People>>,
    Me(me): Me,
    Path(id): Path<PlayerId>,
) -> Result<StatusCode> {
    people.follow(me.id(), id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Stop following a player
#[utoipa::path(
    delete,
    path = "/me/following/{id}",
    params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = NO_CONTENT, description = "Done")),
)]
async fn unfollow(
    State(people): State<Arc<People>>,
    Me(me): Me,
    Path(id): Path<PlayerId>,
) -> Result<StatusCode> {
    people.unfollow(me.id(), id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// My settings
#[utoipa::path(
    get,
    path = "/me/settings",
    security(("token" = [])),
    responses((status = OK, description = "The settings", body = Settings)),
)]
async fn settings(State(people): State<Arc<People>>, Me(me): Me) -> Result<Json<Settings>> {
    people.settings(&me.player.id).await.map(Json)
}

/// Change my settings
#[utoipa::path(
    patch,
    path = "/me/settings",
    security(("token" = [])),
    request_body = SettingsChange,
    responses((status = OK, description = "All of them, as they now are", body = Settings)),
)]
async fn change_settings(
    State(people): State<Arc<People>>,
    Me(me): Me,
    Input(change): Input<SettingsChange>,
) -> Result<Json<Settings>> {
    people.change_settings(me.id(), change).await.map(Json)
}

fn page_reads(page: &PageRequest) -> Vec<Read> {
    let mut reads = Vec::from(["/bots", "/leaderboard", "/leaderboard/bots"].map(Read::get));
    reads.extend(page.query("q").map(|words| Read::get(format!("/players?q={words}"))));
    if page.reader().is_some() {
        reads.push(Read::get("/me/following"));
    }
    reads
}
