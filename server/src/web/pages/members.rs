//! An invitation to the site, and its QR code. Whoever has the code may see both.

use std::sync::Arc;

use axum::Router;
use axum::extract::Path;
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use super::shell::{Content, OpenVisit};
use crate::app::App;
use crate::base::error::{Code, Result};

pub fn router() -> Router<Arc<App>> {
    Router::new().route("/invite/{code}", get(page)).route("/invite/{code}/qr.svg", get(qr_code))
}

async fn check(app: &App, code: &str) -> Result<()> {
    if app.store.invitation_is_open(code).await? { Ok(()) } else { Err(Code::BadInvitation.into()) }
}

/// Only shows the invitation, so that a link preview makes no member.
async fn page(OpenVisit(visit): OpenVisit, Path(code): Path<String>) -> Response {
    match check(&visit.app, &code).await {
        Ok(()) => {
            let sentence = visit.say("invite-note");
            visit.render("invite", &visit.say("page-invite"), &sentence, Content::Door(&sentence))
        }
        Err(error) => visit.error(&error),
    }
}

async fn qr_code(
    OpenVisit(visit): OpenVisit,
    Path(code): Path<String>,
) -> Result<impl IntoResponse> {
    check(&visit.app, &code).await?;
    let path = format!("/invite/{code}");
    super::qr_picture(&visit.site.for_others(&visit.app).unwrap_or(visit.site).link(&path))
}
