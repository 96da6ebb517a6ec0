//! The upgrade of an HTTP request to a WebSocket.

use axum::extract::{FromRequestParts, WebSocketUpgrade};
use axum::http::request::Parts;
use axum::response::Response;
use serde::Deserialize;
use tokio::runtime::Handle;
use utoipa::IntoParams;

use super::connection::{Endpoint, serve};
use crate::base::error::{Code, Error, Result};
use crate::base::limits;

/// The size of each socket's buffer for reading. Nearly every message is far smaller than this.
const READ_BYTES: usize = 512;
/// Waiting frames go to the kernel together, up to this much at a time.
const WRITE_BYTES: usize = 16 * 1024;

/// The query of a request for a socket.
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
pub struct Upgrade(WebSocketUpgrade);

impl<S: Send + Sync> FromRequestParts<S> for Upgrade {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Upgrade> {
        match WebSocketUpgrade::from_request_parts(parts, state).await {
            Ok(upgrade) => Ok(Upgrade(upgrade)),
            Err(rejection) => Err(Code::BadRequest.because(rejection.body_text())),
        }
    }
}

impl Upgrade {
    /// Accepts the request. The socket is served on `threads`, and talks to `endpoint`.
    pub fn accept(self, threads: Handle, endpoint: impl Endpoint) -> Response {
        self.0
            .read_buffer_size(READ_BYTES)
            .write_buffer_size(WRITE_BYTES)
            .max_message_size(limits::FRAME_BYTES)
            .max_frame_size(limits::FRAME_BYTES)
            // The socket gets a task of its own, so that the upgrade's state is freed at once.
            .on_upgrade(async move |socket| drop(threads.spawn(serve(socket, endpoint))))
    }
}
