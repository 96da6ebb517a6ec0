//! Puzzles' routes.

mod runs;

use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequestParts, Path, State};
use axum::http::request::Parts;
use axum::response::Response;
use catchme_protocol::{
    Attempt, AttemptResult, Grade, Page, Puzzle, PuzzleCard, PuzzleId, PuzzleJudgement,
    PuzzleProgress, Role, SolvedPuzzles, Theme,
};
use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::choice::PuzzleFilter;
use super::days::UtcOffset;
use super::{Puzzles, Solver};
use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::features::houses::{read_house, read_its_house, read_their_houses};
use crate::http::{
    EngineUser, Input, Me, PageRequest, Paging, Params, Read, RouteRules, Routes, Stores, Visit,
    Visitor, WebPage, all_cookies,
};

pub const PAGE: WebPage = WebPage::new("puzzles")
    .with_words(&["solving", "puzzles", "homework", "today"])
    .with_styles(&["solving", "puzzles", "puzzle-page"])
    .with_reads(page_reads);
/// The browser leaves its `utc_offset` here, so that a page can hold the right day's puzzle.
const OFFSET_COOKIE: &str = "catchme_utc_offset";

pub fn routes() -> Routes<Arc<Puzzles>> {
    let stores_one_try =
        RouteRules::storing(Stores { bytes: limits::PUZZLE_MOVE_BYTES, per_body_byte: 0 });
    let stores_many_tries = RouteRules::storing(Stores { per_body_byte: 4, ..Stores::ROW });
    let stores_run = RouteRules::storing(Stores::ROW);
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
        .api(routes!(runs::latest_run))
        .api_with(stores_run, routes!(runs::start_run))
        .api_with(stores_one_try, routes!(runs::move_in_run))
        .api_with(stores_one_try, routes!(runs::stop_run))
        .page("/puzzles", PAGE)
        .page("/puzzles/run", PAGE)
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

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct OwnClock {
    /// How many minutes the caller's clock is ahead of UTC, from -720 to 840. It decides which day is
    /// today. If it is left out, the one of their latest try is used, or else 0.
    utc_offset: Option<i64>,
}

impl<S: Sync> FromRequestParts<S> for Solver {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Solver> {
        let Params(OwnClock { utc_offset }) = Params::from_request_parts(parts, state).await?;
        let said_offset = match utc_offset {
            Some(minutes) => Some(UtcOffset::new(minutes).ok_or_else(|| {
                Code::BadRequest.because("`utc_offset` must be minutes, from -720 to 840")
            })?),
            None => all_cookies(&parts.headers)
                .find(|&(name, _)| name == OFFSET_COOKIE)
                .and_then(|(_, minutes)| UtcOffset::new(minutes.parse().ok()?)),
        };
        Ok(Solver { client: Visitor::of(parts)?.client.clone(), said_offset })
    }
}

/// List puzzles
///
/// From the easiest, and those in small houses first.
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
    params(Search, Leaving, OwnClock),
    responses((status = OK, description = "Its card", body = PuzzleCard)),
)]
async fn next_puzzle(
    State(puzzles): State<Arc<Puzzles>>,
    solver: Solver,
    Params(search): Params<Search>,
    Params(Leaving { leaving }): Params<Leaving>,
) -> Result<Json<PuzzleCard>> {
    puzzles.next_card(&solver, &search.into_filter()?, leaving.as_ref()).await.map(Json)
}

/// Today's puzzle
#[utoipa::path(
    get,
    path = "/puzzles/daily",
    params(OwnClock),
    responses((status = OK, description = "Its card", body = PuzzleCard)),
)]
async fn daily_puzzle(
    State(puzzles): State<Arc<Puzzles>>,
    solver: Solver,
) -> Result<Json<PuzzleCard>> {
    puzzles.daily_card(&solver).await.map(Json)
}

/// A puzzle, and where I stand with it
#[utoipa::path(
    get,
    path = "/puzzles/{id}/card",
    params(("id" = String, Path), OwnClock),
    responses((status = OK, description = "Its card", body = PuzzleCard)),
)]
async fn puzzle_card(
    State(puzzles): State<Arc<Puzzles>>,
    solver: Solver,
    Path(id): Path<PuzzleId>,
) -> Result<Json<PuzzleCard>> {
    puzzles.card(&solver, &id).await.map(Json)
}

/// Make a move in a puzzle
///
/// A wrong move or a win ends the caller's first try, which alone counts. So it is safe to repeat.
#[utoipa::path(
    post,
    path = "/puzzles/{id}/moves",
    params(("id" = String, Path), OwnClock),
    request_body = Attempt,
    responses((status = OK, description = "The reply or the refutation", body = PuzzleJudgement)),
)]
async fn move_in_puzzle(
    State(puzzles): State<Arc<Puzzles>>,
    _: EngineUser,
    solver: Solver,
    Path(id): Path<PuzzleId>,
    Input(attempt): Input<Attempt>,
) -> Result<Json<PuzzleJudgement>> {
    puzzles.play(&solver, &id, &attempt.moves).await.map(Json)
}

/// See a puzzle's solution
///
/// Unless the caller has already solved it, it counts as missed.
#[utoipa::path(
    post,
    path = "/puzzles/{id}/solution",
    params(("id" = String, Path), OwnClock),
    responses((status = OK, description = "Best play from its start", body = PuzzleJudgement)),
)]
async fn reveal_puzzle(
    State(puzzles): State<Arc<Puzzles>>,
    _: EngineUser,
    solver: Solver,
    Path(id): Path<PuzzleId>,
) -> Result<Json<PuzzleJudgement>> {
    puzzles.reveal(&solver, &id).await.map(Json)
}

/// My progress with puzzles
#[utoipa::path(
    get,
    path = "/me/puzzles",
    params(OwnClock),
    security(("token" = [])),
    responses((status = OK, description = "The rating and the streaks", body = PuzzleProgress)),
)]
async fn puzzle_progress(
    State(puzzles): State<Arc<Puzzles>>,
    _: Me,
    solver: Solver,
) -> Result<Json<PuzzleProgress>> {
    Ok(Json(puzzles.stats_of(&solver).await?.progress))
}

/// Carry over the puzzles that a device has solved
///
/// They count as solved, and for no rating or streak.
#[utoipa::path(
    post,
    path = "/me/puzzles",
    params(OwnClock),
    security(("token" = [])),
    request_body = SolvedPuzzles,
    responses((status = OK, description = "The progress with them", body = PuzzleProgress)),
)]
async fn carry_puzzles_over(
    State(puzzles): State<Arc<Puzzles>>,
    _: EngineUser,
    Me(me): Me,
    solver: Solver,
    Input(SolvedPuzzles { solved }): Input<SolvedPuzzles>,
) -> Result<Json<PuzzleProgress>> {
    puzzles.carry_over(me.id(), solved).await?;
    Ok(Json(puzzles.stats_of(&solver).await?.progress))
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

/// What `js/puzzles/today.js` needs for its card. Its page also needs the words and styles `today`.
pub fn read_todays_puzzle() -> Read {
    Read::get("/puzzles/daily").then_with("puzzle", read_its_house)
}

fn page_reads(page: &PageRequest) -> Vec<Read> {
    let with_house = |card: Read| card.then_with("puzzle", read_its_house);
    vec![match page.id() {
        "" => with_house(Read::get_with_cookie("/puzzles/next", "catchme_puzzles")),
        "daily" => read_todays_puzzle(),
        "run" => Read::get("/puzzles/run").then_with("run", read_houses_of_run),
        id => with_house(Read::get(format!("/puzzles/{id}/card"))),
    }]
}

/// The houses that a run will show: those of the puzzles to come, or once it is over, of the missed ones.
fn read_houses_of_run(run: &Value) -> Vec<Read> {
    let items = |name: &str| run[name].as_array().into_iter().flatten();
    if run["puzzle"].is_null() {
        return read_their_houses(items("missed"));
    }
    items("house_ids").filter_map(Value::as_str).map(read_house).collect()
}
