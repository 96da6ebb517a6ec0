//! The moderators' pages. One script fills them all.

use std::sync::Arc;

use axum::response::Response;

use crate::base::error::Code;
use crate::features::moderation::Moderation;
use crate::http::{PageRequest, Read, Routes, Visit, WebPage};

const PAGE: WebPage = WebPage::new("moderation")
    .with_words(&["moderation"])
    .with_styles(&["moderation"])
    .with_reads(reads);

pub fn routes() -> Routes<Arc<Moderation>> {
    Routes::new()
        .page_with("/moderation", PAGE, page)
        .page_with("/moderation/players", PAGE, page)
        .page_with("/moderation/players/{id}", PAGE, page)
        .page_with("/moderation/log", PAGE, page)
        .page_with("/moderation/invitations", PAGE.with_links_for_others(), page)
        .page_with("/moderation/status", PAGE, page)
}

async fn page(visit: Visit) -> Response {
    if !visit.is_moderator {
        return visit.error(&Code::NotModerator.into());
    }
    visit.page(visit.say("page-moderation"), None)
}

/// Every tab shows the count of open reports.
fn reads(page: &PageRequest) -> Vec<Read> {
    let path = match (page.segment(1), page.segment(2)) {
        ("", _) => {
            let is_closed = page.query("closed").as_deref() == Some("true");
            format!("/moderation/reports?closed={is_closed}")
        }
        ("players", "") => format!("/moderation/players?q={}", page.query("q").unwrap_or_default()),
        ("players", id) => format!("/moderation/players/{id}"),
        ("log", _) => "/moderation/acts".to_owned(),
        ("invitations", _) => "/moderation/invitations".to_owned(),
        _ => "/moderation/status".to_owned(),
    };
    vec![Read::get(path), Read::get("/moderation/open-reports")]
}
