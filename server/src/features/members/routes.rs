//! The page of an invitation to the site, and its QR code. Whoever has the code may see both.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::Response;

use super::Members;
use crate::base::error::Result;
use crate::http::{Content, OpenVisit, Routes, WebPage, qr_picture};

pub fn routes() -> Routes<Arc<Members>> {
    Routes::new()
        .page_with("/invite/{code}", WebPage::for_entering("invite"), page)
        .file("/invite/{code}/qr.svg", qr_code)
}

/// This only shows the invitation. Accepting it takes the press of a button, so a chat app that fetches
/// the link for a preview does not become a member.
async fn page(
    State(members): State<Arc<Members>>,
    OpenVisit(visit): OpenVisit,
    Path(code): Path<String>,
) -> Response {
    if let Err(error) = members.check_invitation(&code).await {
        return visit.error(&error);
    }
    let sentence = visit.say("invite-note");
    visit.written_page(&visit.say("page-invite"), &sentence, Content::Door(&sentence))
}

async fn qr_code(
    State(members): State<Arc<Members>>,
    OpenVisit(visit): OpenVisit,
    Path(code): Path<String>,
) -> Result<Response> {
    members.check_invitation(&code).await?;
    qr_picture(&visit.site.link_for_others(&format!("/invite/{code}")))
}
