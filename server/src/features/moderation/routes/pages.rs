//! The moderators' pages. One script fills them all.

use std::sync::Arc;

use axum::response::Response;

use crate::base::error::Code;
use crate::features::moderation::Moderation;
use crate::http::{Routes, Visit, WebPage};

const PAGE: WebPage =
    WebPage::new("moderation").with_words(&["moderation"]).with_styles(&["moderation"]);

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
