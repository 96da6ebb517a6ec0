//! `/healthz` and `/metrics`.

use std::sync::Arc;

use axum::extract::State;
use axum::response::IntoResponse;

use super::App;
use crate::base::error::{Code, Result};
use crate::http::{Routes, open_metrics};

pub fn routes() -> Routes<Arc<App>> {
    Routes::new().file("/healthz", health).file("/metrics", metrics)
}

async fn health(State(app): State<Arc<App>>) -> Result<&'static str> {
    app.db.check_readable().await?;
    if app.db.is_failing() { Err(Code::StorageUnavailable.into()) } else { Ok("ok\n") }
}

async fn metrics(State(app): State<Arc<App>>) -> impl IntoResponse {
    let text = app.metrics.render(&[
        ("sockets", "Open WebSockets", app.hub.len()),
        ("matches", "Matches in memory", app.matches.len()),
        ("lobbies", "Open lobbies", app.lobbies.len()),
        (
            "computer_replies",
            "Computer moves waiting or being searched",
            app.matches.computer_replies(),
        ),
        // Hosts know this gauge by the name in docs/hosting.md.
        (
            "studies",
            "Reviews, analyses and reports waiting or running",
            app.search_pools.analyses.jobs(),
        ),
        ("workers", "Workers that take jobs", app.workers.len()),
        ("worker_threads", "Threads that they lend", app.workers.threads()),
        ("fresh_houses", "Generated houses in stock", app.setups.houses_in_stock()),
        ("storage_failing", "1 while games cannot be stored", usize::from(app.db.is_failing())),
    ]);
    open_metrics(text)
}
