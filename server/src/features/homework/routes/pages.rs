//! The pages of homework, and the QR code of a set.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::Response;
use catchme_protocol::HomeworkId;
use serde_json::json;

use crate::base::error::Result;
use crate::features::homework::HomeworkSets;
use crate::http::{Routes, Section, Visit, WebPage, qr_picture};

pub fn routes() -> Routes<Arc<HomeworkSets>> {
    // A page is named by its script, in `web/assets/js/pages/`.
    let page = |module| {
        WebPage::new(module)
            .in_section(Section::Puzzles)
            .with_words(&["solving", "puzzles", "homework"])
            .with_styles(&["solving", "puzzles"])
    };
    Routes::new()
        .page("/homework", page("homework"))
        .page("/homework/add", page("assign"))
        .page_with("/homework/{id}", page("set"), set_page)
        .page_with("/homework/{id}/solve", page("task"), set_page)
        .page_with("/homework/{id}/sheet", page("worksheet"), set_page)
        .file("/homework/{id}/qr.svg", qr_code)
}

/// The script draws the page. The server only gives it a title, and a description for link previews.
async fn set_page(
    State(sets): State<Arc<HomeworkSets>>,
    visit: Visit,
    Path(id): Path<HomeworkId>,
) -> Response {
    let set = match sets.summary(&id).await {
        Ok(set) => set,
        Err(error) => return visit.error(&error),
    };
    let about = json!({"name": visit.words.player(&set.author), "count": set.task_count});
    visit.page(set.title, Some(visit.words.say("homework-about", &about)))
}

/// A QR code of the set's link.
async fn qr_code(
    State(sets): State<Arc<HomeworkSets>>,
    visit: Visit,
    Path(id): Path<HomeworkId>,
) -> Result<Response> {
    let set = sets.summary(&id).await?;
    qr_picture(&visit.site.link_for_others(&format!("/homework/{}", set.id)))
}
