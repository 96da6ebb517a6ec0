//! Reading lobbies, in the API and as pages. Lobbies are opened and taken on the socket.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::header;
use axum::response::{IntoResponse, Redirect, Response};
use axum::{Extension, Json};
use catchme_protocol::{GameId, Lobby, Overview, Page};
use serde_json::{Value, json};
use utoipa_axum::routes;

use super::Lobbies;
use crate::base::error::{Code, Result};
use crate::features::houses::{read_its_house, read_their_houses};
use crate::http::{
    Me, PageRequest, Paging, Params, Preview, Read, Routes, Visit, Visitor, WebPage, qr_picture,
};

pub fn routes() -> Routes<Arc<Lobbies>> {
    // The TV may show the reader's own game at a stop of the journey.
    let tv = WebPage::new("tv")
        .with_words(&["journey"])
        .with_styles(&["journey"])
        .with_reads(|_| vec![read_overview()]);
    Routes::new()
        .api(routes!(list_lobbies))
        .api(routes!(lobby))
        .api(routes!(my_lobbies))
        .api(routes!(overview))
        .page("/tv", tv)
        .page_with(
            "/lobbies/{id}",
            WebPage::new("invitation").with_reads(invitation_reads),
            invitation_page,
        )
        .file("/lobbies/{id}/qr.svg", qr_code)
}

/// List public lobbies
#[utoipa::path(
    get,
    path = "/lobbies",
    params(Paging),
    responses((status = OK, description = "Open lobbies", body = Page<Lobby>)),
)]
async fn list_lobbies(
    State(lobbies): State<Arc<Lobbies>>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Lobby>>> {
    Ok(Json(lobbies.list_public(paging.window()?)))
}

/// A lobby
///
/// Refused with `lobby_taken` once its game, which has the same id, has started.
#[utoipa::path(
    get,
    path = "/lobbies/{id}",
    params(("id" = String, Path)),
    responses((status = OK, description = "The lobby", body = Lobby)),
)]
async fn lobby(State(lobbies): State<Arc<Lobbies>>, Path(id): Path<GameId>) -> Result<Json<Lobby>> {
    lobbies.find(&id).await.map(Json)
}

/// What can be joined and watched
#[utoipa::path(
    get,
    path = "/overview",
    responses((status = OK, description = "What `watch_lobbies` would send", body = Overview)),
)]
async fn overview(
    State(lobbies): State<Arc<Lobbies>>,
    Extension(visitor): Extension<Visitor>,
) -> Result<Json<Overview>> {
    lobbies.overview(visitor.client.player.as_ref()).await.map(Json)
}

/// List my lobbies
#[utoipa::path(
    get,
    path = "/me/lobbies",
    params(Paging),
    security(("token" = [])),
    responses((status = OK, description = "Open lobbies, private ones too", body = Page<Lobby>)),
)]
async fn my_lobbies(
    State(lobbies): State<Arc<Lobbies>>,
    Me(me): Me,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Lobby>>> {
    Ok(Json(lobbies.list_hosted_by(&me.player.id, paging.window()?)))
}

/// The read of what can be joined and watched, and of the houses that it shows.
pub fn read_overview() -> Read {
    Read::get("/overview").then_with("live", houses_of_games)
}

/// The reads of the houses of a list of games.
pub fn houses_of_games(games: &Value) -> Vec<Read> {
    read_their_houses(games.as_array().into_iter().flatten())
}

fn invitation_reads(page: &PageRequest) -> Vec<Read> {
    vec![Read::get(format!("/lobbies/{}", page.id())).then(read_its_house)]
}

/// This only shows the invitation, so that a link preview takes no lobby. The page joins it on the
/// socket, once its reader presses the button.
async fn invitation_page(
    State(lobbies): State<Arc<Lobbies>>,
    visit: Visit,
    Path(id): Path<GameId>,
) -> Response {
    let lobby = match lobbies.find(&id).await {
        Ok(lobby) => lobby,
        Err(error) if error.code == Code::LobbyTaken => {
            return redirect_to_game(&lobbies, &visit, &id).await;
        }
        Err(error) => return visit.error(&error),
    };
    let name = visit.words.player(&lobby.host);
    let title = match &lobby.opponent {
        Some(opponent) => {
            let opponent = visit.words.player(opponent);
            visit.words.say("challenge-between", &json!({"name": name, "opponent": opponent}))
        }
        None => visit.words.say("invitation-title", &json!({"name": name})),
    };
    visit.with_preview(Preview::of_game(&format!("/lobbies/{id}"))).page(title, None)
}

/// Leads from a lobby that has been taken to its game. Somebody who is not playing in it also gets
/// a short-lived cookie, by which the game's page tells them that they have come too late.
async fn redirect_to_game(lobbies: &Lobbies, visit: &Visit, id: &GameId) -> Response {
    let sheet = match lobbies.game_of(id).await {
        Ok(sheet) => sheet,
        Err(error) => return visit.error(&error),
    };
    let redirect = Redirect::to(&format!("{}/games/{id}", visit.site.base));
    if visit.me.as_ref().is_some_and(|me| sheet.role_of(&me.id).is_some()) {
        return redirect.into_response();
    }
    let path = visit.site.cookie_path();
    let cookie = format!("catchme_taken={id}; Max-Age=30; Path={path}; SameSite=Lax");
    ([(header::SET_COOKIE, cookie)], redirect).into_response()
}

async fn qr_code(
    State(lobbies): State<Arc<Lobbies>>,
    visit: Visit,
    Path(id): Path<GameId>,
) -> Result<Response> {
    let lobby = lobbies.find(&id).await?;
    qr_picture(&visit.site.link(&format!("/lobbies/{}", lobby.id)))
}
