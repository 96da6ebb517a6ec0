//! A class's pages, and its QR code.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::Response;
use catchme_protocol::{ClassId, PlayerId};

use super::join_link;
use crate::base::error::{Code, Result};
use crate::features::classes::Classes;
use crate::http::{PageRequest, Read, Routes, Visit, WebPage, qr_picture};

pub fn routes() -> Routes<Arc<Classes>> {
    let page = |module| WebPage::new(module).with_words(&["classes"]).with_styles(&["classes"]);
    let class = page("class").with_links_for_others();
    Routes::new()
        .page_with("/classes/{id}", class.with_reads(|page| vec![read(page, "")]), class_page)
        .page_with(
            "/classes/{id}/cards",
            page("class-cards").with_reads(reads_with_address),
            teachers_page,
        )
        .page_with(
            "/classes/{id}/lesson",
            page("class-lesson").with_reads(reads_with_address).without_footer(),
            class_page,
        )
        .page_with(
            "/classes/{id}/table",
            page("class-table").with_reads(|page| vec![read(page, "/table")]),
            teachers_page,
        )
        .page_with(
            "/classes/{id}/pupils/{player}",
            WebPage::new("class-pupil")
                .with_words(&["classes", "journey", "insights"])
                .with_styles(&["classes", "journey", "insights"])
                .with_reads(pupil_reads),
            pupil_page,
        )
        .file("/classes/{id}/qr.svg", qr_code)
}

/// A read of the page's class, or of something under it.
fn read(page: &PageRequest, rest: &str) -> Read {
    Read::get(format!("/classes/{}{rest}", page.id()))
}

fn reads_with_address(page: &PageRequest) -> Vec<Read> {
    vec![read(page, ""), read(page, "/address")]
}

fn pupil_reads(page: &PageRequest) -> Vec<Read> {
    let pupil = format!("/pupils/{}", page.segment(3));
    ["", "/games", "/insights"].map(|rest| read(page, &format!("{pupil}{rest}"))).into()
}

/// To somebody who is not signed in, as to any stranger, a class does not exist.
fn reader(visit: &Visit) -> Result<&PlayerId> {
    Ok(&visit.me.as_ref().ok_or(Code::ClassNotFound)?.id)
}

fn titled(visit: &Visit, title: Result<String>) -> Response {
    match title {
        Ok(title) => visit.page(title, None),
        Err(error) => visit.error(&error),
    }
}

async fn class_page(
    State(classes): State<Arc<Classes>>,
    visit: Visit,
    Path(id): Path<ClassId>,
) -> Response {
    let title = async { Ok(classes.outline(&id, reader(&visit)?).await?.name) };
    titled(&visit, title.await)
}

async fn teachers_page(
    State(classes): State<Arc<Classes>>,
    visit: Visit,
    Path(id): Path<ClassId>,
) -> Response {
    let title = async {
        let class = classes.outline(&id, reader(&visit)?).await?;
        if class.is_teacher { Ok(class.name) } else { Err(Code::NotTeacher.into()) }
    };
    titled(&visit, title.await)
}

async fn pupil_page(
    State(classes): State<Arc<Classes>>,
    visit: Visit,
    Path((id, pupil)): Path<(ClassId, PlayerId)>,
) -> Response {
    let title = async { Ok(classes.find_pupil(&id, reader(&visit)?, &pupil).await?.1.name) };
    titled(&visit, title.await)
}

async fn qr_code(
    State(classes): State<Arc<Classes>>,
    visit: Visit,
    Path(id): Path<ClassId>,
) -> Result<Response> {
    qr_picture(&join_link(&visit.site, &classes.code(&id, reader(&visit)?).await?))
}
