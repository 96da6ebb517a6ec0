//! The routes of reports, reviews and analyses.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use catchme_protocol::{Analysis, GameId, HouseId, Line, Report, Review};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::Reviews;
use super::game_reviews::IfUnproved;
use crate::base::error::Result;
use crate::features::houses::MovesParam;
use crate::http::{EngineUser, File, HouseFile, Input, Params, RecordFile, RouteRules, Routes};

pub fn routes() -> Routes<Arc<Reviews>> {
    Routes::new()
        .api_with(RouteRules::slow_read(), routes!(house_report))
        .api(routes!(file_report))
        .api_with(RouteRules::slow_read(), routes!(game_review))
        .api(routes!(record_review))
        .api(routes!(analysis))
        .api(routes!(file_analysis))
}

/// A stored house's report
#[utoipa::path(
    get,
    path = "/houses/{id}/report",
    params(("id" = String, Path)),
    responses((status = OK, description = "How it plays", body = Report)),
)]
async fn house_report(
    State(reviews): State<Arc<Reviews>>,
    EngineUser(client): EngineUser,
    Path(id): Path<HouseId>,
) -> Result<Json<Report>> {
    let house = reviews.houses.find(&id).await?;
    reviews.report(&client, house.plan.clone()).await.map(Json)
}

/// A house file's report
#[utoipa::path(
    post,
    path = "/houses/report",
    request_body(content = String, content_type = "text/plain"),
    responses((status = OK, description = "How it plays", body = Report)),
)]
async fn file_report(
    State(reviews): State<Arc<Reviews>>,
    EngineUser(client): EngineUser,
    File(file): HouseFile,
) -> Result<Json<Report>> {
    let reading = reviews.houses.read(&client, file, None).await?;
    reviews.report(&client, reading.house).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Waiting {
    /// While the review is `proving`, holds the answer back until that ends, or for 20 seconds.
    wait: Option<bool>,
}

impl Waiting {
    fn if_unproved(self) -> IfUnproved {
        if self.wait == Some(true) { IfUnproved::Wait } else { IfUnproved::ProveLater }
    }
}

/// A finished game's review
#[utoipa::path(
    get,
    path = "/games/{id}/review",
    params(("id" = String, Path), Waiting),
    responses((status = OK, description = "The review", body = Review)),
)]
async fn game_review(
    State(reviews): State<Arc<Reviews>>,
    EngineUser(client): EngineUser,
    Path(id): Path<GameId>,
    Params(waiting): Params<Waiting>,
) -> Result<Json<Arc<Review>>> {
    reviews.review_game(&client, &id, waiting.if_unproved()).await.map(Json)
}

/// The review of a finished game's record
#[utoipa::path(
    post,
    path = "/records/review",
    params(Waiting),
    request_body(content = String, content_type = "text/plain"),
    responses((status = OK, description = "The review", body = Review)),
)]
async fn record_review(
    State(reviews): State<Arc<Reviews>>,
    EngineUser(client): EngineUser,
    Params(waiting): Params<Waiting>,
    File(file): RecordFile,
) -> Result<Json<Arc<Review>>> {
    let (record, _) = reviews.houses.read_record(&client, file).await?;
    reviews.review_record(&client, record, waiting.if_unproved()).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Depth {
    /// Searches for up to 15 seconds, instead of one.
    deep: Option<bool>,
}

/// Analyse a position
#[utoipa::path(
    post,
    path = "/analysis",
    params(Depth),
    request_body = Line,
    responses((status = OK, description = "Who wins, and by which walls", body = Analysis)),
)]
async fn analysis(
    State(reviews): State<Arc<Reviews>>,
    EngineUser(client): EngineUser,
    Params(depth): Params<Depth>,
    Input(line): Input<Line>,
) -> Result<Json<Analysis>> {
    let house = reviews.houses.find(&line.house_id).await?;
    reviews
        .analyse(&client, house.plan.clone(), line.moves, depth.deep == Some(true))
        .await
        .map(Json)
}

/// Analyse a position in a house file
#[utoipa::path(
    post,
    path = "/houses/analysis",
    params(MovesParam, Depth),
    request_body(content = String, content_type = "text/plain"),
    responses((status = OK, description = "Who wins, and by which walls", body = Analysis)),
)]
async fn file_analysis(
    State(reviews): State<Arc<Reviews>>,
    EngineUser(client): EngineUser,
    Params(moves): Params<MovesParam>,
    Params(depth): Params<Depth>,
    File(file): HouseFile,
) -> Result<Json<Analysis>> {
    let moves = moves.walls()?;
    let reading = reviews.houses.read(&client, file, None).await?;
    reviews.analyse(&client, reading.house, moves, depth.deep == Some(true)).await.map(Json)
}
