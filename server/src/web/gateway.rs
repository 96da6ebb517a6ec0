//! All that a gateway serves: the WebSocket, `/healthz` and `/metrics`.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::Uri;
use axum::middleware::map_response;
use axum::response::IntoResponse;
use axum::routing::get;
use tokio::net::TcpListener;
use tokio::runtime::Handle;
use tokio::task::JoinSet;

use super::http::relay::{Arrival, SOCKET_PATH};
use super::{http, socket};
use crate::base::error::{Code, Error, Result};
use crate::gateways::Gateway;

/// Serves each connection in a task of `connections`, for ever.
pub async fn accept(gateway: &Arc<Gateway>, listener: TcpListener, connections: &mut JoinSet<()>) {
    let router = Router::new()
        .route(SOCKET_PATH, get(socket::connect_at_gateway))
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .fallback(async || Error::from(Code::NotFound))
        .method_not_allowed_fallback(async || Error::from(Code::MethodNotAllowed))
        .layer(map_response(async |response| http::guard::uncached(response)))
        .with_state(gateway.clone());
    let (slow_client, threads) = (gateway.waits().slow_client, Handle::current());
    let serving = http::serve(listener, router, slow_client, connections, move |peer, request| {
        let arrival = Arrival { peer, path: request.uri().path().to_owned() };
        let query = request.uri().query().unwrap_or_default();
        if arrival.path.ends_with(SOCKET_PATH)
            && let Ok(uri) = format!("{SOCKET_PATH}?{query}").parse::<Uri>()
        {
            *request.uri_mut() = uri;
        }
        request.extensions_mut().insert(arrival);
        // Its socket is to run here, and not on the threads that answer HTTP.
        request.extensions_mut().insert(threads.clone());
    });
    serving.await;
}

async fn health(State(gateway): State<Arc<Gateway>>) -> Result<&'static str> {
    if gateway.has_core() { Ok("ok\n") } else { Err(Code::ServerPaused.into()) }
}

async fn metrics(State(gateway): State<Arc<Gateway>>) -> impl IntoResponse {
    http::monitoring::open_metrics(gateway.metrics.render_sockets(&[
        ("sockets", "Open WebSockets", gateway.len()),
        ("core_linked", "1 while the core can be reached", usize::from(gateway.has_core())),
    ]))
}
