//! Keeps each client of the API to its share of reads, and counts the small rows that it stores.

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::{Method, header};
use axum::middleware::Next;
use axum::response::Response;

use crate::base::limits;
use crate::web::http::{Shared, Visitor};

pub async fn keep_to_share(
    State(app): Shared,
    Extension(Visitor { client, .. }): Extension<Visitor>,
    request: Request,
    next: Next,
) -> Response {
    if request.method().is_safe() {
        if takes_turns_itself(request.uri().path()) {
            return next.run(request).await;
        }
        let _share = app.shares.read(&client).await;
        return next.run(request).await;
    }
    let bytes = stored_bytes(&request);
    let response = next.run(request).await;
    if bytes > 0 && client.player.is_some() && response.status().is_success() {
        app.rates.disk.charge(&client, bytes);
    }
    response
}

/// Downloads and the engine's answers can wait for long, and would hold up the client's other reads.
fn takes_turns_itself(path: &str) -> bool {
    [".zip", ".csv", "/review", "/report", "/questions"].iter().any(|end| path.ends_with(end))
}

/// About what the request leaves on disk, if it is one of those that no feature counts. A player can
/// have only so many of each kind, so none is refused: a debt refuses new games and guests instead.
fn stored_bytes(request: &Request) -> usize {
    let length = request.headers().get(header::CONTENT_LENGTH);
    let length = length.and_then(|it| it.to_str().ok()?.parse::<usize>().ok());
    let body = length.unwrap_or(limits::JSON_BODY_BYTES).min(limits::JSON_BODY_BYTES);
    let path: Vec<&str> = request.uri().path().split('/').skip(1).collect();
    match (request.method(), &path[..]) {
        (&Method::POST, ["puzzles", _, "moves" | "solution"]) => limits::DEED_BYTES,
        (&Method::PUT, ["me", "following" | "ignored", _]) => limits::ROW_BYTES,
        (&Method::POST, ["me", "tokens"]) => limits::ROW_BYTES,
        (&Method::PUT, ["me", "push"]) => limits::ROW_BYTES + 2 * body,
        (&Method::POST, ["me", "puzzles"] | ["reports"]) => limits::ROW_BYTES + 4 * body,
        _ => 0,
    }
}
