//! The upgrade to a WebSocket.

use axum::Extension;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{State, WebSocketUpgrade};
use axum::response::Response;
use catchme_protocol::{PlayerKind, ServerMessage};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::connection::serve;
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::delivery::{Frame, Manner};
use crate::web::api::Routes;
use crate::web::http::{Params, Shared, Visitor};

/// A client's messages are far smaller, and every socket holds one such buffer.
const READ_BYTES: usize = 512;
/// Waiting frames go to the kernel together, up to this much at a time.
const WRITE_BYTES: usize = 16 * 1024;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(connect))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Options {
    /// With `asked`, the socket does not follow each new game of its player's by itself.
    follow: Option<String>,
}

/// The WebSocket
///
/// Its messages are `ClientMessage` and `ServerMessage`. Without a token it can only watch.
#[utoipa::path(get, path = "/ws", params(Options), responses((status = SWITCHING_PROTOCOLS, description = "Connected")))]
async fn connect(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Params(options): Params<Options>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response> {
    let upgrade = upgrade.map_err(|rejection| Code::BadRequest.because(rejection.body_text()))?;
    let identity = visitor.identity.as_ref();
    let is_bot = identity.is_some_and(|it| it.player.kind == PlayerKind::Bot);
    let manner = Manner { is_bot, selective: options.follow.as_deref() == Some("asked") };
    let admission = app.hub.admit(visitor.client, identity.map(|it| it.token), manner)?;
    if let Some(identity) = visitor.identity {
        if app.hub.sign_outs() != visitor.sign_outs {
            let is_member = app.store.identity(identity.token).await?.is_member;
            if app.config.members_only && !is_member {
                return Err(Code::MembersOnly.into());
            }
        }
        // Read after the admission, so that a game that starts now is in this or sends a snapshot.
        let game_ids = app.store.live_game_ids(&identity.player.id).await?;
        app.hub.send(admission.id(), &Frame::new(&ServerMessage::YourGames { game_ids }));
    }
    let upgrade = upgrade.read_buffer_size(READ_BYTES).write_buffer_size(WRITE_BYTES);
    let upgrade = upgrade.max_message_size(limits::FRAME_BYTES).max_frame_size(limits::FRAME_BYTES);
    // A task of its own, which does not keep the upgrade's state for as long as the socket lives.
    Ok(upgrade.on_upgrade(async |ws| drop(tokio::spawn(serve(app, ws, admission)))))
}
