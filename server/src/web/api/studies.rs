//! The engine's routes: reports, reviews, analyses and puzzles.

use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequestParts, Path, State};
use axum::http::request::Parts;
use catchme_protocol::{
    Analysis, Attempt, AttemptResult, Grade, Line, Page, Puzzle, Report, Review, Role,
};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::games::RecordFile;
use super::houses::{HouseFile, Moves};
use super::{Paging, Routes};
use crate::app::App;
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::web::http::{File, Input, Params, Shared, Visitor};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(house_report))
        .routes(routes!(file_report))
        .routes(routes!(game_review))
        .routes(routes!(record_review))
        .routes(routes!(analysis))
        .routes(routes!(file_analysis))
        .routes(routes!(list_puzzles))
        .routes(routes!(puzzle))
        .routes(routes!(attempt_puzzle))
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

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    #[param(inline)]
    grade: Option<Grade>,
    /// Who is to move and win.
    role: Option<Role>,
}

/// List puzzles
#[utoipa::path(get, path = "/puzzles", params(Search, Paging), responses((status = OK, description = "Puzzles", body = Page<Puzzle>)))]
async fn list_puzzles(
    State(app): Shared,
    Params(search): Params<Search>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Puzzle>>> {
    let window = paging.window()?;
    let fits = |puzzle: &Puzzle| {
        search.grade.is_none_or(|grade| grade == puzzle.grade)
            && search.role.is_none_or(|role| role == puzzle.role)
    };
    let all = app.studies.puzzles().await?.iter().enumerate().rev();
    let found = all.filter(|&(seq, puzzle)| (seq as i64) < window.before && fits(puzzle)).collect();
    let Page { items, next } = window.page(found, |&(seq, _)| seq as i64);
    Ok(Json(Page { items: items.into_iter().map(|(_, puzzle)| puzzle.clone()).collect(), next }))
}

/// A puzzle
#[utoipa::path(get, path = "/puzzles/{id}", params(("id" = String, Path)), responses((status = OK, description = "The puzzle", body = Puzzle)))]
async fn puzzle(State(app): Shared, Path(id): Path<String>) -> Result<Json<Puzzle>> {
    app.studies.puzzle(&id).await.cloned().map(Json)
}

/// Try a move in a puzzle
#[utoipa::path(post, path = "/puzzles/{id}/attempts", params(("id" = String, Path)), request_body = Attempt, responses((status = OK, description = "Whether it keeps the win, and the defence", body = AttemptResult)))]
async fn attempt_puzzle(
    Rationed(app, client): Rationed,
    Path(id): Path<String>,
    Input(attempt): Input<Attempt>,
) -> Result<Json<AttemptResult>> {
    app.studies.attempt(&client, &id, &attempt.moves).await.map(Json)
}
