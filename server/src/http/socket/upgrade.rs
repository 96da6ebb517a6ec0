//! The upgrade of an HTTP request to a WebSocket.

use axum::body::Body;
use axum::extract::FromRequestParts;
use axum::http::Request;
use axum::http::request::Parts;
use axum::response::Response;
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use serde::Deserialize;
use tokio::net::TcpStream;
use tokio::runtime::Handle;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use utoipa::IntoParams;

use super::connection::{Endpoint, serve};
use super::wire::Wire;
use crate::base::error::{Code, Error, Result};

/// The query of a request for a socket. It may also have `as=nobody`, for which see `http/nobody.rs`.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SocketOptions {
    /// With `asked`, the socket does not follow each new game of its player's by itself.
    follow: Option<String>,
}

impl SocketOptions {
    /// Whether the socket follows only the games that it asks for.
    pub fn is_selective(&self) -> bool {
        self.follow.as_deref() == Some("asked")
    }
}

/// A well-formed request for a socket, which has yet to be accepted.
pub struct Upgrade {
    acceptance: Response,
    /// Gives the connection, once `acceptance` has been sent on it.
    connection: OnUpgrade,
}

impl<S: Send + Sync> FromRequestParts<S> for Upgrade {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Upgrade> {
        let request = Request::from_parts(parts.clone(), ());
        let acceptance = create_response_with_body(&request, Body::empty)
            .map_err(|error| Code::BadRequest.because(error))?;
        let connection = parts.extensions.remove::<OnUpgrade>();
        let connection = connection
            .ok_or_else(|| Code::BadRequest.because("this connection cannot be upgraded"))?;
        Ok(Upgrade { acceptance, connection })
    }
}

impl Upgrade {
    /// Accepts the request. The socket is served on `threads`, and talks to `endpoint`.
    pub fn accept(self, threads: Handle, endpoint: impl Endpoint) -> Response {
        let Upgrade { acceptance, connection } = self;
        tokio::spawn(async move {
            // The client may have hung up meanwhile.
            let Ok(connection) = connection.await else { return };
            let parts =
                connection.downcast::<TokioIo<TcpStream>>().expect("`http::serve` uses TCP");
            let wire = Wire::new(parts.io.into_inner(), &parts.read_buf);
            // The socket gets a task of its own, so that the upgrade's state is freed at once.
            threads.spawn(serve(wire, endpoint));
        });
        acceptance
    }
}
