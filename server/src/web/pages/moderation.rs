//! The moderators' pages.

use std::sync::Arc;

use axum::Router;
use axum::response::Response;
use axum::routing::get;

use super::Visit;
use crate::app::App;
use crate::base::error::Code;

/// One module fills them all.
pub const PATHS: [&str; 6] = [
    "/moderation",
    "/moderation/players",
    "/moderation/players/{id}",
    "/moderation/log",
    "/moderation/invitations",
    "/moderation/status",
];

pub fn router() -> Router<Arc<App>> {
    PATHS.into_iter().fold(Router::new(), |router, path| router.route(path, get(page)))
}

async fn page(visit: Visit) -> Response {
    if visit.is_moderator {
        visit.page("moderation", visit.say("page-moderation"), None)
    } else {
        visit.error(&Code::NotModerator.into())
    }
}
