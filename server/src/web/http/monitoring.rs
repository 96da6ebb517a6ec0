//! `/healthz` and `/metrics`.

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;

use super::Shared;
use crate::base::error::{Code, Result};

pub async fn health(State(app): Shared) -> Result<&'static str> {
    app.store.check_readable().await?;
    if app.store.is_failing() { Err(Code::StorageUnavailable.into()) } else { Ok("ok\n") }
}

pub async fn metrics(State(app): Shared) -> impl IntoResponse {
    let text = app.metrics.render(&[
        ("sockets", "Open WebSockets", app.hub.len()),
        ("matches", "Matches in memory", app.matches.len()),
        ("lobbies", "Open lobbies", app.lobbies.len()),
        (
            "computer_replies",
            "Computer moves waiting or being searched",
            app.matches.computer_replies(),
        ),
        ("studies", "Reviews, analyses and reports waiting or running", app.studies.jobs()),
        ("workers", "Workers that take jobs", app.workers.len()),
        ("worker_threads", "Threads that they lend", app.workers.threads()),
        ("fresh_houses", "Generated houses in stock", app.stock.len()),
        ("storage_failing", "1 while games cannot be stored", usize::from(app.store.is_failing())),
    ]);
    open_metrics(text)
}

pub fn open_metrics(text: String) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text)
}
