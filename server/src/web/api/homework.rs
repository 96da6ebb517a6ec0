//! Homework's routes. Each change answers with the set as it then is.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use catchme_protocol::{
    Attempt, Homework, HomeworkSummary, HomeworkTitle, Judgement, NewHomework, Page, PupilName,
    TaskSource,
};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::studies::Rationed;
use super::{Paging, Routes};
use crate::app::App;
use crate::base::error::Result;
use crate::web::http::{Input, Me, Params, Shared, Site, Visitor};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_homework, make_homework))
        .routes(routes!(homework, rename_homework, delete_homework))
        .routes(routes!(add_task))
        .routes(routes!(remove_task))
        .routes(routes!(start_homework))
        .routes(routes!(remove_pupil))
        .routes(routes!(move_in_task))
        .routes(routes!(reveal_task))
}

async fn view(app: &App, site: &Site, id: &str, viewer: Option<&str>) -> Result<Json<Homework>> {
    let mut homework = app.homework.view(id, viewer).await?;
    homework.link = site.for_others(app).map(|site| site.link(&format!("/homework/{id}")));
    Ok(Json(homework))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Whose {
    /// The sets that I have started, instead of those that I have made.
    started: Option<bool>,
}

/// List my homework
#[utoipa::path(get, path = "/homework", params(Whose, Paging), security(("token" = [])), responses((status = OK, description = "Sets", body = Page<HomeworkSummary>)))]
async fn list_homework(
    State(app): Shared,
    Me(me): Me,
    Params(Whose { started }): Params<Whose>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<HomeworkSummary>>> {
    app.store.homework_of(&me.player.id, started == Some(true), paging.window()?).await.map(Json)
}

/// Make a set of homework
#[utoipa::path(post, path = "/homework", security(("token" = [])), request_body = NewHomework, responses((status = OK, description = "The set", body = Homework)))]
async fn make_homework(
    Rationed(app, client): Rationed,
    Extension(site): Extension<Site>,
    Me(me): Me,
    Input(new): Input<NewHomework>,
) -> Result<Json<Homework>> {
    let id = app.homework.create(&client, me.id(), new).await?;
    view(&app, &site, &id, Some(&me.player.id)).await
}

/// A set of homework
///
/// Its author also gets the answers, and everybody's work.
#[utoipa::path(get, path = "/homework/{id}", params(("id" = String, Path)), responses((status = OK, description = "The set", body = Homework)))]
async fn homework(
    State(app): Shared,
    Extension(site): Extension<Site>,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<String>,
) -> Result<Json<Homework>> {
    view(&app, &site, &id, visitor.player_id()).await
}

/// Rename my set
#[utoipa::path(patch, path = "/homework/{id}", params(("id" = String, Path)), security(("token" = [])), request_body = HomeworkTitle, responses((status = OK, description = "The set", body = Homework)))]
async fn rename_homework(
    State(app): Shared,
    Extension(site): Extension<Site>,
    Me(me): Me,
    Path(id): Path<String>,
    Input(change): Input<HomeworkTitle>,
) -> Result<Json<Homework>> {
    app.homework.rename(&id, me.id(), &change.title).await?;
    view(&app, &site, &id, Some(&me.player.id)).await
}

/// Delete my set, and all work on it
#[utoipa::path(delete, path = "/homework/{id}", params(("id" = String, Path)), security(("token" = [])), responses((status = NO_CONTENT, description = "Deleted")))]
async fn delete_homework(
    State(app): Shared,
    Me(me): Me,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    app.store.delete_homework(&id, me.id()).await.map(|()| StatusCode::NO_CONTENT)
}

/// Add a task to my set
///
/// A position that it already has is not added again.
#[utoipa::path(post, path = "/homework/{id}/tasks", params(("id" = String, Path)), security(("token" = [])), request_body = TaskSource, responses((status = OK, description = "The set", body = Homework)))]
async fn add_task(
    Rationed(app, client): Rationed,
    Extension(site): Extension<Site>,
    Me(me): Me,
    Path(id): Path<String>,
    Input(source): Input<TaskSource>,
) -> Result<Json<Homework>> {
    app.homework.add_task(&client, &id, me.id(), source).await?;
    view(&app, &site, &id, Some(&me.player.id)).await
}

/// Remove a task from my set, with all work on it
#[utoipa::path(delete, path = "/homework/{id}/tasks/{task}", params(("id" = String, Path), ("task" = i64, Path)), security(("token" = [])), responses((status = OK, description = "The set", body = Homework)))]
async fn remove_task(
    State(app): Shared,
    Extension(site): Extension<Site>,
    Me(me): Me,
    Path((id, task)): Path<(String, i64)>,
) -> Result<Json<Homework>> {
    app.store.remove_task(&id, me.id(), task).await?;
    view(&app, &site, &id, Some(&me.player.id)).await
}

/// Start a set, or change my name in it
///
/// Its author sees my work from then on.
#[utoipa::path(post, path = "/homework/{id}/pupils", params(("id" = String, Path)), security(("token" = [])), request_body = PupilName, responses((status = OK, description = "The set", body = Homework)))]
async fn start_homework(
    State(app): Shared,
    Extension(site): Extension<Site>,
    Extension(visitor): Extension<Visitor>,
    Me(me): Me,
    Path(id): Path<String>,
    Input(pupil): Input<PupilName>,
) -> Result<Json<Homework>> {
    app.homework.start(&visitor.client, &id, me.id(), &pupil.name).await?;
    view(&app, &site, &id, Some(&me.player.id)).await
}

/// Remove somebody's work from my set
#[utoipa::path(delete, path = "/homework/{id}/pupils/{player}", params(("id" = String, Path), ("player" = String, Path)), security(("token" = [])), responses((status = OK, description = "The set", body = Homework)))]
async fn remove_pupil(
    State(app): Shared,
    Extension(site): Extension<Site>,
    Me(me): Me,
    Path((id, player)): Path<(String, String)>,
) -> Result<Json<Homework>> {
    app.store.remove_pupil(&id, me.id(), player).await?;
    view(&app, &site, &id, Some(&me.player.id)).await
}

/// Make a move in a task
///
/// A wrong move or a win is kept for the set's author. It is safe to repeat.
#[utoipa::path(post, path = "/homework/{id}/tasks/{task}/moves", params(("id" = String, Path), ("task" = i64, Path)), security(("token" = [])), request_body = Attempt, responses((status = OK, description = "The reply or the refutation", body = Judgement)))]
async fn move_in_task(
    Rationed(app, client): Rationed,
    Path((id, task)): Path<(String, i64)>,
    Input(attempt): Input<Attempt>,
) -> Result<Json<Judgement>> {
    app.homework.play(&client, &id, task, &attempt.moves).await.map(Json)
}

/// See a task's solution
///
/// Unless the caller has already won it, the set's author sees that they looked.
#[utoipa::path(post, path = "/homework/{id}/tasks/{task}/solution", params(("id" = String, Path), ("task" = i64, Path)), security(("token" = [])), responses((status = OK, description = "Best play from its start", body = Judgement)))]
async fn reveal_task(
    Rationed(app, client): Rationed,
    Path((id, task)): Path<(String, i64)>,
) -> Result<Json<Judgement>> {
    app.homework.reveal(&client, &id, task).await.map(Json)
}
