//! The routes of the three-minute run.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use catchme_protocol::{LatestRun, PuzzleRun, RunJudgement, RunMove};

use super::{OwnClock, Puzzles, Solver};
use crate::base::error::Result;
use crate::http::{EngineUser, Input, Me};

/// My latest three-minute run
#[utoipa::path(
    get,
    path = "/puzzles/run",
    responses((status = OK, description = "The run, under way or over", body = LatestRun)),
)]
pub(super) async fn latest_run(
    State(puzzles): State<Arc<Puzzles>>,
    solver: Solver,
) -> Result<Json<LatestRun>> {
    let run = match &solver.client.player {
        Some(player) => puzzles.latest_run(player).await?,
        None => None,
    };
    Ok(Json(LatestRun { run }))
}

/// Start a three-minute run
///
/// If one is under way, that one is returned. So it is safe to repeat.
#[utoipa::path(
    post,
    path = "/puzzles/run",
    params(OwnClock),
    security(("token" = [])),
    responses((status = OK, description = "The run, with its first puzzle", body = PuzzleRun)),
)]
pub(super) async fn start_run(
    State(puzzles): State<Arc<Puzzles>>,
    _: EngineUser,
    Me(me): Me,
    solver: Solver,
) -> Result<Json<PuzzleRun>> {
    puzzles.start_run(&me.player.id, solver.said_offset).await.map(Json)
}

/// Make a move in my run
///
/// A win scores, and a wrong move costs ten seconds. Either leads to the next puzzle. A move that is
/// repeated or too late is judged, and changes nothing.
#[utoipa::path(
    post,
    path = "/puzzles/run/moves",
    security(("token" = [])),
    request_body = RunMove,
    responses((status = OK, description = "The judgement and the run", body = RunJudgement)),
)]
pub(super) async fn move_in_run(
    State(puzzles): State<Arc<Puzzles>>,
    EngineUser(client): EngineUser,
    Me(me): Me,
    Input(run_move): Input<RunMove>,
) -> Result<Json<RunJudgement>> {
    puzzles.move_in_run(&client, &me.player.id, run_move).await.map(Json)
}

/// End my run early
///
/// Its score stands.
#[utoipa::path(
    post,
    path = "/puzzles/run/stop",
    security(("token" = [])),
    responses((status = OK, description = "The run, which is over", body = PuzzleRun)),
)]
pub(super) async fn stop_run(
    State(puzzles): State<Arc<Puzzles>>,
    Me(me): Me,
) -> Result<Json<PuzzleRun>> {
    puzzles.stop_run(&me.player.id).await.map(Json)
}
