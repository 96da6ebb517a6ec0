//! The server's CPU for each page, and for each `GET` in its OpenAPI document.

use std::collections::HashSet;

use serde_json::Value;

use super::fill::token;
use super::inputs::{PAGES, Request, Route};
use super::{cpu, shown};
use crate::server::Server;

pub const TARGET_MS: f64 = 50.0;

/// The engine's searches and the archives, whose cost has no bound. Each is asked once, as here.
const HEAVY: [(&str, &str, &str); 5] = [
    ("/games/{id}/review", "/games/g000000000000000500039/review?wait=true", "-"),
    ("/houses/{id}/report", "/houses/castle/report", "-"),
    ("/tournaments/{id}/questions", "/tournaments/t1000/questions", "-"),
    ("/tournaments/{id}/games.zip", "/tournaments/swiss/games.zip", "-"),
    ("/me/games.zip", "/me/games.zip", "visitor"),
];

#[derive(Clone)]
struct Timing {
    ms: f64,
    request: Request,
}

/// Times the routes that have `only` in their path. It prints every request that is over the target, and
/// the routes whose slowest request took the most. Unless the site `is_new`, and so has nothing for most
/// ids, a route that refuses every request fails the run.
pub async fn time_all(server: &Server, only: &str, is_new: bool) {
    let puzzles: Value = serde_json::from_str(&server.get("/api/v1/puzzles").await).unwrap();
    let puzzle = puzzles["items"][0]["id"].as_str().unwrap();
    let (mut slowest, mut all) = (Vec::new(), Vec::new());
    for route in routes(server).await.iter().filter(|route| route.path.contains(only)) {
        // The more filters a route has, the more of their combinations are tried.
        let draws = (0..200 + 60 * route.query.len().pow(2)).map(|_| route.draw(puzzle));
        let mut timings = Vec::new();
        for request in HashSet::<_>::from_iter(draws) {
            timings.extend(time(server, &request).await.map(|ms| Timing { ms, request }));
        }
        assert!(is_new || !timings.is_empty(), "{} is not timed: it only refuses", route.path);
        slowest.extend(timings.iter().max_by(|one, other| one.ms.total_cmp(&other.ms)).cloned());
        all.extend(timings);
    }
    for timings in [&mut all, &mut slowest] {
        timings.sort_by(|one, other| other.ms.total_cmp(&one.ms));
    }
    let over = all.partition_point(|timing| timing.ms > TARGET_MS);
    println!(
        "  {} different requests to {} routes and pages: median {:.1} ms, p99 {:.1} ms, {over} over {TARGET_MS} ms",
        all.len(),
        slowest.len(),
        all[all.len() / 2].ms,
        all[all.len() / 100].ms,
    );
    println!("  all those over, then the other routes' slowest requests, and each of them again:");
    let others = slowest.iter().filter(|timing| timing.ms <= TARGET_MS).take(shown());
    for Timing { ms, request } in all[..over].iter().chain(others) {
        let again = time(server, request).await.unwrap();
        println!("  {ms:7.1} {again:7.1} ms  {} as {}", request.address, request.viewer);
    }
}

pub async fn time_heavy(server: &Server) {
    println!("  searches and archives:");
    for (_, path, viewer) in HEAVY {
        let ms = time(server, &Request { address: format!("/api/v1{path}"), viewer }).await;
        println!("  {:7.0} ms  {path} as {viewer}", ms.expect(path));
    }
}

/// Every plain read. A socket's cost is the subject of other parts of the benchmark.
async fn routes(server: &Server) -> Vec<Route> {
    let document: Value = serde_json::from_str(&server.get("/api/v1/openapi.json").await).unwrap();
    let mut routes = Vec::new();
    for (path, methods) in document["paths"].as_object().unwrap() {
        let is_heavy = HEAVY.iter().any(|(route, ..)| route == path);
        if methods["get"].is_null() || is_heavy || path == "/ws" {
            continue;
        }
        let parameters = methods["get"]["parameters"].as_array().into_iter().flatten();
        let in_query = parameters.filter(|parameter| parameter["in"] == "query");
        let query = in_query.map(|parameter| parameter["name"].as_str().unwrap().to_owned());
        routes.push(Route { path: format!("/api/v1{path}"), query: query.collect() });
    }
    let pages = PAGES.split_whitespace();
    routes.extend(pages.map(|path| Route { path: path.to_owned(), query: Vec::new() }));
    routes
}

/// The server's CPU in milliseconds, compressing included. `None` if it refuses the request.
pub async fn time(server: &Server, Request { address, viewer }: &Request) -> Option<f64> {
    let mut request = server.http.get(format!("http://{}{address}", server.address));
    if *viewer != "-" {
        request = request.bearer_auth(token(viewer));
    }
    let before = cpu::used_ms(&server.process).await;
    let response = request.header("accept-encoding", "gzip").send().await.unwrap();
    let status = response.status();
    response.bytes().await.unwrap();
    assert!(!status.is_server_error(), "{address} as {viewer}: {status}");
    let ms = cpu::used_ms(&server.process).await - before;
    status.is_success().then_some(ms)
}
