//! Tournaments: finding one, looking at it, and taking part.

use axum::extract::{Path, State};
use axum::{Extension, Json};
use catchme_protocol::{
    Entrant, EntrantChange, Entry, JoinCode, Page, Pairing, Questions, Tournament,
    TournamentAddress, TournamentSummary,
};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::studies::Rationed;
use super::{Paging, Routes, given};
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::storage::TournamentFilter;
use crate::tournaments::Rows;
use crate::web::http::{Input, Me, Params, Shared, Site, Visitor};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_tournaments))
        .routes(routes!(tournament))
        .routes(routes!(list_pairings))
        .routes(routes!(enter_tournament))
        .routes(routes!(entrant, change_entrant, leave_tournament))
        .routes(routes!(follow_code))
        .routes(routes!(tournament_address))
        .routes(routes!(tournament_questions))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// `current` or `finished`.
    status: Option<String>,
    /// A player's id. The caller also sees their own private ones, and those that they run.
    player: Option<String>,
}

/// List tournaments
#[utoipa::path(get, path = "/tournaments", params(Search, Paging), responses((status = OK, description = "Without their tables", body = Page<TournamentSummary>)))]
async fn list_tournaments(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Params(search): Params<Search>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<TournamentSummary>>> {
    let finished = match given(search.status).as_deref() {
        None => None,
        Some("current") => Some(false),
        Some("finished") => Some(true),
        Some(_) => return Err(Code::BadRequest.because("`status` must be `current` or `finished`")),
    };
    let player = given(search.player);
    let is_own = player.is_some() && player.as_deref() == visitor.player_id();
    let filter = TournamentFilter { finished, player, is_own };
    app.store.tournaments(filter, paging.window()?).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct TablePage {
    /// How many rows of the table to skip.
    offset: Option<u32>,
    /// From 1 to 100 rows; 100 if left out.
    limit: Option<u32>,
}

/// A tournament
#[utoipa::path(get, path = "/tournaments/{id}", params(("id" = String, Path), TablePage), responses((status = OK, description = "With a page of its table", body = Tournament)))]
async fn tournament(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<String>,
    Params(page): Params<TablePage>,
) -> Result<Json<Tournament>> {
    let rows = Rows::new(page.offset.unwrap_or(0), page.limit, limits::LARGEST_PAGE);
    app.tournaments.look(&id, visitor.player_id(), rows).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct PairingSearch {
    /// A player's id.
    player: Option<String>,
    /// From 1.
    round: Option<u32>,
}

/// A tournament's pairings
#[utoipa::path(get, path = "/tournaments/{id}/pairings", params(("id" = String, Path), PairingSearch, Paging), responses((status = OK, description = "Oldest first", body = Page<Pairing>)))]
async fn list_pairings(
    State(app): Shared,
    Path(id): Path<String>,
    Params(search): Params<PairingSearch>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Pairing>>> {
    let (player, limit) = (given(search.player), paging.limit());
    let after = given(paging.after).map_or(Ok(0), |cursor| cursor.parse());
    let after = after.map_err(|_| Code::BadRequest.because("`after` is not a cursor"))?;
    let filter = (player.as_deref(), search.round);
    let mut items = app.tournaments.pairings(&id, filter, after, limit + 1).await?;
    let next = items.get(limit).map(|_| items[limit - 1].number.to_string());
    items.truncate(limit);
    Ok(Json(Page { items, next }))
}

/// Enter a tournament
#[utoipa::path(post, path = "/tournaments/{id}/players", params(("id" = String, Path)), security(("token" = [])), request_body = Entry, responses((status = OK, description = "Where the caller now stands", body = Entrant)))]
async fn enter_tournament(
    State(app): Shared,
    Me(me): Me,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<String>,
    Input(entry): Input<Entry>,
) -> Result<Json<Entrant>> {
    app.tournaments.enter(&id, &visitor.client, me.player, entry.name.as_deref()).await.map(Json)
}

/// Where a player stands in a tournament
#[utoipa::path(get, path = "/tournaments/{id}/players/{player}", params(("id" = String, Path), ("player" = String, Path)), responses((status = OK, description = "Their row and latest pairing", body = Entrant)))]
async fn entrant(
    State(app): Shared,
    Path((id, player)): Path<(String, String)>,
) -> Result<Json<Entrant>> {
    app.tournaments.entrant(&id, &player).await.map(Json)
}

/// Pause, resume or rename a tournament's player
#[utoipa::path(patch, path = "/tournaments/{id}/players/{player}", params(("id" = String, Path), ("player" = String, Path)), security(("token" = [])), request_body = EntrantChange, responses((status = OK, description = "Where they now stand", body = Entrant)))]
async fn change_entrant(
    State(app): Shared,
    Me(me): Me,
    Path((id, player)): Path<(String, String)>,
    Input(change): Input<EntrantChange>,
) -> Result<Json<Entrant>> {
    app.tournaments.change_entrant(&id, &me.player.id, &player, change).await.map(Json)
}

/// Withdraw from a tournament, or remove a player
#[utoipa::path(delete, path = "/tournaments/{id}/players/{player}", params(("id" = String, Path), ("player" = String, Path)), security(("token" = [])), responses((status = OK, description = "Where they now stand", body = Entrant)))]
async fn leave_tournament(
    State(app): Shared,
    Me(me): Me,
    Path((id, player)): Path<(String, String)>,
) -> Result<Json<Entrant>> {
    app.tournaments.leave(&id, &me.player.id, &player).await.map(Json)
}

/// Find a tournament by its code, or redeem a pass
#[utoipa::path(post, path = "/codes", request_body = JoinCode, responses((status = OK, description = "The tournament, without its table", body = TournamentSummary)))]
async fn follow_code(
    State(app): Shared,
    Extension(Visitor { client, identity, .. }): Extension<Visitor>,
    Input(typed): Input<JoinCode>,
) -> Result<Json<TournamentSummary>> {
    let bearer = identity.map(|identity| identity.player);
    app.tournaments.follow_code(&client, bearer, &typed.code).await.map(Json)
}

/// Where others can open a tournament
#[utoipa::path(get, path = "/tournaments/{id}/address", params(("id" = String, Path)), responses((status = OK, description = "Its links", body = TournamentAddress)))]
async fn tournament_address(
    State(app): Shared,
    Extension(site): Extension<Site>,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<String>,
) -> Result<Json<TournamentAddress>> {
    app.tournaments.note_showing(&id, &visitor.client).await?;
    let (shared, mut address) = (site.for_others(&app), TournamentAddress::default());
    address.local_only = shared.is_none();
    let site = shared.unwrap_or(site);
    (address.join, address.link) = (site.link("/join"), site.link(&format!("/tournaments/{id}")));
    Ok(Json(address))
}

/// A finished tournament's most instructive mistakes
#[utoipa::path(get, path = "/tournaments/{id}/questions", params(("id" = String, Path)), responses((status = OK, description = "The best so far", body = Questions)))]
async fn tournament_questions(
    Rationed(app, client): Rationed,
    Path(id): Path<String>,
) -> Result<Json<Questions>> {
    app.tournaments.questions(&id, &client).await.map(Json)
}
