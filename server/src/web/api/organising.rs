//! What a tournament's organiser does.

use axum::extract::{Path, State};
use axum::{Extension, Json};
use catchme_protocol::{
    NextRound, Pass, PassRequest, Ruling, Tournament, TournamentChange, TournamentTerms,
};
use utoipa_axum::routes;

use super::Routes;
use crate::app::App;
use crate::base::error::Result;
use crate::base::limits;
use crate::tournaments::Rows;
use crate::web::http::{Input, Me, Shared, Visitor};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_tournament))
        .routes(routes!(change_tournament))
        .routes(routes!(start_round))
        .routes(routes!(give_ruling))
        .routes(routes!(end_tournament))
        .routes(routes!(issue_pass))
}

async fn as_it_now_is(app: &App, id: &str, organiser: &str) -> Result<Json<Tournament>> {
    let rows = Rows::new(0, None, limits::LARGEST_PAGE);
    app.tournaments.look(id, Some(organiser), rows).await.map(Json)
}

/// Organise a tournament
#[utoipa::path(post, path = "/tournaments", security(("token" = [])), request_body = TournamentTerms, responses((status = OK, description = "The tournament", body = Tournament)))]
async fn create_tournament(
    State(app): Shared,
    Me(me): Me,
    Extension(visitor): Extension<Visitor>,
    Input(terms): Input<TournamentTerms>,
) -> Result<Json<Tournament>> {
    let id = app.tournaments.create(&visitor.client, me.player.clone(), terms).await?;
    as_it_now_is(&app, &id, &me.player.id).await
}

/// Lock a tournament's entry, or switch its chat
#[utoipa::path(patch, path = "/tournaments/{id}", params(("id" = String, Path)), security(("token" = [])), request_body = TournamentChange, responses((status = OK, description = "As it now is", body = Tournament)))]
async fn change_tournament(
    State(app): Shared,
    Me(me): Me,
    Path(id): Path<String>,
    Input(change): Input<TournamentChange>,
) -> Result<Json<Tournament>> {
    app.tournaments.change(&id, &me.player.id, change).await?;
    as_it_now_is(&app, &id, &me.player.id).await
}

/// Start a tournament's next round
#[utoipa::path(post, path = "/tournaments/{id}/rounds", params(("id" = String, Path)), security(("token" = [])), request_body = NextRound, responses((status = OK, description = "As it now is", body = Tournament)))]
async fn start_round(
    State(app): Shared,
    Me(me): Me,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<String>,
    Input(next): Input<NextRound>,
) -> Result<Json<Tournament>> {
    app.tournaments.start_round(&id, &visitor.client, next.round).await?;
    as_it_now_is(&app, &id, &me.player.id).await
}

/// End a tournament's game
#[utoipa::path(post, path = "/tournaments/{id}/rulings", params(("id" = String, Path)), security(("token" = [])), request_body = Ruling, responses((status = OK, description = "As it now is", body = Tournament)))]
async fn give_ruling(
    State(app): Shared,
    Me(me): Me,
    Path(id): Path<String>,
    Input(ruling): Input<Ruling>,
) -> Result<Json<Tournament>> {
    app.tournaments.rule(&id, &me.player.id, ruling).await?;
    as_it_now_is(&app, &id, &me.player.id).await
}

/// End a tournament now
#[utoipa::path(post, path = "/tournaments/{id}/end", params(("id" = String, Path)), security(("token" = [])), responses((status = OK, description = "As it now is", body = Tournament)))]
async fn end_tournament(
    State(app): Shared,
    Me(me): Me,
    Path(id): Path<String>,
) -> Result<Json<Tournament>> {
    app.tournaments.end(&id, &me.player.id).await?;
    as_it_now_is(&app, &id, &me.player.id).await
}

/// Get a pass for another device
#[utoipa::path(post, path = "/tournaments/{id}/passes", params(("id" = String, Path)), security(("token" = [])), request_body = PassRequest, responses((status = OK, description = "It works once", body = Pass)))]
async fn issue_pass(
    State(app): Shared,
    Me(me): Me,
    Path(id): Path<String>,
    Input(request): Input<PassRequest>,
) -> Result<Json<Pass>> {
    app.tournaments.issue_pass(&id, &me.player.id, request.player_id.as_deref()).await.map(Json)
}
