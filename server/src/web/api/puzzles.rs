//! Puzzles' routes.

use axum::Json;
use axum::extract::{Path, State};
use catchme_protocol::{Attempt, AttemptResult, Grade, Page, Puzzle, Role};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::studies::Rationed;
use super::{Paging, Routes};
use crate::base::error::Result;
use crate::web::http::{Input, Params, Shared};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_puzzles))
        .routes(routes!(puzzle))
        .routes(routes!(attempt_puzzle))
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
    let all = app.puzzles.puzzles().await?.iter().enumerate().rev();
    let found = all.filter(|&(seq, puzzle)| (seq as i64) < window.before && fits(puzzle)).collect();
    let Page { items, next } = window.page(found, |&(seq, _)| seq as i64);
    Ok(Json(Page { items: items.into_iter().map(|(_, puzzle)| puzzle.clone()).collect(), next }))
}

/// A puzzle
#[utoipa::path(get, path = "/puzzles/{id}", params(("id" = String, Path)), responses((status = OK, description = "The puzzle", body = Puzzle)))]
async fn puzzle(State(app): Shared, Path(id): Path<String>) -> Result<Json<Puzzle>> {
    app.puzzles.puzzle(&id).await.cloned().map(Json)
}

/// Try a move in a puzzle
#[utoipa::path(post, path = "/puzzles/{id}/attempts", params(("id" = String, Path)), request_body = Attempt, responses((status = OK, description = "Whether it keeps the win, and the defence", body = AttemptResult)))]
async fn attempt_puzzle(
    Rationed(app, client): Rationed,
    Path(id): Path<String>,
    Input(attempt): Input<Attempt>,
) -> Result<Json<AttemptResult>> {
    app.puzzles.attempt(&client, &id, &attempt.moves).await.map(Json)
}
