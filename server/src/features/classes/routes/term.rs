//! The routes for the term's table, one pupil's term, and the earlier guests whose work counts in them.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Response;
use axum::{Extension, Json};
use catchme_protocol::{
    Catalog, ClassId, EarlierGuest, Game, GuestAttachment, Insights, Page, PlayerId, PupilReport,
    TermTable,
};
use jiff::Timestamp;
use serde_json::{Value, json};
use utoipa_axum::routes;

use crate::base::error::Result;
use crate::features::classes::Classes;
use crate::http::spreadsheet::{self, Wording, as_text};
use crate::http::{
    Download, Input, Me, Paging, Params, RouteRules, Routes, Stores, Visitor, catalog, whole_list,
};

pub fn routes() -> Routes<Arc<Classes>> {
    Routes::new()
        .api(routes!(term_table))
        .api_with(RouteRules::slow_read(), routes!(term_table_file))
        .api(routes!(pupil_report))
        .api(routes!(pupil_games))
        .api(routes!(pupil_insights))
        .api(routes!(list_earlier_guests))
        .api_with(RouteRules::storing(Stores::ROW), routes!(attach_guest))
        .api(routes!(detach_guest))
}

/// The term's table
///
/// For the class's teachers.
#[utoipa::path(
    get,
    path = "/classes/{id}/table",
    params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = OK, description = "The table", body = TermTable)),
)]
async fn term_table(
    State(classes): State<Arc<Classes>>,
    Me(me): Me,
    Path(id): Path<ClassId>,
) -> Result<Json<TermTable>> {
    classes.table(&id, &me.player.id).await.map(Json)
}

/// Download the term's table
///
/// For the class's teachers.
#[utoipa::path(
    get,
    path = "/classes/{id}/table.csv",
    params(("id" = String, Path), Wording),
    security(("token" = [])),
    responses((status = OK, description = "UTF-8, with a byte order mark", content_type = "text/csv")),
)]
async fn term_table_file(
    State(classes): State<Arc<Classes>>,
    Me(me): Me,
    Path(id): Path<ClassId>,
    Params(wording): Params<Wording>,
    download: Download,
) -> Result<Response> {
    let language = wording.language()?;
    let table = classes.table(&id, &me.player.id).await?;
    let write =
        move || spreadsheet::file("catchme-class", language, cells(&table, catalog(language)));
    download.run(write).await?
}

/// The headings, and then a row for each pupil. A cell is empty where the pupil took no part.
fn cells(table: &TermTable, words: &Catalog) -> Vec<Vec<String>> {
    let sums = ["name", "class-points", "class-tournaments", "class-tasks-solved", "class-stars"];
    let mut headings = Vec::from(sums.map(|key| words.say(key, &Value::Null)));
    let heading = |key, name: &str, made_at: Timestamp| {
        as_text(&words.say(key, &json!({"name": name, "date": made_at.strftime("%F").to_string()})))
    };
    for tournament in &table.tournaments {
        headings.push(heading("class-csv-tournament", &tournament.name, tournament.created_at));
    }
    for set in &table.homework {
        headings.push(heading("class-csv-homework", &set.title, set.created_at));
    }

    let mut rows = vec![headings];
    for row in &table.rows {
        let sums = [
            Some(row.sums.points),
            Some(row.sums.tournaments),
            row.sums.tasks_solved,
            row.sums.stars,
        ];
        let figures = sums.iter().chain(&row.points_in).chain(&row.solved_in);
        let figures = figures.map(|figure| figure.map(|it| it.to_string()).unwrap_or_default());
        rows.push([as_text(&row.sums.name)].into_iter().chain(figures).collect());
    }
    rows
}

/// A pupil's term
///
/// For the pupil and their teachers.
#[utoipa::path(
    get,
    path = "/classes/{id}/pupils/{player}",
    params(("id" = String, Path), ("player" = String, Path)),
    security(("token" = [])),
    responses((status = OK, description = "Their results", body = PupilReport)),
)]
async fn pupil_report(
    State(classes): State<Arc<Classes>>,
    Me(me): Me,
    Path((id, player)): Path<(ClassId, PlayerId)>,
) -> Result<Json<PupilReport>> {
    classes.report(&id, &me.player.id, &player).await.map(Json)
}

/// A pupil's games
///
/// For the pupil and their teachers. What an account plays outside the class is left out.
#[utoipa::path(
    get,
    path = "/classes/{id}/pupils/{player}/games",
    params(("id" = String, Path), ("player" = String, Path), Paging),
    security(("token" = [])),
    responses((status = OK, description = "The newest first", body = Page<Game>)),
)]
async fn pupil_games(
    State(classes): State<Arc<Classes>>,
    Me(me): Me,
    Path((id, player)): Path<(ClassId, PlayerId)>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Game>>> {
    classes.games_of(&id, &me.player.id, &player, paging.window()?).await.map(Json)
}

/// What a pupil keeps getting wrong
///
/// For the pupil and their teachers. It is `/me/insights` for the games that were played in the class.
#[utoipa::path(
    get,
    path = "/classes/{id}/pupils/{player}/insights",
    params(("id" = String, Path), ("player" = String, Path)),
    security(("token" = [])),
    responses((status = OK, description = "The figures so far", body = Insights)),
)]
async fn pupil_insights(
    State(classes): State<Arc<Classes>>,
    Extension(visitor): Extension<Visitor>,
    _: Me,
    Path((id, player)): Path<(ClassId, PlayerId)>,
) -> Result<Json<Insights>> {
    classes.insights_of(&id, &visitor.client, &player).await.map(Json)
}

/// List earlier guests
///
/// They took part in the tournaments or homework of the class's teachers, outside any class.
#[utoipa::path(
    get,
    path = "/classes/{id}/guests",
    params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = OK, description = "The guests, by name", body = Page<EarlierGuest>)),
)]
async fn list_earlier_guests(
    State(classes): State<Arc<Classes>>,
    Me(me): Me,
    Path(id): Path<ClassId>,
) -> Result<Json<Page<EarlierGuest>>> {
    classes.earlier_guests(&id, &me.player.id).await.map(whole_list)
}

/// Count an earlier guest's work as a pupil's
#[utoipa::path(
    put,
    path = "/classes/{id}/guests/{guest}",
    params(("id" = String, Path), ("guest" = String, Path)),
    security(("token" = [])),
    request_body = GuestAttachment,
    responses((status = NO_CONTENT, description = "Attached")),
)]
async fn attach_guest(
    State(classes): State<Arc<Classes>>,
    Me(me): Me,
    Path((id, guest)): Path<(ClassId, PlayerId)>,
    Input(GuestAttachment { pupil_id }): Input<GuestAttachment>,
) -> Result<StatusCode> {
    classes.attach_guest(&id, &me.player.id, guest, Some(pupil_id)).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Stop counting an earlier guest's work
#[utoipa::path(
    delete,
    path = "/classes/{id}/guests/{guest}",
    params(("id" = String, Path), ("guest" = String, Path)),
    security(("token" = [])),
    responses((status = NO_CONTENT, description = "Detached")),
)]
async fn detach_guest(
    State(classes): State<Arc<Classes>>,
    Me(me): Me,
    Path((id, guest)): Path<(ClassId, PlayerId)>,
) -> Result<StatusCode> {
    classes.attach_guest(&id, &me.player.id, guest, None).await?;
    Ok(StatusCode::NO_CONTENT)
}
