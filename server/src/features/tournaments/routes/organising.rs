//! The routes for a tournament's organisers.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::{Extension, Json};
use catchme_protocol::{
    GroupEntry, NextRound, Pass, PassRequest, PlayerId, Ruling, Tournament, TournamentChange,
    TournamentId, TournamentTerms,
};
use utoipa_axum::routes;

use crate::base::error::Result;
use crate::features::tournaments::{TableRows, Tournaments};
use crate::http::{Input, Me, Routes, Visitor};

pub fn routes() -> Routes<Arc<Tournaments>> {
    Routes::new()
        .api(routes!(create_tournament))
        .api(routes!(change_tournament))
        .api(routes!(start_round))
        .api(routes!(give_ruling))
        .api(routes!(end_tournament))
        .api(routes!(issue_pass))
        .api(routes!(enter_group))
}

/// The tournament as it now is, as its organiser sees it.
pub(super) async fn answer_with_tournament(
    tournaments: &Tournaments,
    id: &TournamentId,
    organiser: &PlayerId,
) -> Result<Json<Tournament>> {
    tournaments.reading.tournament(id, Some(organiser), TableRows::FIRST_PAGE).await.map(Json)
}

/// Organise a tournament
#[utoipa::path(
    post,
    path = "/tournaments",
    security(("token" = [])),
    request_body = TournamentTerms,
    responses((status = OK, description = "The tournament", body = Tournament)),
)]
async fn create_tournament(
    State(tournaments): State<Arc<Tournaments>>,
    Me(me): Me,
    Extension(visitor): Extension<Visitor>,
    Input(terms): Input<TournamentTerms>,
) -> Result<Json<Tournament>> {
    let id = tournaments.creation.create(&visitor.client, me.player.clone(), terms).await?;
    answer_with_tournament(&tournaments, &id, &me.player.id).await
}

/// Lock a tournament's entry, switch its chat, pause its clocks, or set its rounds
#[utoipa::path(
    patch,
    path = "/tournaments/{id}",
    params(("id" = String, Path)),
    security(("token" = [])),
    request_body = TournamentChange,
    responses((status = OK, description = "As it now is", body = Tournament)),
)]
async fn change_tournament(
    State(tournaments): State<Arc<Tournaments>>,
    Me(me): Me,
    Path(id): Path<TournamentId>,
    Input(change): Input<TournamentChange>,
) -> Result<Json<Tournament>> {
    tournaments.organising.change(&id, &me.player.id, change).await?;
    answer_with_tournament(&tournaments, &id, &me.player.id).await
}

/// Start a tournament's next round
#[utoipa::path(
    post,
    path = "/tournaments/{id}/rounds",
    params(("id" = String, Path)),
    security(("token" = [])),
    request_body = NextRound,
    responses((status = OK, description = "As it now is", body = Tournament)),
)]
async fn start_round(
    State(tournaments): State<Arc<Tournaments>>,
    Me(me): Me,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<TournamentId>,
    Input(next): Input<NextRound>,
) -> Result<Json<Tournament>> {
    tournaments.rounds.begin_for_organiser(&id, &me.player.id, &visitor.client, next.round).await?;
    answer_with_tournament(&tournaments, &id, &me.player.id).await
}

/// End a tournament's game
#[utoipa::path(
    post,
    path = "/tournaments/{id}/rulings",
    params(("id" = String, Path)),
    security(("token" = [])),
    request_body = Ruling,
    responses((status = OK, description = "As it now is", body = Tournament)),
)]
async fn give_ruling(
    State(tournaments): State<Arc<Tournaments>>,
    Me(me): Me,
    Path(id): Path<TournamentId>,
    Input(ruling): Input<Ruling>,
) -> Result<Json<Tournament>> {
    tournaments.organising.give_ruling(&id, &me.player.id, ruling).await?;
    answer_with_tournament(&tournaments, &id, &me.player.id).await
}

/// End a tournament now
#[utoipa::path(
    post,
    path = "/tournaments/{id}/end",
    params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = OK, description = "As it now is", body = Tournament)),
)]
async fn end_tournament(
    State(tournaments): State<Arc<Tournaments>>,
    Me(me): Me,
    Path(id): Path<TournamentId>,
) -> Result<Json<Tournament>> {
    tournaments.organising.end(&id, &me.player.id).await?;
    answer_with_tournament(&tournaments, &id, &me.player.id).await
}

/// Get a pass for another device
#[utoipa::path(
    post,
    path = "/tournaments/{id}/passes",
    params(("id" = String, Path)),
    security(("token" = [])),
    request_body = PassRequest,
    responses((status = OK, description = "It works once", body = Pass)),
)]
async fn issue_pass(
    State(tournaments): State<Arc<Tournaments>>,
    Me(me): Me,
    Path(id): Path<TournamentId>,
    Input(request): Input<PassRequest>,
) -> Result<Json<Pass>> {
    tournaments.codes.issue_pass(&id, &me.player.id, request.player_id.as_ref()).await.map(Json)
}

/// Enter pupils in their class's tournament
#[utoipa::path(
    post,
    path = "/tournaments/{id}/entrants",
    params(("id" = String, Path)),
    security(("token" = [])),
    request_body = GroupEntry,
    responses((status = OK, description = "As it now is", body = Tournament)),
)]
async fn enter_group(
    State(tournaments): State<Arc<Tournaments>>,
    Me(me): Me,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<TournamentId>,
    Input(group): Input<GroupEntry>,
) -> Result<Json<Tournament>> {
    tournaments.entries.enter_group(&id, &me.player.id, &visitor.client, &group.player_ids).await?;
    answer_with_tournament(&tournaments, &id, &me.player.id).await
}
