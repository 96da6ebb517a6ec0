//! All that a gateway serves: the WebSocket, `/healthz` and `/metrics`.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, Uri};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use tokio::net::TcpListener;
use tokio::runtime::Handle;
use tokio::task::JoinSet;

use super::Gateway;
use crate::base::error::{Code, Error, Result};
use crate::cluster::gateways::Handshake;
use crate::cluster::gateways::handshake::SOCKET_PATH;
use crate::http;
use crate::http::Params;
use crate::http::socket::{SocketOptions, Upgrade};

/// What is noted in each request before it is routed.
#[derive(Clone)]
struct Arrival {
    peer: IpAddr,
    /// The path as the client sent it, with any base path.
    path: String,
    /// Where a socket is to run, which is not on the threads that answer HTTP.
    socket_threads: Handle,
}

/// Serves each connection in a task of `connections`, and never returns.
pub async fn accept(gateway: &Arc<Gateway>, listener: TcpListener, connections: &mut JoinSet<()>) {
    let router = Router::new()
        .route(SOCKET_PATH, get(connect))
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .fallback(async || Error::from(Code::NotFound))
        .method_not_allowed_fallback(async || Error::from(Code::MethodNotAllowed))
        .layer(map_response(async |response| http::uncached(response)))
        .with_state(gateway.clone());
    let slow_client = gateway.settings().waits.slow_client;
    let socket_threads = Handle::current();
    let serving = http::serve(listener, router, slow_client, connections, move |peer, request| {
        let path = request.uri().path().to_owned();
        // A gateway does not know the site's base path. It takes any, and the core checks it.
        let query = request.uri().query().unwrap_or_default();
        if path.ends_with(SOCKET_PATH)
            && let Ok(uri) = format!("{SOCKET_PATH}?{query}").parse::<Uri>()
        {
            *request.uri_mut() = uri;
        }
        let arrival = Arrival { peer, path, socket_threads: socket_threads.clone() };
        request.extensions_mut().insert(arrival);
    });
    serving.await;
}

/// Opens a socket, if the core admits it. A gateway leaves every such decision to the core.
async fn connect(
    State(gateway): State<Arc<Gateway>>,
    Extension(arrival): Extension<Arrival>,
    Params(options): Params<SocketOptions>,
    uri: Uri,
    mut headers: HeaderMap,
    upgrade: Upgrade,
) -> Result<Response> {
    http::drop_unwanted_credentials(&uri, &mut headers);
    let handshake = Handshake::new(arrival.peer, arrival.path, &headers, options.is_selective());
    let socket = gateway.open(handshake).await?;
    Ok(upgrade.accept(arrival.socket_threads, socket))
}

async fn health(State(gateway): State<Arc<Gateway>>) -> Result<&'static str> {
    if gateway.has_core() { Ok("ok\n") } else { Err(Code::ServerPaused.into()) }
}

async fn metrics(State(gateway): State<Arc<Gateway>>) -> impl IntoResponse {
    http::open_metrics(gateway.metrics.render_sockets(&[
        ("sockets", "Open WebSockets", gateway.open_sockets.len()),
        ("core_linked", "1 while the core can be reached", usize::from(gateway.has_core())),
    ]))
}
