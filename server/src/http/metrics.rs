//! The answer to `/metrics`.

use axum::http::header;
use axum::response::IntoResponse;

/// Sends rendered metrics with the content type that Prometheus expects.
pub fn open_metrics(text: String) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text)
}
