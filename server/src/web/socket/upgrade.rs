//! The upgrade to a WebSocket.

use std::sync::Arc;

use axum::Extension;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{State, WebSocketUpgrade};
use axum::http::HeaderMap;
use axum::response::Response;
use serde::Deserialize;
use tokio::runtime::Handle;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::admission::admit;
use super::connection::{End, serve};
use super::ends::AtCore;
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::gateways::Gateway;
use crate::web::api::Routes;
use crate::web::http::relay::Arrival;
use crate::web::http::{Params, Shared, Visitor};

/// A client's messages are far smaller, and every socket holds one such buffer.
const READ_BYTES: usize = 512;
/// Waiting frames go to the kernel together, up to this much at a time.
const WRITE_BYTES: usize = 16 * 1024;

type Upgrade = Result<WebSocketUpgrade, WebSocketUpgradeRejection>;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(connect))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Options {
    /// With `asked`, the socket does not follow each new game of its player's by itself.
    follow: Option<String>,
}

impl Options {
    fn is_selective(&self) -> bool {
        self.follow.as_deref() == Some("asked")
    }
}

/// The WebSocket
///
/// Its messages are `ClientMessage` and `ServerMessage`. Without a token it can only watch.
#[utoipa::path(get, path = "/ws", params(Options), responses((status = SWITCHING_PROTOCOLS, description = "Connected")))]
async fn connect(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Params(options): Params<Options>,
    upgrade: Upgrade,
) -> Result<Response> {
    let upgrade = checked(upgrade)?;
    let socket = admit(&app, visitor, options.is_selective(), None).await?;
    Ok(finish(upgrade, app.socket_threads.clone(), AtCore { app, socket }))
}

/// The same route at a gateway, which leaves every decision to the core.
pub async fn connect_at_gateway(
    State(gateway): State<Arc<Gateway>>,
    Extension(arrival): Extension<Arrival>,
    Extension(threads): Extension<Handle>,
    Params(options): Params<Options>,
    headers: HeaderMap,
    upgrade: Upgrade,
) -> Result<Response> {
    let upgrade = checked(upgrade)?;
    let seat = gateway.open(arrival.handshake(&headers, options.is_selective())).await?;
    Ok(finish(upgrade, threads, seat))
}

fn checked(upgrade: Upgrade) -> Result<WebSocketUpgrade> {
    upgrade.map_err(|rejection| Code::BadRequest.because(rejection.body_text()))
}

fn finish(upgrade: WebSocketUpgrade, threads: Handle, end: impl End) -> Response {
    let upgrade = upgrade.read_buffer_size(READ_BYTES).write_buffer_size(WRITE_BYTES);
    let upgrade = upgrade.max_message_size(limits::FRAME_BYTES).max_frame_size(limits::FRAME_BYTES);
    // A task of its own, which does not keep the upgrade's state for as long as the socket lives.
    upgrade.on_upgrade(async move |ws| drop(threads.spawn(serve(ws, end))))
}
