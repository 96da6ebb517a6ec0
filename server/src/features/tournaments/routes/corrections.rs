//! The routes by which organisers put results right.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::{Extension, Json};
use catchme_protocol::{Correction, PaperDuel, Replay, Tournament, TournamentId};
use utoipa_axum::routes;

use super::organising::answer_with_tournament;
use crate::base::error::{Code, Result};
use crate::features::tournaments::Tournaments;
use crate::http::{Input, Me, Routes, Visitor};

pub fn routes() -> Routes<Arc<Tournaments>> {
    Routes::new()
        .api(routes!(correct_result))
        .api(routes!(replay_duel))
        .api(routes!(add_paper_duel))
        .api(routes!(take_back_pairing))
}

/// Set a duel's result
#[utoipa::path(
    post,
    path = "/tournaments/{id}/corrections",
    params(("id" = String, Path)),
    security(("token" = [])),
    request_body = Correction,
    responses((status = OK, description = "As it now is", body = Tournament)),
)]
async fn correct_result(
    State(tournaments): State<Arc<Tournaments>>,
    Me(me): Me,
    Path(id): Path<TournamentId>,
    Input(correction): Input<Correction>,
) -> Result<Json<Tournament>> {
    tournaments.corrections.correct(&id, &me.player.id, correction).await?;
    answer_with_tournament(&tournaments, &id, &me.player.id).await
}

/// Play a duel again
#[utoipa::path(
    post,
    path = "/tournaments/{id}/replays",
    params(("id" = String, Path)),
    security(("token" = [])),
    request_body = Replay,
    responses((status = OK, description = "As it now is", body = Tournament)),
)]
async fn replay_duel(
    State(tournaments): State<Arc<Tournaments>>,
    Me(me): Me,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<TournamentId>,
    Input(replay): Input<Replay>,
) -> Result<Json<Tournament>> {
    tournaments.corrections.replay(&id, &me.player.id, &visitor.client, replay).await?;
    answer_with_tournament(&tournaments, &id, &me.player.id).await
}

/// Add a duel that was played on paper
#[utoipa::path(
    post,
    path = "/tournaments/{id}/pairings",
    params(("id" = String, Path)),
    security(("token" = [])),
    request_body = PaperDuel,
    responses((status = OK, description = "As it now is", body = Tournament)),
)]
async fn add_paper_duel(
    State(tournaments): State<Arc<Tournaments>>,
    Me(me): Me,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<TournamentId>,
    Input(duel): Input<PaperDuel>,
) -> Result<Json<Tournament>> {
    tournaments.corrections.add_duel(&id, &me.player.id, &visitor.client, duel).await?;
    answer_with_tournament(&tournaments, &id, &me.player.id).await
}

/// Take a pairing out of a tournament on paper
#[utoipa::path(
    delete,
    path = "/tournaments/{id}/pairings/{number}",
    params(("id" = String, Path), ("number" = u32, Path)),
    security(("token" = [])),
    responses((status = OK, description = "As it now is", body = Tournament)),
)]
async fn take_back_pairing(
    State(tournaments): State<Arc<Tournaments>>,
    Me(me): Me,
    Path((id, number)): Path<(TournamentId, String)>,
) -> Result<Json<Tournament>> {
    let number =
        number.parse().map_err(|_| Code::BadRequest.because("there is no such pairing"))?;
    tournaments.corrections.take_back(&id, &me.player.id, number).await?;
    answer_with_tournament(&tournaments, &id, &me.player.id).await
}
