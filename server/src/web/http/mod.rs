//! HTTP connections, and what every request goes through.

mod body;
mod cookies;
mod device;
pub mod guard;
mod lan;
pub mod monitoring;
mod refusal;
pub mod relay;
mod site;

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::Request;
use axum::response::IntoResponse;
use axum::routing::get;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tower::ServiceExt;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::{
    DefaultPredicate, NotForContentType, Predicate, SizeAbove,
};

pub use self::body::{File, Input, Params};
pub use self::cookies::cookie;
pub use self::device::{Device, Held};
pub use self::guard::{Me, Visitor, guard};
pub use self::refusal::as_refusal;
pub use self::site::Site;
use super::{api, pages};
use crate::app::App;
use crate::base::error::Error;
use crate::base::limits;
use crate::base::workers::request_threads;

pub type Shared = State<Arc<App>>;

/// Serves each connection in a task of `connections`, for ever.
pub async fn accept(app: &Arc<App>, listener: TcpListener, connections: &mut JoinSet<()>) {
    let (router, slow_client, app) = (router(app), app.config.waits.slow_client, app.clone());
    let locate = move |peer, request: &mut Request<_>| site::locate(&app, peer, request);
    serve(listener, router, slow_client, connections, locate).await;
}

/// Each request goes through `prepare`, with the address that it came from, before it is routed.
pub async fn serve(
    listener: TcpListener,
    router: Router,
    slow_client: Duration,
    connections: &mut JoinSet<()>,
    prepare: impl Fn(IpAddr, &mut Request<Incoming>) + Clone + Send + 'static,
) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(slow_client)
        .max_buf_size(limits::HEADER_BYTES);
    loop {
        while connections.try_join_next().is_some() {}
        let (stream, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                // Out of files, usually. Those waiting stay in the backlog.
                tracing::warn!(%error, "could not accept a connection");
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let _ = stream.set_nodelay(true);
        let (prepare, router) = (prepare.clone(), router.clone());
        let service = hyper::service::service_fn(move |mut request: Request<Incoming>| {
            prepare(peer.ip(), &mut request);
            router.clone().oneshot(request)
        });
        let connection = http.serve_connection(TokioIo::new(stream), service).with_upgrades();
        connections.spawn_on(async move { drop(connection.await) }, request_threads());
    }
}

fn router(app: &Arc<App>) -> Router {
    let is_no_zip = NotForContentType::const_new("application/zip");
    Router::new()
        .nest(api::PREFIX, api::router(app))
        .route("/healthz", get(monitoring::health))
        .route("/metrics", get(monitoring::metrics))
        .merge(pages::router())
        .layer(
            CompressionLayer::new()
                .compress_when(DefaultPredicate::new().and(SizeAbove::new(1024)).and(is_no_zip)),
        )
        .layer(CatchPanicLayer::custom(|_| Error::internal("a request panicked").into_response()))
        .with_state(app.clone())
}
