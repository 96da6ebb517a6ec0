//! The routes and pages of a player's own insights and missed wins. `classes` has those for teachers.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::Response;
use axum::{Extension, Json};
use catchme_protocol::{Attempt, Insights, MissedWin, MissedWinJudgement, NextMissedWin, PuzzleId};
use serde::Deserialize;
use serde_json::Value;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::PlayerInsights;
use crate::base::error::Result;
use crate::base::limits;
use crate::features::houses::read_its_house;
use crate::features::puzzles;
use crate::http::{
    EngineUser, Input, Me, PageRequest, Params, Read, RouteRules, Routes, Stores, Visit, Visitor,
    WebPage,
};

pub fn routes() -> Routes<Arc<PlayerInsights>> {
    let stores_one_try =
        RouteRules::storing(Stores { bytes: limits::PUZZLE_MOVE_BYTES, per_body_byte: 0 });
    let figures = WebPage::new("insights").with_words(&["insights"]).with_styles(&["insights"]);
    let solving = puzzles::PAGE
        .with_words(&["solving", "puzzles", "today", "insights"])
        .with_reads(solving_reads);
    Routes::new()
        .api(routes!(own_insights))
        .api(routes!(next_missed_win))
        .api(routes!(missed_win))
        .api_with(stores_one_try, routes!(move_in_missed_win))
        .api_with(stores_one_try, routes!(reveal_missed_win))
        .page("/learn/mistakes", figures.with_reads(figures_reads))
        .page_with("/puzzles/mine", solving, solving_page)
        .page_with("/puzzles/mine/{id}", solving, solving_page)
}

/// What I keep getting wrong
///
/// It covers the latest 200 finished games. Those that have not been counted are reviewed in the
/// background, so watch this path or ask again.
#[utoipa::path(
    get,
    path = "/me/insights",
    security(("token" = [])),
    responses((status = OK, description = "The figures so far", body = Insights)),
)]
async fn own_insights(
    State(insights): State<Arc<PlayerInsights>>,
    Extension(visitor): Extension<Visitor>,
    Me(me): Me,
) -> Result<Json<Insights>> {
    insights.read(&visitor.client, &me.id(), None).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Leaving {
    /// A missed win to offer only if no other is open.
    #[param(value_type = Option<String>)]
    leaving: Option<PuzzleId>,
}

/// A missed win of mine to solve next
#[utoipa::path(
    get,
    path = "/me/missed-wins/next",
    params(Leaving),
    security(("token" = [])),
    responses((status = OK, description = "An open one, if there is any", body = NextMissedWin)),
)]
async fn next_missed_win(
    State(insights): State<Arc<PlayerInsights>>,
    Extension(visitor): Extension<Visitor>,
    Me(me): Me,
    Params(Leaving { leaving }): Params<Leaving>,
) -> Result<Json<NextMissedWin>> {
    let missed_win = insights.next_missed_win(&visitor.client, &me.id(), leaving.as_ref()).await?;
    Ok(Json(NextMissedWin { missed_win }))
}

/// A missed win of mine
#[utoipa::path(
    get,
    path = "/me/missed-wins/{id}",
    params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = OK, description = "The puzzle, and where I stand with it", body = MissedWin)),
)]
async fn missed_win(
    State(insights): State<Arc<PlayerInsights>>,
    Me(me): Me,
    Path(id): Path<PuzzleId>,
) -> Result<Json<MissedWin>> {
    insights.missed_win(&me.id(), &id).await.map(Json)
}

/// Make a move in a missed win
///
/// A wrong move or a win ends an open try. Later ones are practice, so it is safe to repeat.
#[utoipa::path(
    post,
    path = "/me/missed-wins/{id}/moves",
    params(("id" = String, Path)),
    security(("token" = [])),
    request_body = Attempt,
    responses((status = OK, description = "The reply or the refutation", body = MissedWinJudgement)),
)]
async fn move_in_missed_win(
    State(insights): State<Arc<PlayerInsights>>,
    EngineUser(client): EngineUser,
    Me(me): Me,
    Path(id): Path<PuzzleId>,
    Input(attempt): Input<Attempt>,
) -> Result<Json<MissedWinJudgement>> {
    insights.play(&client, &me.id(), &id, &attempt.moves).await.map(Json)
}

/// See a missed win's solution
///
/// An open try counts as failed.
#[utoipa::path(
    post,
    path = "/me/missed-wins/{id}/solution",
    params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = OK, description = "Best play from its start", body = MissedWinJudgement)),
)]
async fn reveal_missed_win(
    State(insights): State<Arc<PlayerInsights>>,
    EngineUser(client): EngineUser,
    Me(me): Me,
    Path(id): Path<PuzzleId>,
) -> Result<Json<MissedWinJudgement>> {
    insights.reveal(&client, &me.id(), &id).await.map(Json)
}

async fn solving_page(visit: Visit) -> Response {
    visit.page(visit.say("missed-wins"), None)
}

/// What `js/insights/summary.js` needs. Its page also needs the words `insights`.
pub fn read_own_insights() -> Read {
    Read::get("/me/insights")
}

fn figures_reads(page: &PageRequest) -> Vec<Read> {
    page.reader().map(|_| read_own_insights()).into_iter().collect()
}

fn solving_reads(page: &PageRequest) -> Vec<Read> {
    if page.reader().is_none() {
        return Vec::new();
    }
    vec![match page.segment(2) {
        "" => Read::get("/me/missed-wins/next").then_with("missed_win", read_house_or_insights),
        id => Read::get(format!("/me/missed-wins/{id}")).then_with("puzzle", read_its_house),
    }]
}

/// With nothing to solve, the page says why.
fn read_house_or_insights(missed_win: &Value) -> Vec<Read> {
    if missed_win.is_null() {
        vec![read_own_insights()]
    } else {
        read_its_house(&missed_win["puzzle"])
    }
}
