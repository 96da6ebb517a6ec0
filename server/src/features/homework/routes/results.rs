//! Who solved what in a set of homework, as a file for spreadsheets.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::Response;
use catchme_protocol::{Catalog, Homework, HomeworkId, PlayerKind, Pupil, TaskWork, WorkState};
use serde_json::json;
use utoipa_axum::routes;

use crate::base::error::Result;
use crate::features::homework::HomeworkSets;
use crate::http::spreadsheet::{Wording, as_text};
use crate::http::{Download, Me, Params, RouteRules, Routes, catalog, spreadsheet};

pub fn routes() -> Routes<Arc<HomeworkSets>> {
    Routes::new().api_with(RouteRules::slow_read(), routes!(results_file))
}

/// Download the results of my set
#[utoipa::path(get, path = "/homework/{id}/results.csv", params(("id" = String, Path), Wording), security(("token" = [])), responses((status = OK, description = "UTF-8, with a byte order mark", content_type = "text/csv")))]
async fn results_file(
    State(homework): State<Arc<HomeworkSets>>,
    Me(me): Me,
    Path(id): Path<HomeworkId>,
    Params(wording): Params<Wording>,
    download: Download,
) -> Result<Response> {
    let language = wording.language()?;
    homework.check_author(&id, &me.player.id).await?;
    let set = homework.view(&id, Some(&me.player.id)).await?;
    let write = move || {
        let words = catalog(language);
        let rows = set.pupils.iter().map(|pupil| row(&set, pupil, words));
        let rows = [headings(&set, words)].into_iter().chain(rows).collect();
        spreadsheet::file("catchme-homework", language, rows)
    };
    download.run(write).await?
}

fn headings(set: &Homework, words: &Catalog) -> Vec<String> {
    let of_task = |number| {
        ["task-number", "task-slips"].map(|key| words.say(key, &json!({"number": number})))
    };
    let first =
        ["pupil-name", "pupil-account", "pupil-solved"].map(|it| words.say(it, &json!(null)));
    first.into_iter().chain((1..=set.tasks.len()).flat_map(of_task)).collect()
}

fn row(set: &Homework, pupil: &Pupil, words: &Catalog) -> Vec<String> {
    let account = if pupil.player.kind == PlayerKind::Guest { "" } else { &pupil.player.name };
    let solved = pupil.work.iter().filter(|work| work.state == WorkState::Solved).count();
    // A bare list of numbers would be read as a decimal or a date, so each wall is named in words.
    let cells = |work: &TaskWork| {
        let slips = work.slips.iter().map(|slip| words.say("work-slip", &json!(slip)));
        [words.say("work-state", &json!({"state": work.state})), Vec::from_iter(slips).join(", ")]
    };
    let tasks = set.tasks.iter().flat_map(|task| {
        pupil.work.iter().find(|work| work.task_id == task.id).map(cells).unwrap_or_default()
    });
    [as_text(&pupil.name), as_text(account), solved.to_string()].into_iter().chain(tasks).collect()
}
