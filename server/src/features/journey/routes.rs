//! The journey's routes, and the pages for learning the game.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::Response;
use axum::{Extension, Json};
use catchme_protocol::{
    GameId, Journey, JourneyProgress, SolvedSteps, StepAnswer, StepJudgement, StopResult, StopVisit,
};
use serde_json::{Value, json};
use utoipa_axum::routes;

use super::{Journeys, stops};
use crate::base::error::Result;
use crate::base::limits;
use crate::features::houses::read_their_houses;
use crate::http::{
    EngineUser, Input, Me, PageRequest, Read, RouteRules, Routes, Stores, Visit, Visitor, WebPage,
};

const STREET: WebPage = WebPage::new("learn")
    .with_words(&["journey", "stops"])
    .with_styles(&["journey", "street"])
    .with_reads(|_| vec![Read::get("/journey")]);

const STOP: WebPage = WebPage::new("learn")
    .with_words(&["journey", "stops", "solving", "lesson", "course"])
    .with_styles(&["solving", "journey", "stop"])
    .with_reads(|page| vec![Read::get(format!("/journey/stops/{}", page.id())).then(stop_houses)]);

pub fn routes() -> Routes<Arc<Journeys>> {
    let stores_one_answer =
        RouteRules::storing(Stores { bytes: limits::PUZZLE_MOVE_BYTES, per_body_byte: 0 });
    let stores_many_steps = RouteRules::storing(Stores { per_body_byte: 4, ..Stores::ROW });
    Routes::new()
        .api(routes!(journey))
        .api(routes!(journey_stop))
        .api_with(stores_one_answer, routes!(answer_step))
        .api(routes!(journey_progress))
        .api_with(stores_many_steps, routes!(carry_steps_over))
        .api(routes!(stop_result))
        .page("/learn", STREET)
        .page("/learn/next", STOP)
        .page_with("/learn/{id}", STOP, stop_page)
}

/// The read for a page that shows how far its reader has come. A visitor has no progress to read.
pub fn read_progress(page: &PageRequest) -> Option<Read> {
    page.reader().map(|_| Read::get("/me/journey"))
}

/// The journey
///
/// Every stop, with the caller's stars.
#[utoipa::path(
    get,
    path = "/journey",
    responses((status = OK, description = "The stops in order", body = Journey)),
)]
async fn journey(
    State(journeys): State<Arc<Journeys>>,
    Extension(Visitor { client, .. }): Extension<Visitor>,
) -> Result<Json<Journey>> {
    journeys.journey(&client, client.player.as_ref()).await.map(Json)
}

/// A stop, and where I stand with it
///
/// The id `next` means the caller's next stop.
#[utoipa::path(
    get,
    path = "/journey/stops/{id}",
    params(("id" = String, Path)),
    responses((status = OK, description = "The stop with its steps", body = StopVisit)),
)]
async fn journey_stop(
    State(journeys): State<Arc<Journeys>>,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<String>,
) -> Result<Json<StopVisit>> {
    journeys.visit(&visitor.client, &id).await.map(Json)
}

/// Answer a step
///
/// A wrong answer counts once, even if it is sent twice in a row. So it is safe to repeat.
#[utoipa::path(
    post,
    path = "/journey/stops/{id}/answers",
    security(("token" = [])),
    params(("id" = String, Path)),
    request_body = StepAnswer,
    responses((status = OK, description = "What came of it", body = StepJudgement)),
)]
async fn answer_step(
    State(journeys): State<Arc<Journeys>>,
    EngineUser(client): EngineUser,
    Me(me): Me,
    Path(id): Path<String>,
    Input(answer): Input<StepAnswer>,
) -> Result<Json<StepJudgement>> {
    journeys.answer(&client, me.id(), &id, answer).await.map(Json)
}

/// How far I have come on the journey
#[utoipa::path(
    get,
    path = "/me/journey",
    security(("token" = [])),
    responses((status = OK, description = "The stars and the next stop", body = JourneyProgress)),
)]
async fn journey_progress(
    State(journeys): State<Arc<Journeys>>,
    Extension(visitor): Extension<Visitor>,
    Me(me): Me,
) -> Result<Json<JourneyProgress>> {
    Ok(Json(journeys.progress(&visitor.client, Some(&me.player.id)).await?.sums()))
}

/// Carry over the exercises that a device has solved
///
/// A stop that they complete gets one star.
#[utoipa::path(
    post,
    path = "/me/journey",
    security(("token" = [])),
    request_body = SolvedSteps,
    responses((status = OK, description = "The progress with them", body = JourneyProgress)),
)]
async fn carry_steps_over(
    State(journeys): State<Arc<Journeys>>,
    Extension(visitor): Extension<Visitor>,
    Me(me): Me,
    Input(SolvedSteps { solved }): Input<SolvedSteps>,
) -> Result<Json<JourneyProgress>> {
    journeys.carry_over(me.id(), &solved).await?;
    Ok(Json(journeys.progress(&visitor.client, Some(&me.player.id)).await?.sums()))
}

/// What one of my games has earned on the journey
#[utoipa::path(
    get,
    path = "/me/journey/games/{id}",
    security(("token" = [])),
    params(("id" = String, Path)),
    responses((status = OK, description = "Its stop, if it has one, and its stars", body = StopResult)),
)]
async fn stop_result(
    State(journeys): State<Arc<Journeys>>,
    Extension(visitor): Extension<Visitor>,
    Me(me): Me,
    Path(id): Path<GameId>,
) -> Result<Json<StopResult>> {
    journeys.result_of(&visitor.client, &me.player.id, &id).await.map(Json)
}

async fn stop_page(visit: Visit, Path(id): Path<String>) -> Response {
    let title = stops::find(&id).map(|plan| match &plan.game {
        Some(game) => visit.words.say("stop-game", &json!(game)),
        None => visit.say(&format!("stop-name-{id}")),
    });
    match title {
        Ok(title) => visit.page(title, None),
        Err(error) => visit.error(&error),
    }
}

fn stop_houses(visit: &Value) -> Vec<Read> {
    let steps = visit["steps"].as_array().into_iter().flatten();
    read_their_houses(steps.chain([&visit["stop"]]))
}
