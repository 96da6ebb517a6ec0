//! The engine's routes: reports, reviews and analyses.

use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use catchme_protocol::{Analysis, Line, Report, Review};
use utoipa_axum::routes;

use super::Routes;
use super::games::RecordFile;
use super::houses::{HouseFile, Moves};
use crate::app::App;
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::web::http::{File, Input, Params, Visitor};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(house_report))
        .routes(routes!(file_report))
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
        app.rates.engine.check(&client.network)?;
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

/// A finished game's review
#[utoipa::path(get, path = "/games/{id}/review", params(("id" = String, Path)), responses((status = OK, description = "The review", body = Review)))]
async fn game_review(
    Rationed(app, client): Rationed,
    Path(id): Path<String>,
) -> Result<Json<Arc<Review>>> {
    app.studies.review(&client, &id).await.map(Json)
}

/// The review of a finished game's record
#[utoipa::path(post, path = "/records/review", request_body(content = String, content_type = "text/plain"), responses((status = OK, description = "The review", body = Review)))]
async fn record_review(
    Rationed(app, client): Rationed,
    File(file): RecordFile,
) -> Result<Json<Review>> {
    let (record, _) = app.houses.read_record(&client, file).await?;
    app.studies.review_record(&client, record).await.map(Json)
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
