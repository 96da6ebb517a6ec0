//! Puzzles' routes.

use axum::extract::{Path, State};
use axum::{Extension, Json};
use catchme_protocol::{
    Attempt, AttemptResult, Grade, Page, Puzzle, PuzzleCard, PuzzleJudgement, PuzzleProgress, Role,
    SolvedPuzzles, Theme,
};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::studies::Rationed;
use super::{Paging, Routes};
use crate::base::error::{Code, Result};
use crate::puzzles::Wish;
use crate::web::http::{Input, Me, Params, Shared, Visitor};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_puzzles))
        .routes(routes!(puzzle))
        .routes(routes!(attempt_puzzle))
        .routes(routes!(next_puzzle))
        .routes(routes!(daily_puzzle))
        .routes(routes!(puzzle_card))
        .routes(routes!(move_in_puzzle))
        .routes(routes!(reveal_puzzle))
        .routes(routes!(puzzle_progress, carry_puzzles_over))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    #[param(inline)]
    grade: Option<Grade>,
    /// Who is to move and win.
    role: Option<Role>,
    #[param(inline)]
    theme: Option<Theme>,
}

impl Search {
    fn wish(self, leaving: Option<String>) -> Result<Wish> {
        if self.theme == Some(Theme::Unknown) {
            let known = serde_json::json!(Theme::ALL);
            return Err(Code::BadRequest.because(format!("`theme` must be one of {known}")));
        }
        Ok(Wish { grade: self.grade, role: self.role, theme: self.theme, leaving })
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Leaving {
    /// A puzzle to offer only if no other fits.
    leaving: Option<String>,
}

/// List puzzles
#[utoipa::path(get, path = "/puzzles", params(Search, Paging), responses((status = OK, description = "Puzzles", body = Page<Puzzle>)))]
async fn list_puzzles(
    State(app): Shared,
    Params(search): Params<Search>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Puzzle>>> {
    let (window, wish) = (paging.window()?, search.wish(None)?);
    let all = app.puzzles.all().await?.iter().enumerate().rev();
    let found = all.filter(|&(seq, it)| (seq as i64) < window.before && wish.fits(it)).collect();
    let Page { items, next } = window.page(found, |&(seq, _)| seq as i64);
    Ok(Json(Page { items: items.into_iter().map(|(_, it)| it.puzzle.clone()).collect(), next }))
}

/// A puzzle
#[utoipa::path(get, path = "/puzzles/{id}", params(("id" = String, Path)), responses((status = OK, description = "The puzzle", body = Puzzle)))]
async fn puzzle(State(app): Shared, Path(id): Path<String>) -> Result<Json<Puzzle>> {
    app.puzzles.puzzle(&id).await.cloned().map(Json)
}

/// Try a move in a puzzle
///
/// Nothing is remembered. `/puzzles/{id}/moves` is the one that counts.
#[utoipa::path(post, path = "/puzzles/{id}/attempts", params(("id" = String, Path)), request_body = Attempt, responses((status = OK, description = "Whether it keeps the win, and the defence", body = AttemptResult)))]
async fn attempt_puzzle(
    Rationed(app, client): Rationed,
    Path(id): Path<String>,
    Input(attempt): Input<Attempt>,
) -> Result<Json<AttemptResult>> {
    app.puzzles.attempt(&client, &id, &attempt.moves).await.map(Json)
}

/// A puzzle to solve next
///
/// One that the caller has not tried, while any fits. Without `grade`, it is near their rating.
#[utoipa::path(get, path = "/puzzles/next", params(Search, Leaving), responses((status = OK, description = "Its card", body = PuzzleCard)))]
async fn next_puzzle(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Params(search): Params<Search>,
    Params(Leaving { leaving }): Params<Leaving>,
) -> Result<Json<PuzzleCard>> {
    app.puzzles.next(visitor.player_id(), &search.wish(leaving)?).await.map(Json)
}

/// Today's puzzle
#[utoipa::path(get, path = "/puzzles/daily", responses((status = OK, description = "Its card", body = PuzzleCard)))]
async fn daily_puzzle(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
) -> Result<Json<PuzzleCard>> {
    app.puzzles.daily(visitor.player_id()).await.map(Json)
}

/// A puzzle, and where I stand with it
#[utoipa::path(get, path = "/puzzles/{id}/card", params(("id" = String, Path)), responses((status = OK, description = "Its card", body = PuzzleCard)))]
async fn puzzle_card(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<String>,
) -> Result<Json<PuzzleCard>> {
    app.puzzles.card(visitor.player_id(), &id).await.map(Json)
}

/// Make a move in a puzzle
///
/// A wrong move or a win ends the caller's first try, which alone counts. So it is safe to repeat.
#[utoipa::path(post, path = "/puzzles/{id}/moves", params(("id" = String, Path)), request_body = Attempt, responses((status = OK, description = "The reply or the refutation", body = PuzzleJudgement)))]
async fn move_in_puzzle(
    Rationed(app, client): Rationed,
    Path(id): Path<String>,
    Input(attempt): Input<Attempt>,
) -> Result<Json<PuzzleJudgement>> {
    app.puzzles.play(&client, &id, &attempt.moves).await.map(Json)
}

/// See a puzzle's solution
///
/// Unless the caller has already solved it, it counts as missed.
#[utoipa::path(post, path = "/puzzles/{id}/solution", params(("id" = String, Path)), responses((status = OK, description = "Best play from its start", body = PuzzleJudgement)))]
async fn reveal_puzzle(
    Rationed(app, client): Rationed,
    Path(id): Path<String>,
) -> Result<Json<PuzzleJudgement>> {
    app.puzzles.reveal(&client, &id).await.map(Json)
}

/// My progress with puzzles
#[utoipa::path(get, path = "/me/puzzles", security(("token" = [])), responses((status = OK, description = "The rating and the streaks", body = PuzzleProgress)))]
async fn puzzle_progress(State(app): Shared, Me(me): Me) -> Result<Json<PuzzleProgress>> {
    app.puzzles.progress(&me.player.id).await.map(Json)
}

/// Carry over the puzzles that a device has solved
///
/// They count as solved, and for no rating or streak.
#[utoipa::path(post, path = "/me/puzzles", security(("token" = [])), request_body = SolvedPuzzles, responses((status = OK, description = "The progress with them", body = PuzzleProgress)))]
async fn carry_puzzles_over(
    Rationed(app, _): Rationed,
    Me(me): Me,
    Input(puzzles): Input<SolvedPuzzles>,
) -> Result<Json<PuzzleProgress>> {
    app.puzzles.carry_over(me.id(), puzzles.solved).await.map(Json)
}
