//! Puzzles' routes.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::Response;
use axum::{Extension, Json};
use catchme_protocol::{
    Attempt, AttemptResult, Grade, Page, Puzzle, PuzzleCard, PuzzleId, PuzzleJudgement,
    PuzzleProgress, Role, SolvedPuzzles, Theme,
};
use serde::Deserialize;
use serde_json::json;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::Puzzles;
use super::choice::PuzzleFilter;
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::features::houses::read_its_house;
use crate::http::{
    EngineUser, Input, Me, PageRequest, Paging, Params, Read, RouteRules, Routes, Section, Stores,
    Visit, Visitor, WebPage,
};

const PAGE: WebPage = WebPage::new("puzzles")
    .in_section(Section::Puzzles)
    .with_words(&["solving", "puzzles", "homework"])
    .with_styles(&["solving", "puzzles"])
    .with_reads(card_reads);

pub fn routes() -> Routes<Arc<Puzzles>> {
    let stores_one_try =
        RouteRules::storing(Stores { bytes: limits::PUZZLE_MOVE_BYTES, per_body_byte: 0 });
    let stores_many_tries = RouteRules::storing(Stores { per_body_byte: 4, ..Stores::ROW });
    Routes::new()
        .api(routes!(list_puzzles))
        .api(routes!(puzzle))
        .api(routes!(attempt_puzzle))
        .api(routes!(next_puzzle))
        .api(routes!(daily_puzzle))
        .api(routes!(puzzle_card))
        .api_with(stores_one_try, routes!(move_in_puzzle))
        .api_with(stores_one_try, routes!(reveal_puzzle))
        .api(routes!(puzzle_progress))
        .api_with(stores_many_tries, routes!(carry_puzzles_over))
        .page("/puzzles", PAGE)
        .page("/puzzles/daily", PAGE)
        .page_with("/puzzles/{id}", PAGE, puzzle_page)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Search {
    #[param(inline)]
    grade: Option<Grade>,
    /// Who is to move and win.
    role: Option<Role>,
    #[param(inline)]
    theme: Option<Theme>,
}

impl Search {
    pub fn into_filter(self) -> Result<PuzzleFilter> {
        if self.theme == Some(Theme::Unknown) {
            let known = json!(Theme::ALL);
            return Err(Code::BadRequest.because(format!("`theme` must be one of {known}")));
        }
        Ok(PuzzleFilter { grade: self.grade, role: self.role, theme: self.theme })
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Leaving {
    /// A puzzle to offer only if no other fits.
    #[param(value_type = Option<String>)]
    leaving: Option<PuzzleId>,
}

/// List puzzles
#[utoipa::path(
    get,
    path = "/puzzles",
    params(Search, Paging),
    responses((status = OK, description = "Puzzles", body = Page<Puzzle>)),
)]
async fn list_puzzles(
    State(puzzles): State<Arc<Puzzles>>,
    Params(search): Params<Search>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Puzzle>>> {
    let window = paging.window()?;
    puzzles.list(&search.into_filter()?, window).await.map(Json)
}

/// A puzzle
#[utoipa::path(
    get,
    path = "/puzzles/{id}",
    params(("id" = String, Path)),
    responses((status = OK, description = "The puzzle", body = Puzzle)),
)]
async fn puzzle(
    State(puzzles): State<Arc<Puzzles>>,
    Path(id): Path<PuzzleId>,
) -> Result<Json<Puzzle>> {
    puzzles.find(&id).await.cloned().map(Json)
}

/// Try a move in a puzzle
///
/// Nothing is remembered. `/puzzles/{id}/moves` is the one that counts.
#[utoipa::path(
    post,
    path = "/puzzles/{id}/attempts",
    params(("id" = String, Path)),
    request_body = Attempt,
    responses((
        status = OK,
        description = "Whether it keeps the win, and the defence",
        body = AttemptResult,
    )),
)]
async fn attempt_puzzle(
    State(puzzles): State<Arc<Puzzles>>,
    EngineUser(client): EngineUser,
    Path(id): Path<PuzzleId>,
    Input(attempt): Input<Attempt>,
) -> Result<Json<AttemptResult>> {
    puzzles.attempt(&client, &id, &attempt.moves).await.map(Json)
}

/// A puzzle to solve next
///
/// One that the caller has not tried, while any fits. Without `grade`, it is near their rating.
#[utoipa::path(
    get,
    path = "/puzzles/next",
    params(Search, Leaving),
    responses((status = OK, description = "Its card", body = PuzzleCard)),
)]
async fn next_puzzle(
    State(puzzles): State<Arc<Puzzles>>,
    Extension(visitor): Extension<Visitor>,
    Params(search): Params<Search>,
    Params(Leaving { leaving }): Params<Leaving>,
) -> Result<Json<PuzzleCard>> {
    let player = visitor.client.player.as_ref();
    puzzles.next_card(player, &search.into_filter()?, leaving.as_ref()).await.map(Json)
}

/// Today's puzzle
#[utoipa::path(
    get,
    path = "/puzzles/daily",
    responses((status = OK, description = "Its card", body = PuzzleCard)),
)]
async fn daily_puzzle(
    State(puzzles): State<Arc<Puzzles>>,
    Extension(visitor): Extension<Visitor>,
) -> Result<Json<PuzzleCard>> {
    puzzles.daily_card(visitor.client.player.as_ref()).await.map(Json)
}

/// A puzzle, and where I stand with it
#[utoipa::path(
    get,
    path = "/puzzles/{id}/card",
    params(("id" = String, Path)),
    responses((status = OK, description = "Its card", body = PuzzleCard)),
)]
async fn puzzle_card(
    State(puzzles): State<Arc<Puzzles>>,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<PuzzleId>,
) -> Result<Json<PuzzleCard>> {
    puzzles.card(visitor.client.player.as_ref(), &id).await.map(Json)
}

/// Make a move in a puzzle
///
/// A wrong move or a win ends the caller's first try, which alone counts. So it is safe to repeat.
#[utoipa::path(
    post,
    path = "/puzzles/{id}/moves",
    params(("id" = String, Path)),
    request_body = Attempt,
    responses((status = OK, description = "The reply or the refutation", body = PuzzleJudgement)),
)]
async fn move_in_puzzle(
    State(puzzles): State<Arc<Puzzles>>,
    EngineUser(client): EngineUser,
    Path(id): Path<PuzzleId>,
    Input(attempt): Input<Attempt>,
) -> Result<Json<PuzzleJudgement>> {
    puzzles.play(&client, &id, &attempt.moves).await.map(Json)
}

/// See a puzzle's solution
///
/// Unless the caller has already solved it, it counts as missed.
#[utoipa::path(
    post,
    path = "/puzzles/{id}/solution",
    params(("id" = String, Path)),
    responses((status = OK, description = "Best play from its start", body = PuzzleJudgement)),
)]
async fn reveal_puzzle(
    State(puzzles): State<Arc<Puzzles>>,
    EngineUser(client): EngineUser,
    Path(id): Path<PuzzleId>,
) -> Result<Json<PuzzleJudgement>> {
    puzzles.reveal(&client, &id).await.map(Json)
}

/// My progress with puzzles
#[utoipa::path(
    get,
    path = "/me/puzzles",
    security(("token" = [])),
    responses((status = OK, description = "The rating and the streaks", body = PuzzleProgress)),
)]
async fn puzzle_progress(
    State(puzzles): State<Arc<Puzzles>>,
    Me(me): Me,
) -> Result<Json<PuzzleProgress>> {
    puzzles.progress(&me.player.id).await.map(Json)
}

/// Carry over the puzzles that a device has solved
///
/// They count as solved, and for no rating or streak.
#[utoipa::path(
    post,
    path = "/me/puzzles",
    security(("token" = [])),
    request_body = SolvedPuzzles,
    responses((status = OK, description = "The progress with them", body = PuzzleProgress)),
)]
async fn carry_puzzles_over(
    State(puzzles): State<Arc<Puzzles>>,
    _: EngineUser,
    Me(me): Me,
    Input(SolvedPuzzles { solved }): Input<SolvedPuzzles>,
) -> Result<Json<PuzzleProgress>> {
    puzzles.carry_over(me.id(), solved).await.map(Json)
}

async fn puzzle_page(
    State(puzzles): State<Arc<Puzzles>>,
    visit: Visit,
    Path(id): Path<PuzzleId>,
) -> Response {
    match puzzles.find(&id).await {
        Ok(puzzle) => {
            visit.page(visit.words.say("puzzle-task", &json!({"role": puzzle.role})), None)
        }
        Err(error) => visit.error(&error),
    }
}

fn card_reads(page: &PageRequest) -> Vec<Read> {
    let card = match page.id() {
        "" => Read::get_with_cookie("/puzzles/next", "catchme_puzzles"),
        "daily" => Read::get("/puzzles/daily"),
        id => Read::get(format!("/puzzles/{id}/card")),
    };
    vec![card.then_with("puzzle", read_its_house)]
}
