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
#[utoipa::path(
    get,
    path = "/homework/{id}/results.csv",
    params(("id" = String, Path), Wording),
    security(("token" = [])),
    responses((
        status = OK,
        description = "UTF-8, with a byte order mark",
        content_type = "text/csv",
    )),
)]
async fn results_file(
    State(sets): State<Arc<HomeworkSets>>,
    Me(me): Me,
    Path(id): Path<HomeworkId>,
    Params(wording): Params<Wording>,
    download: Download,
) -> Result<Response> {
    let language = wording.language()?;
    sets.summary_for_teacher(&id, &me.player.id).await?;
    let set = sets.view(&id, Some(&me.player.id)).await?;
    let write = move || {
        let words = catalog(language);
        let mut rows = vec![headings(&set, words)];
        rows.extend(set.pupils.iter().map(|pupil| pupil_row(&set, pupil, words)));
        spreadsheet::file("catchme-homework", language, rows)
    };
    download.run(write).await?
}

/// Three columns about the pupil, and then two for each task.
fn headings(set: &Homework, words: &Catalog) -> Vec<String> {
    let mut cells = Vec::new();
    for key in ["pupil-name", "pupil-account", "pupil-solved"] {
        cells.push(words.say(key, &json!(null)));
    }
    for number in 1..=set.tasks.len() {
        cells.push(words.say("task-number", &json!({"number": number})));
        cells.push(words.say("task-slips", &json!({"number": number})));
    }
    cells
}

fn pupil_row(set: &Homework, pupil: &Pupil, words: &Catalog) -> Vec<String> {
    let account = match pupil.player.kind {
        PlayerKind::Guest | PlayerKind::Pupil => "",
        _ => &pupil.player.name,
    };
    let solved = pupil.work.iter().filter(|work| work.state == WorkState::Solved).count();
    let mut cells = vec![as_text(&pupil.name), as_text(account), solved.to_string()];
    for task in &set.tasks {
        match pupil.work.iter().find(|work| work.task_id == task.id) {
            Some(work) => cells.extend(work_cells(work, words)),
            None => cells.extend([String::new(), String::new()]),
        }
    }
    cells
}

/// How far the pupil has got with a task, and their wrong moves in it.
fn work_cells(work: &TaskWork, words: &Catalog) -> [String; 2] {
    let mut state = words.say("work-state", &json!({"state": work.state}));
    if work.late {
        state = words.say("work-late", &json!({"state": state}));
    }
    // A spreadsheet would read a bare list of numbers as a decimal or a date, so each slip is in
    // words.
    let slips: Vec<_> =
        work.slips.iter().map(|slip| words.say("work-slip", &json!(slip))).collect();
    [state, slips.join(", ")]
}
