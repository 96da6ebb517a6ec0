//! Homework's routes. A handler reads its request, calls [`HomeworkSets`], and shapes the answer.
//!
//! The doc comment and the `utoipa::path` of each handler become its entry in the OpenAPI document.

mod pages;
mod results;

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use catchme_protocol::{
    Attempt, ClassId, Homework, HomeworkChange, HomeworkId, HomeworkSummary, Judgement,
    NewHomework, OfferedPuzzle, Page, PlayerId, PupilName, TaskSource,
};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::HomeworkSets;
use super::reading::WhichSets;
use super::sources::Setter;
use super::task::TaskId;
use crate::base::error::Result;
use crate::features::puzzles::Search;
use crate::http::{EngineUser, Input, Me, Paging, Params, Routes, Site, Visitor};

pub fn routes() -> Routes<Arc<HomeworkSets>> {
    Routes::new()
        .api(routes!(list_homework, make_homework))
        .api(routes!(homework, change_homework, delete_homework))
        .api(routes!(offer_puzzles))
        .api(routes!(add_task))
        .api(routes!(remove_task))
        .api(routes!(start_homework))
        .api(routes!(remove_pupil))
        .api(routes!(move_in_task))
        .api(routes!(reveal_task))
        .merge(pages::routes())
        .merge(results::routes())
}

/// The set as it now is, with the link by which to share it. Most changes answer with this.
async fn answer_with_set(
    sets: &HomeworkSets,
    site: &Site,
    id: &HomeworkId,
    viewer: Option<&PlayerId>,
) -> Result<Json<Homework>> {
    let mut set = sets.view_with_digest(id, viewer).await?;
    if set.summary.class_id.is_none() {
        set.link = site.for_others().map(|site| site.link(&format!("/homework/{id}")));
    }
    Ok(Json(set))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ListOptions {
    /// The sets that I am a pupil of, instead of those that I am a teacher of.
    started: Option<bool>,
}

/// List my homework
#[utoipa::path(
    get,
    path = "/homework",
    params(ListOptions, Paging),
    security(("token" = [])),
    responses((status = OK, description = "Sets", body = Page<HomeworkSummary>)),
)]
async fn list_homework(
    State(sets): State<Arc<HomeworkSets>>,
    Me(me): Me,
    Params(ListOptions { started }): Params<ListOptions>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<HomeworkSummary>>> {
    let which = if started == Some(true) { WhichSets::Started } else { WhichSets::Made };
    sets.list(&me.player.id, which, paging.window()?).await.map(Json)
}

/// Make a set of homework
#[utoipa::path(
    post,
    path = "/homework",
    security(("token" = [])),
    request_body = NewHomework,
    responses((status = OK, description = "The set", body = Homework)),
)]
async fn make_homework(
    State(sets): State<Arc<HomeworkSets>>,
    EngineUser(client): EngineUser,
    Extension(site): Extension<Site>,
    Me(me): Me,
    Input(new): Input<NewHomework>,
) -> Result<Json<Homework>> {
    let id = sets.create(&client, &me.player, new).await?;
    answer_with_set(&sets, &site, &id, Some(&me.player.id)).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct OfferOptions {
    /// Marks the puzzles that this class of mine has had, instead of those that I have set.
    #[param(value_type = Option<String>)]
    class_id: Option<ClassId>,
    /// A set whose tasks do not count as set before.
    #[param(value_type = Option<String>)]
    except: Option<HomeworkId>,
}

/// List puzzles for homework
///
/// Those that have not been set before come first, the easiest grade first and from various houses.
#[utoipa::path(
    get,
    path = "/homework/puzzles",
    params(OfferOptions, Search, Paging),
    security(("token" = [])),
    responses((status = OK, description = "Puzzles", body = Page<OfferedPuzzle>)),
)]
async fn offer_puzzles(
    State(sets): State<Arc<HomeworkSets>>,
    Me(me): Me,
    Params(OfferOptions { class_id, except }): Params<OfferOptions>,
    Params(search): Params<Search>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<OfferedPuzzle>>> {
    let setter = Setter { teacher: &me.player.id, class: class_id.as_ref() };
    let filter = search.into_filter()?;
    sets.offer_puzzles(setter, except.as_ref(), &filter, paging.window()?).await.map(Json)
}

/// A set of homework
///
/// Its teachers also get the answers, and everybody's work.
#[utoipa::path(
    get,
    path = "/homework/{id}",
    params(("id" = String, Path)),
    responses((status = OK, description = "The set", body = Homework)),
)]
async fn homework(
    State(sets): State<Arc<HomeworkSets>>,
    Extension(site): Extension<Site>,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<HomeworkId>,
) -> Result<Json<Homework>> {
    answer_with_set(&sets, &site, &id, visitor.client.player.as_ref()).await
}

/// Change my set's title, note or due date
#[utoipa::path(
    patch,
    path = "/homework/{id}",
    params(("id" = String, Path)),
    security(("token" = [])),
    request_body = HomeworkChange,
    responses((status = OK, description = "The set", body = Homework)),
)]
async fn change_homework(
    State(sets): State<Arc<HomeworkSets>>,
    Extension(site): Extension<Site>,
    Extension(visitor): Extension<Visitor>,
    Me(me): Me,
    Path(id): Path<HomeworkId>,
    Input(change): Input<HomeworkChange>,
) -> Result<Json<Homework>> {
    sets.change(&visitor.client, &id, me.id(), change).await?;
    answer_with_set(&sets, &site, &id, Some(&me.player.id)).await
}

/// Delete my set, and all work on it
#[utoipa::path(
    delete,
    path = "/homework/{id}",
    params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = NO_CONTENT, description = "Deleted")),
)]
async fn delete_homework(
    State(sets): State<Arc<HomeworkSets>>,
    Me(me): Me,
    Path(id): Path<HomeworkId>,
) -> Result<StatusCode> {
    sets.delete(&id, me.id()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Add a task to my set
///
/// A position that it already has is not added again.
#[utoipa::path(
    post,
    path = "/homework/{id}/tasks",
    params(("id" = String, Path)),
    security(("token" = [])),
    request_body = TaskSource,
    responses((status = OK, description = "The set", body = Homework)),
)]
async fn add_task(
    State(sets): State<Arc<HomeworkSets>>,
    EngineUser(client): EngineUser,
    Extension(site): Extension<Site>,
    Me(me): Me,
    Path(id): Path<HomeworkId>,
    Input(source): Input<TaskSource>,
) -> Result<Json<Homework>> {
    sets.add_task(&client, &id, me.id(), source).await?;
    answer_with_set(&sets, &site, &id, Some(&me.player.id)).await
}

/// Remove a task from my set, with all work on it
#[utoipa::path(
    delete,
    path = "/homework/{id}/tasks/{task}",
    params(("id" = String, Path), ("task" = i64, Path)),
    security(("token" = [])),
    responses((status = OK, description = "The set", body = Homework)),
)]
async fn remove_task(
    State(sets): State<Arc<HomeworkSets>>,
    Extension(site): Extension<Site>,
    Me(me): Me,
    Path((id, task_id)): Path<(HomeworkId, TaskId)>,
) -> Result<Json<Homework>> {
    sets.remove_task(&id, me.id(), task_id).await?;
    answer_with_set(&sets, &site, &id, Some(&me.player.id)).await
}

/// Start a set, or change my name in it
///
/// Its author sees my work from then on. A class's set needs no start.
#[utoipa::path(
    post,
    path = "/homework/{id}/pupils",
    params(("id" = String, Path)),
    security(("token" = [])),
    request_body = PupilName,
    responses((status = OK, description = "The set", body = Homework)),
)]
async fn start_homework(
    State(sets): State<Arc<HomeworkSets>>,
    Extension(site): Extension<Site>,
    Extension(visitor): Extension<Visitor>,
    Me(me): Me,
    Path(id): Path<HomeworkId>,
    Input(pupil): Input<PupilName>,
) -> Result<Json<Homework>> {
    sets.start(&visitor.client, &id, me.id(), &pupil.name).await?;
    answer_with_set(&sets, &site, &id, Some(&me.player.id)).await
}

/// Remove somebody's work from my set
#[utoipa::path(
    delete,
    path = "/homework/{id}/pupils/{player}",
    params(("id" = String, Path), ("player" = String, Path)),
    security(("token" = [])),
    responses((status = OK, description = "The set", body = Homework)),
)]
async fn remove_pupil(
    State(sets): State<Arc<HomeworkSets>>,
    Extension(site): Extension<Site>,
    Me(me): Me,
    Path((id, player)): Path<(HomeworkId, PlayerId)>,
) -> Result<Json<Homework>> {
    sets.remove_pupil(&id, me.id(), player).await?;
    answer_with_set(&sets, &site, &id, Some(&me.player.id)).await
}

/// Make a move in a task
///
/// A wrong move or a win is kept for the set's teachers. It is safe to repeat.
#[utoipa::path(
    post,
    path = "/homework/{id}/tasks/{task}/moves",
    params(("id" = String, Path), ("task" = i64, Path)),
    security(("token" = [])),
    request_body = Attempt,
    responses((status = OK, description = "The reply or the refutation", body = Judgement)),
)]
async fn move_in_task(
    State(sets): State<Arc<HomeworkSets>>,
    EngineUser(client): EngineUser,
    Path((id, task_id)): Path<(HomeworkId, TaskId)>,
    Input(attempt): Input<Attempt>,
) -> Result<Json<Judgement>> {
    sets.play(&client, &id, task_id, &attempt.moves).await.map(Json)
}

/// See a task's solution
///
/// Unless the caller has already won it, the set's teachers see that they looked.
#[utoipa::path(
    post,
    path = "/homework/{id}/tasks/{task}/solution",
    params(("id" = String, Path), ("task" = i64, Path)),
    security(("token" = [])),
    responses((status = OK, description = "Best play from its start", body = Judgement)),
)]
async fn reveal_task(
    State(sets): State<Arc<HomeworkSets>>,
    EngineUser(client): EngineUser,
    Path((id, task_id)): Path<(HomeworkId, TaskId)>,
) -> Result<Json<Judgement>> {
    sets.reveal(&client, &id, task_id).await.map(Json)
}
