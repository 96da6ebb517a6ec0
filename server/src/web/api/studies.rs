//! The engine's routes: reports, reviews and analyses.

use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use catchme_protocol::{Analysis, Line, Report, Review};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::Routes;
use super::games::RecordFile;
use super::houses::{HouseFile, Moves};
use crate::app::App;
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::studies::Patience;
use crate::web::http::{File, Input, Params, Visitor};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(house_report))
        .routes(routes!(file_report))
        .routes(routes!(deal))
        .routes(routes!(game_review))
        .routes(routes!(record_review))
        .routes(routes!(analysis))
        .routes(routes!(file_analysis))
}

/// The server and the client, for a request that is within the rate limit on the engine.
pub struct Rationed(pub Arc<App>, pub Client);

impl FromRequestParts<Arc<App>> for Rationed {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        let client = &parts.extensions.get::<Visitor>().ok_or(Code::Internal)?.client;
        app.rates.engine.check(client)?;
        Ok(Rationed(app.clone(), client.clone()))
    }
}

/// A stored house's report
#[utoipa::path(get, path = "/houses/{id}/report", params(("id" = String, Path)), responses((status = OK, description = "How it plays", body = Report)))]
async fn house_report(
    Rationed(app, client): Rationed,
    Path(id): Path<String>,
) -> Result<Json<Report>> {
    app.studies.report(&client, app.store.house(&id).await?.plan.clone()).await.map(Json)
}

/// A house file's report
#[utoipa::path(post, path = "/houses/report", request_body(content = String, content_type = "text/plain"), responses((status = OK, description = "How it plays", body = Report)))]
async fn file_report(
    Rationed(app, client): Rationed,
    File(file): HouseFile,
) -> Result<Json<Report>> {
    app.studies.report(&client, app.houses.read(&client, file, None).await?.house).await.map(Json)
}

/// Deal a head start, for a game on one device
#[utoipa::path(post, path = "/houses/{id}/deal", params(("id" = String, Path)), responses((status = OK, description = "The opening", body = Line)))]
async fn deal(Rationed(app, client): Rationed, Path(id): Path<String>) -> Result<Json<Line>> {
    let house = app.store.house(&id).await?;
    app.stock.deals.prepare(&house, &client).await?;
    Ok(Json(Line { house_id: house.id.clone(), moves: app.stock.deals.draw(&house).await? }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Waiting {
    /// While the review is `proving`, holds the answer back until that ends, or for 20 seconds.
    wait: Option<bool>,
}

impl Waiting {
    fn patience(self) -> Patience {
        if self.wait == Some(true) { Patience::Waits } else { Patience::Later }
    }
}

/// A finished game's review
#[utoipa::path(get, path = "/games/{id}/review", params(("id" = String, Path), Waiting), responses((status = OK, description = "The review", body = Review)))]
async fn game_review(
    Rationed(app, client): Rationed,
    Path(id): Path<String>,
    Params(waiting): Params<Waiting>,
) -> Result<Json<Arc<Review>>> {
    app.studies.review(&client, &id, waiting.patience()).await.map(Json)
}

/// The review of a finished game's record
#[utoipa::path(post, path = "/records/review", params(Waiting), request_body(content = String, content_type = "text/plain"), responses((status = OK, description = "The review", body = Review)))]
async fn record_review(
    Rationed(app, client): Rationed,
    Params(waiting): Params<Waiting>,
    File(file): RecordFile,
) -> Result<Json<Arc<Review>>> {
    let (record, _) = app.houses.read_record(&client, file).await?;
    app.studies.review_record(&client, record, waiting.patience()).await.map(Json)
}

/// Analyse a position
#[utoipa::path(post, path = "/analysis", request_body = Line, responses((status = OK, description = "Who wins, and by which walls", body = Analysis)))]
async fn analysis(
    Rationed(app, client): Rationed,
    Input(line): Input<Line>,
) -> Result<Json<Analysis>> {
    let house = app.store.house(&line.house_id).await?;
    app.studies.analysis(&client, house.plan.clone(), &line.moves).await.map(Json)
}

/// Analyse a position in a house file
#[utoipa::path(post, path = "/houses/analysis", params(Moves), request_body(content = String, content_type = "text/plain"), responses((status = OK, description = "Who wins, and by which walls", body = Analysis)))]
async fn file_analysis(
    Rationed(app, client): Rationed,
    Params(moves): Params<Moves>,
    File(file): HouseFile,
) -> Result<Json<Analysis>> {
    let (moves, house) = (moves.walls()?, app.houses.read(&client, file, None).await?.house);
    app.studies.analysis(&client, house, &moves).await.map(Json)
}
