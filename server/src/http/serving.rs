//! Accepting HTTP connections.

use std::net::IpAddr;
use std::time::Duration;

use axum::Router;
use axum::http::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tower::ServiceExt;

use crate::base::limits;
use crate::base::pools::request_threads;

/// Serves each connection in a task of `connections`, and never returns.
///
/// `prepare` is given each request, with the address that it came from, before it is routed. A client
/// has `slow_client` to send its headers.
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
        // The set keeps the result of each closed connection until it is taken.
        while connections.try_join_next().is_some() {}
        let (stream, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                // Usually the process has run out of files. New clients wait in the kernel's backlog.
                tracing::warn!(%error, "could not accept a connection");
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let _ = stream.set_nodelay(true);
        let prepare = prepare.clone();
        let router = router.clone();
        let service = hyper::service::service_fn(move |mut request: Request<Incoming>| {
            prepare(peer.ip(), &mut request);
            router.clone().oneshot(request)
        });
        let connection = http.serve_connection(TokioIo::new(stream), service).with_upgrades();
        connections.spawn_on(async move { drop(connection.await) }, request_threads());
    }
}
