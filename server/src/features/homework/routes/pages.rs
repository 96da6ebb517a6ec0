//! The pages of homework, and the QR code of a set.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::Response;
use catchme_protocol::HomeworkId;
use serde_json::{Value, json};

use crate::base::error::Result;
use crate::features::homework::HomeworkSets;
use crate::features::houses::{read_its_house, read_position, read_their_houses};
use crate::http::{PageRequest, Read, Routes, Visit, WebPage, qr_picture};

pub fn routes() -> Routes<Arc<HomeworkSets>> {
    // A page is named by its script, in `web/assets/js/pages/` or `rare-pages/`.
    let page = |module| {
        WebPage::new(module)
            .with_words(&["solving", "puzzles", "homework"])
            .with_styles(&["solving", "puzzles"])
    };
    Routes::new()
        .page("/homework/new", page("set-homework").with_reads(new_set_reads))
        .page("/homework/add", page("assign").with_reads(assigning_reads))
        .page_with("/homework/{id}", page("set").with_reads(set_reads), set_page)
        .page_with("/homework/{id}/solve", page("task").with_reads(set_reads), set_page)
        .page_with("/homework/{id}/sheet", page("worksheet").with_reads(set_reads), set_page)
        .file("/homework/{id}/qr.svg", qr_code)
}

/// The class, and the puzzles that its new set begins with.
fn new_set_reads(page: &PageRequest) -> Vec<Read> {
    let Some(class) = page.query("class") else { return Vec::new() };
    let puzzles = Read::get(format!("/homework/puzzles?class_id={class}&limit=5"));
    vec![Read::get(format!("/classes/{class}")), puzzles.then_with("items", houses_of_puzzles)]
}

fn houses_of_puzzles(puzzles: &Value) -> Vec<Read> {
    read_their_houses(puzzles.as_array().into_iter().flatten())
}

/// The puzzle, the game or the house that a task is made from, and the sets that it can be added to.
fn assigning_reads(page: &PageRequest) -> Vec<Read> {
    let puzzle = page.query("puzzle").map(|id| format!("/puzzles/{id}"));
    let source = puzzle.or(page.query("game").map(|id| format!("/games/{id}")));
    let mut reads = Vec::from_iter(source.map(|path| Read::get(path).then(read_its_house)));
    if let Some(house_id) = page.query("house") {
        reads.extend(read_position(&house_id, json!(page.query_walls("moves"))));
    }
    if page.reader().is_some() {
        reads.push(Read::get("/homework?limit=100"));
    }
    reads
}

fn set_reads(page: &PageRequest) -> Vec<Read> {
    vec![Read::get(format!("/homework/{}", page.id())).then_with("tasks", houses_of_tasks)]
}

fn houses_of_tasks(tasks: &Value) -> Vec<Read> {
    let tasks = tasks.as_array().into_iter().flatten();
    read_their_houses(tasks.map(|task| &task["exercise"]))
}

/// The script draws the page. The server only gives it a title, and a description for link previews.
async fn set_page(
    State(sets): State<Arc<HomeworkSets>>,
    visit: Visit,
    Path(id): Path<HomeworkId>,
) -> Response {
    let set = match sets.summary(&id, visit.me.as_ref().map(|me| &me.id)).await {
        Ok(set) => set,
        Err(error) => return visit.error(&error),
    };
    let about = json!({"name": visit.words.player(&set.author), "count": set.task_count});
    visit.page(set.title, Some(visit.words.say("homework-about", &about)))
}

/// A QR code of the set's link. A class's set has none.
async fn qr_code(
    State(sets): State<Arc<HomeworkSets>>,
    visit: Visit,
    Path(id): Path<HomeworkId>,
) -> Result<Response> {
    let set = sets.summary(&id, None).await?;
    qr_picture(&visit.site.link_for_others(&format!("/homework/{}", set.id)))
}
