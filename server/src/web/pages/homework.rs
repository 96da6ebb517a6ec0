//! A set of homework's pages, and its QR code.

use std::sync::Arc;

use axum::Router;
use axum::extract::Path;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use serde_json::json;

use super::Visit;
use crate::app::App;
use crate::base::error::Result;

pub fn router() -> Router<Arc<App>> {
    let view = |module: &'static str| {
        get(async move |visit: Visit, Path(id): Path<String>| page(visit, &id, module).await)
    };
    Router::new()
        .route("/homework/{id}", view("set"))
        .route("/homework/{id}/solve", view("task"))
        .route("/homework/{id}/sheet", view("worksheet"))
        .route("/homework/{id}/qr.svg", get(qr_code))
}

async fn page(visit: Visit, id: &str, module: &str) -> Response {
    match visit.app.store.homework(id, None).await {
        Ok(set) => {
            let about = json!({"name": visit.words.player(&set.author), "count": set.task_count});
            visit.page(module, set.title, Some(visit.words.say("homework-about", &about)))
        }
        Err(error) => visit.error(&error),
    }
}

async fn qr_code(visit: Visit, Path(id): Path<String>) -> Result<impl IntoResponse> {
    let path = format!("/homework/{}", visit.app.store.homework(&id, None).await?.id);
    super::qr_picture(&visit.site.for_others(&visit.app).unwrap_or(visit.site).link(&path))
}
