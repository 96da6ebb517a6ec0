//! The routes and pages of studies.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Response;
use axum::{Extension, Json};
use catchme_protocol::{NewStudy, Page, Study, StudyChange, StudyId, StudySummary};
use serde_json::{Value, json};
use utoipa_axum::routes;

use super::Studies;
use crate::base::error::Result;
use crate::base::limits::STUDY_BODY_BYTES;
use crate::features::houses::{read_named_house, read_their_houses};
use crate::http::{
    Input, Me, PageRequest, Paging, Params, Preview, Read, Routes, Visit, Visitor, WebPage,
};

pub fn routes() -> Routes<Arc<Studies>> {
    let list = WebPage::new("studies").with_words(&["studies"]).with_styles(&["studies"]);
    let board = WebPage::new("analysis").with_words(&["analysis"]).with_styles(&["analysis"]);
    Routes::new()
        .api(routes!(make_study))
        .api(routes!(study, change_study, delete_study))
        .api(routes!(list_studies))
        .page("/studies", list.with_reads(list_reads))
        .page_with(
            "/studies/{id}",
            board.with_links_for_others().with_reads(study_reads),
            study_page,
        )
}

/// Save a study
#[utoipa::path(
    post,
    path = "/studies",
    security(("token" = [])),
    request_body = NewStudy,
    responses((status = OK, description = "The study, at version 1", body = Study)),
)]
async fn make_study(
    State(studies): State<Arc<Studies>>,
    Extension(visitor): Extension<Visitor>,
    Me(me): Me,
    Input(new): Input<NewStudy, STUDY_BODY_BYTES>,
) -> Result<Json<Study>> {
    studies.create(&visitor.client, me.id(), new).await.map(Json)
}

/// A study
#[utoipa::path(
    get,
    path = "/studies/{id}",
    params(("id" = String, Path)),
    responses((status = OK, description = "The study", body = Study)),
)]
async fn study(
    State(studies): State<Arc<Studies>>,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<StudyId>,
) -> Result<Json<Study>> {
    studies.find(visitor.client.player.as_ref(), &id).await.map(Json)
}

/// Change my study
///
/// A change to any but the latest version gets `stale_study`. One that changes nothing makes no new
/// version.
#[utoipa::path(
    put,
    path = "/studies/{id}",
    params(("id" = String, Path)),
    security(("token" = [])),
    request_body = StudyChange,
    responses((status = OK, description = "The study, as this change left it", body = Study)),
)]
async fn change_study(
    State(studies): State<Arc<Studies>>,
    Extension(visitor): Extension<Visitor>,
    Me(me): Me,
    Path(id): Path<StudyId>,
    Input(change): Input<StudyChange, STUDY_BODY_BYTES>,
) -> Result<Json<Study>> {
    studies.change(&visitor.client, me.id(), id, change).await.map(Json)
}

/// Delete my study
#[utoipa::path(
    delete,
    path = "/studies/{id}",
    params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = NO_CONTENT, description = "Deleted")),
)]
async fn delete_study(
    State(studies): State<Arc<Studies>>,
    Me(me): Me,
    Path(id): Path<StudyId>,
) -> Result<StatusCode> {
    studies.delete(me.id(), id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// List my studies
#[utoipa::path(
    get,
    path = "/me/studies",
    params(Paging),
    security(("token" = [])),
    responses((status = OK, description = "The last changed first", body = Page<StudySummary>)),
)]
async fn list_studies(
    State(studies): State<Arc<Studies>>,
    Me(me): Me,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<StudySummary>>> {
    studies.list(&me.id(), paging.window()?).await.map(Json)
}

/// The script draws the page. The server only gives it a title, and a link preview.
async fn study_page(
    State(studies): State<Arc<Studies>>,
    visit: Visit,
    Path(id): Path<StudyId>,
) -> Response {
    let study = match studies.find(visit.me.as_ref().map(|me| &me.id), &id).await {
        Ok(study) => study,
        Err(error) => return visit.error(&error),
    };
    let author = json!({"name": visit.words.player(&study.author)});
    let description = visit.words.say("study-preview", &author);
    let preview = Preview::of_game(&format!("/studies/{id}"));
    visit.with_preview(preview).page(study.title, Some(description))
}

fn study_reads(page: &PageRequest) -> Vec<Read> {
    vec![Read::get(format!("/studies/{}", page.id())).then_with("house_id", read_named_house)]
}

fn list_reads(page: &PageRequest) -> Vec<Read> {
    if page.reader().is_none() {
        return Vec::new();
    }
    let their_houses = |items: &Value| read_their_houses(items.as_array().into_iter().flatten());
    vec![Read::get("/me/studies").then_with("items", their_houses)]
}
