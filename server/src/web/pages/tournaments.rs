//! A tournament's pages, and its QR code.

use std::sync::Arc;

use axum::Router;
use axum::extract::Path;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use serde::Deserialize;

use super::Visit;
use crate::app::App;
use crate::base::error::{Code, Result};
use crate::web::http::Params;

pub fn router() -> Router<Arc<App>> {
    let view = |module: &'static str| {
        get(async move |visit: Visit, Path(id): Path<String>| page(visit, &id, module).await)
    };
    Router::new()
        .route("/tournaments/{id}", view("tournament"))
        .route("/tournaments/{id}/projector", view("projector"))
        .route("/tournaments/{id}/wall", view("wall"))
        .route("/tournaments/{id}/results", view("results"))
        .route("/tournaments/{id}/qr.svg", get(qr_code))
}

async fn page(visit: Visit, id: &str, module: &str) -> Response {
    match visit.app.store.tournament_header(id).await {
        Ok(header) => visit.page(module, header.terms.name, None),
        Err(error) => visit.error(&error),
    }
}

#[derive(Deserialize)]
struct Content {
    pass: Option<String>,
}

/// It leads to the tournament, or with a pass to the page that redeems it. The pass is not looked up,
/// so this is no way to guess one.
async fn qr_code(
    visit: Visit,
    Path(id): Path<String>,
    Params(Content { pass }): Params<Content>,
) -> Result<impl IntoResponse> {
    let id = visit.app.store.tournament_header(&id).await?.id;
    let path = match pass {
        None => format!("/tournaments/{id}"),
        Some(pass) if pass.len() == 8 && pass.bytes().all(|it| it.is_ascii_digit()) => {
            format!("/join?code={pass}")
        }
        Some(_) => return Err(Code::BadRequest.because("a pass has eight digits")),
    };
    super::qr_picture(&visit.site.for_others(&visit.app).unwrap_or(visit.site).link(&path))
}
