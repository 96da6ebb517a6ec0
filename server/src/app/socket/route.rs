//! The route at which the core opens a socket of its own.

use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use axum::response::Response;
use utoipa_axum::routes;

use super::{admission, dispatch};
use crate::app::App;
use crate::base::config::Waits;
use crate::base::error::Result;
use crate::base::metrics::Metrics;
use crate::delivery::{Admission, CloseReason, Frame};
use crate::http::socket::{Endpoint, SocketOptions, Upgrade, Work};
use crate::http::{Params, Routes, Visitor};

pub fn routes() -> Routes<Arc<App>> {
    Routes::new().api(routes!(connect))
}

/// The WebSocket
///
/// Its messages are `ClientMessage` and `ServerMessage`. Without a token it can only watch.
#[utoipa::path(get, path = "/ws", params(SocketOptions),
    responses((status = SWITCHING_PROTOCOLS, description = "Connected")))]
async fn connect(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    Params(options): Params<SocketOptions>,
    upgrade: Upgrade,
) -> Result<Response> {
    let socket = admission::admit(&app, visitor, options.is_selective(), None).await?;
    Ok(upgrade.accept(app.socket_threads.clone(), CoreSocket { app, socket }))
}

/// A socket that the core holds itself, with no gateway in between.
struct CoreSocket {
    app: Arc<App>,
    socket: Admission,
}

impl Endpoint for CoreSocket {
    fn waits(&self) -> Waits {
        self.app.config.waits
    }

    fn metrics(&self) -> &Metrics {
        &self.app.metrics
    }

    fn receive(&self, text: Option<&str>) -> Option<Work> {
        dispatch::receive(&self.app, self.socket.caller(), text)
    }

    fn note_round_trip(&self, time: Duration) {
        self.socket.note_round_trip(time);
    }

    fn poll_take(&self, cx: &Context, frames: &mut Vec<Frame>) -> Poll<Option<CloseReason>> {
        self.socket.poll_take(cx, frames)
    }

    fn depart(&self) {
        admission::depart(&self.app, &self.socket);
    }

    fn forget(&self) {
        admission::forget(&self.app, &self.socket);
    }
}
