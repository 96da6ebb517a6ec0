//! All that a gateway serves: the WebSocket, `/healthz` and `/metrics`.

use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use axum::extract::State;
use axum::http::{HeaderMap, Uri};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use tokio::net::TcpListener;
use tokio::runtime::Handle;
use tokio::task::JoinSet;

use super::Seat;
use super::gateway::Gateway;
use super::relay::{Arrival, SOCKET_PATH};
use crate::base::config::Waits;
use crate::base::error::{Code, Error, Result};
use crate::base::metrics::Metrics;
use crate::delivery::{CloseReason, Frame};
use crate::http;
use crate::http::Params;
use crate::http::socket::{Endpoint, SocketOptions, Upgrade, Work};

/// Serves each connection in a task of `connections`, for ever.
pub async fn accept(gateway: &Arc<Gateway>, listener: TcpListener, connections: &mut JoinSet<()>) {
    let router = Router::new()
        .route(SOCKET_PATH, get(connect))
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .fallback(async || Error::from(Code::NotFound))
        .method_not_allowed_fallback(async || Error::from(Code::MethodNotAllowed))
        .layer(map_response(async |response| http::uncached(response)))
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

/// Opens a socket, if the core admits it. A gateway leaves every such decision to the core.
async fn connect(
    State(gateway): State<Arc<Gateway>>,
    Extension(arrival): Extension<Arrival>,
    Extension(threads): Extension<Handle>,
    Params(options): Params<SocketOptions>,
    headers: HeaderMap,
    upgrade: Upgrade,
) -> Result<Response> {
    let seat = gateway.open(arrival.handshake(&headers, options.is_selective())).await?;
    Ok(upgrade.accept(threads, seat))
}

async fn health(State(gateway): State<Arc<Gateway>>) -> Result<&'static str> {
    if gateway.has_core() { Ok("ok\n") } else { Err(Code::ServerPaused.into()) }
}

async fn metrics(State(gateway): State<Arc<Gateway>>) -> impl IntoResponse {
    http::open_metrics(gateway.metrics.render_sockets(&[
        ("sockets", "Open WebSockets", gateway.len()),
        ("core_linked", "1 while the core can be reached", usize::from(gateway.has_core())),
    ]))
}

impl Endpoint for Seat {
    fn waits(&self) -> Waits {
        self.gateway.waits()
    }

    fn metrics(&self) -> &Metrics {
        &self.gateway.metrics
    }

    fn receive(&self, text: Option<&str>) -> Option<Work> {
        self.pass_on(text)
    }

    fn note_round_trip(&self, time: Duration) {
        *self.round_trip.lock() = time;
    }

    fn poll_take(&self, cx: &Context, frames: &mut Vec<Frame>) -> Poll<Option<CloseReason>> {
        self.outbox.poll_take(cx, frames)
    }

    fn depart(&self) {
        self.leave();
    }

    fn forget(&self) {}
}
