//! The routes for finding a tournament, looking at it, and taking part in it.

mod corrections;
mod downloads;
mod organising;
mod pages;

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::{Extension, Json};
use catchme_protocol::{
    ClassId, Entrant, EntrantChange, Entry, JoinCode, Page, Pairing, PlayerId, Questions,
    Tournament, TournamentAddress, TournamentId, TournamentSummary,
};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::reading::{PairingFilter, TournamentFilter};
use super::{TableRows, Tournaments};
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::http::{
    EngineUser, Input, Me, Paging, Params, RouteRules, Routes, Site, Visitor, given,
};

pub fn routes() -> Routes<Arc<Tournaments>> {
    Routes::new()
        .api(routes!(list_tournaments))
        .api(routes!(tournament))
        .api(routes!(list_pairings))
        .api(routes!(enter_tournament))
        .api(routes!(entrant, change_entrant, leave_tournament))
        .api(routes!(follow_code))
        .api(routes!(tournament_address))
        .api_with(RouteRules::slow_read(), routes!(tournament_questions))
        .merge(corrections::routes())
        .merge(downloads::routes())
        .merge(organising::routes())
        .merge(pages::routes())
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// `current` or `finished`.
    status: Option<String>,
    /// A player's id. The caller also sees their own private ones, and those that they run.
    player: Option<String>,
    /// A class's id, for that class's members. It cannot be combined with `player`.
    class: Option<String>,
}

/// List tournaments
#[utoipa::path(
    get,
    path = "/tournaments",
    params(Search, Paging),
    responses((status = OK, description = "Without their tables", body = Page<TournamentSummary>)),
)]
async fn list_tournaments(
    State(tournaments): State<Arc<Tournaments>>,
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
    let player = given(search.player).map(PlayerId::from);
    if let Some(class) = given(search.class).map(ClassId::from) {
        if player.is_some() {
            return Err(Code::BadRequest.because("give either `class` or `player`"));
        }
        tournaments.reading.check_in_class(&class, visitor.client.player.as_ref()).await?;
        return tournaments.list_of_class(&class, finished, paging.window()?).await.map(Json);
    }
    let is_own = player.is_some() && player == visitor.client.player;
    let filter = TournamentFilter { finished, player, is_own };
    tournaments.reading.list(filter, paging.window()?).await.map(Json)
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
#[utoipa::path(
    get,
    path = "/tournaments/{id}",
    params(("id" = String, Path), TablePage),
    responses((status = OK, description = "With a page of its table", body = Tournament)),
)]
async fn tournament(
    State(tournaments): State<Arc<Tournaments>>,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<TournamentId>,
    Params(page): Params<TablePage>,
) -> Result<Json<Tournament>> {
    let rows = TableRows::new(page.offset.unwrap_or(0), page.limit, limits::LARGEST_PAGE);
    tournaments.reading.tournament(&id, visitor.client.player.as_ref(), rows).await.map(Json)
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
#[utoipa::path(
    get,
    path = "/tournaments/{id}/pairings",
    params(("id" = String, Path), PairingSearch, Paging),
    responses((status = OK, description = "Oldest first", body = Page<Pairing>)),
)]
async fn list_pairings(
    State(tournaments): State<Arc<Tournaments>>,
    Path(id): Path<TournamentId>,
    Params(search): Params<PairingSearch>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Pairing>>> {
    let limit = paging.limit();
    let after = match given(paging.after) {
        Some(cursor) => {
            cursor.parse().map_err(|_| Code::BadRequest.because("`after` is not a cursor"))?
        }
        None => 0,
    };
    let player = given(search.player).map(PlayerId::from);
    let filter = PairingFilter { player, round: search.round, after };
    tournaments.reading.pairings(&id, filter, limit).await.map(Json)
}

/// Enter a tournament
#[utoipa::path(
    post,
    path = "/tournaments/{id}/players",
    params(("id" = String, Path)),
    security(("token" = [])),
    request_body = Entry,
    responses((status = OK, description = "Where the caller now stands", body = Entrant)),
)]
async fn enter_tournament(
    State(tournaments): State<Arc<Tournaments>>,
    Me(me): Me,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<TournamentId>,
    Input(entry): Input<Entry>,
) -> Result<Json<Entrant>> {
    tournaments
        .entries
        .enter(&id, &visitor.client, me.player, entry.name.as_deref())
        .await
        .map(Json)
}

/// Where a player stands in a tournament
#[utoipa::path(
    get,
    path = "/tournaments/{id}/players/{player}",
    params(("id" = String, Path), ("player" = String, Path)),
    responses((status = OK, description = "Their row and latest pairing", body = Entrant)),
)]
async fn entrant(
    State(tournaments): State<Arc<Tournaments>>,
    Path((id, player)): Path<(TournamentId, PlayerId)>,
) -> Result<Json<Entrant>> {
    tournaments.reading.entrant(&id, &player).await.map(Json)
}

/// Pause, resume or rename a tournament's player
#[utoipa::path(
    patch,
    path = "/tournaments/{id}/players/{player}",
    params(("id" = String, Path), ("player" = String, Path)),
    security(("token" = [])),
    request_body = EntrantChange,
    responses((status = OK, description = "Where they now stand", body = Entrant)),
)]
async fn change_entrant(
    State(tournaments): State<Arc<Tournaments>>,
    Me(me): Me,
    Path((id, player)): Path<(TournamentId, PlayerId)>,
    Input(change): Input<EntrantChange>,
) -> Result<Json<Entrant>> {
    tournaments.entries.change(&id, &me.player.id, &player, change).await.map(Json)
}

/// Withdraw from a tournament, or remove a player
#[utoipa::path(
    delete,
    path = "/tournaments/{id}/players/{player}",
    params(("id" = String, Path), ("player" = String, Path)),
    security(("token" = [])),
    responses((status = OK, description = "Where they now stand", body = Entrant)),
)]
async fn leave_tournament(
    State(tournaments): State<Arc<Tournaments>>,
    Me(me): Me,
    Path((id, player)): Path<(TournamentId, PlayerId)>,
) -> Result<Json<Entrant>> {
    tournaments.entries.leave(&id, &me.player.id, &player).await.map(Json)
}

/// Find a tournament by its code, or redeem a pass
#[utoipa::path(
    post,
    path = "/codes",
    request_body = JoinCode,
    responses((
        status = OK,
        description = "The tournament, without its table",
        body = TournamentSummary,
    )),
)]
async fn follow_code(
    State(tournaments): State<Arc<Tournaments>>,
    Extension(Visitor { client, identity, .. }): Extension<Visitor>,
    Input(typed): Input<JoinCode>,
) -> Result<Json<TournamentSummary>> {
    let bearer = identity.map(|identity| identity.player);
    tournaments.codes.follow(&client, bearer, &typed.code).await.map(Json)
}

/// Where others can open a tournament
#[utoipa::path(
    get,
    path = "/tournaments/{id}/address",
    params(("id" = String, Path)),
    responses((status = OK, description = "Its links", body = TournamentAddress)),
)]
async fn tournament_address(
    State(tournaments): State<Arc<Tournaments>>,
    Extension(site): Extension<Site>,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<TournamentId>,
) -> Result<Json<TournamentAddress>> {
    tournaments.codes.note_showing(&id, &visitor.client).await?;
    let shared = site.for_others();
    let local_only = shared.is_none();
    let site = shared.unwrap_or(site);
    Ok(Json(TournamentAddress {
        join: site.link("/join"),
        link: site.link(&format!("/tournaments/{id}")),
        local_only,
    }))
}

/// A finished tournament's most instructive mistakes
#[utoipa::path(
    get,
    path = "/tournaments/{id}/questions",
    params(("id" = String, Path)),
    responses((status = OK, description = "The best so far", body = Questions)),
)]
async fn tournament_questions(
    State(tournaments): State<Arc<Tournaments>>,
    EngineUser(client): EngineUser,
    Path(id): Path<TournamentId>,
) -> Result<Json<Questions>> {
    tournaments.questions.find(&id, &client).await.map(Json)
}
