//! Reads a client's message, and hands it to whoever answers it.

use std::pin::Pin;
use std::sync::Arc;

use axum::extract::ws::Message;
use catchme_protocol::{ClientMessage, ServerMessage, WallId};
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::oneshot;

use super::{Asker, Socket};
use crate::app::App;
use crate::base::error::{Code, Error, Result};
use crate::base::{json, limits};
use crate::game::state::Action;
use crate::lobby;
use crate::matches::{Command, Handle};

/// The part of a request that has to wait for something.
pub type Work = Pin<Box<dyn Future<Output = ()> + Send>>;

/// Nearly every message is this one, which is read without building a tree of values.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlainMove<'a> {
    r#type: &'a str,
    game_id: &'a str,
    version: u32,
    wall: WallId,
}

pub fn receive(app: &Arc<App>, socket: &Arc<Socket>, message: Message) -> Option<Work> {
    if let Message::Text(text) = &message
        && text.starts_with('{')
        && text.len() <= limits::MESSAGE_BYTES
        && let Ok(PlainMove { r#type: "move", game_id, version, wall }) = serde_json::from_str(text)
        && app.rates.messages.check(&socket.id).is_ok()
    {
        return act(
            app,
            Asker { socket: socket.clone(), reference: None },
            game_id,
            Action::Move { version, wall },
        );
    }
    let body = match message {
        Message::Text(text) => json::object(text.as_bytes()).map(|body| (body, text.len())),
        Message::Binary(_) => Err("it must be a text frame".to_owned()),
        Message::Ping(_) | Message::Pong(_) | Message::Close(_) => return None,
    };
    let member = |name| body.as_ref().ok().and_then(|(body, _)| body.get(name));
    let asker = Asker {
        socket: socket.clone(),
        reference: member("ref").map(|value| value.to_string().into()),
    };
    let request = app.rates.messages.check(&socket.id).and_then(|()| match &body {
        Ok((_, length)) if *length > limits::MESSAGE_BYTES => {
            Err(Error::too_large(limits::MESSAGE_BYTES))
        }
        Ok((body, _)) => {
            ClientMessage::deserialize(body).map_err(|error| Code::BadMessage.because(error))
        }
        Err(cause) => Err(Code::BadMessage.because(cause)),
    });
    match request {
        Ok(request) => route(app, asker, request),
        Err(error) => {
            asker.refuse(app, error, member("game_id").and_then(Value::as_str));
            None
        }
    }
}

fn route(app: &Arc<App>, asker: Asker, request: ClientMessage) -> Option<Work> {
    let (game_id, action) = match request {
        ClientMessage::Move { game_id, version, wall } => (game_id, Action::Move { version, wall }),
        ClientMessage::Resign { game_id } => (game_id, Action::Resign),
        ClientMessage::Abort { game_id } => (game_id, Action::Abort),
        ClientMessage::Claim { game_id } => (game_id, Action::Claim),
        ClientMessage::Rematch { game_id } => (game_id, Action::Rematch),
        ClientMessage::OfferTakeback { game_id, version } => {
            (game_id, Action::OfferTakeback { version })
        }
        ClientMessage::AcceptTakeback { game_id, version } => {
            (game_id, Action::AcceptTakeback { version })
        }
        ClientMessage::Decline { game_id } => (game_id, Action::Decline),
        request => {
            let app = app.clone();
            return Some(Box::pin(async move {
                if let Err(error) = carry_out(&app, &asker, request).await {
                    asker.refuse(&app, error, None);
                }
            }));
        }
    };
    act(app, asker, &game_id, action)
}

fn act(app: &Arc<App>, asker: Asker, game_id: &str, action: Action) -> Option<Work> {
    let game = find(app, &asker.socket, game_id);
    let letter = game.try_send(Command::Act { asker, action }).err()?;
    Some(Box::pin(async move { game.post(letter).await }))
}

async fn carry_out(app: &Arc<App>, asker: &Asker, request: ClientMessage) -> Result<()> {
    let socket = &asker.socket;
    if !matches!(
        request,
        ClientMessage::Ping | ClientMessage::Chat { .. } | ClientMessage::Unwatch { .. }
    ) {
        leave(socket, socket.make_room()).await;
    }
    match request {
        ClientMessage::CreateLobby(terms) => lobby::create(app, asker, terms).await?,
        ClientMessage::CancelLobby { lobby_id } => lobby::cancel(app, asker, &lobby_id).await?,
        ClientMessage::JoinLobby { lobby_id } => lobby::join(app, asker, &lobby_id).await?,
        ClientMessage::PlayComputer { level, terms } => {
            lobby::play_computer(app, asker, level, terms).await?
        }
        ClientMessage::QuickPair { clock, rated } => lobby::seek(app, asker, clock, rated).await?,
        ClientMessage::CancelPairing => app.pairing.cancel(asker)?,
        ClientMessage::WatchLobbies => lobby::subscribe(app, asker).await?,
        ClientMessage::UnwatchLobbies => app.feed.unsubscribe(socket),
        ClientMessage::Watch { game_id } => {
            // Waits, so that an `unwatch` straight after it finds the game followed.
            let (done, followed) = oneshot::channel();
            find(app, socket, &game_id)
                .send(Command::Watch { asker: asker.clone(), _done: done })
                .await;
            let _ = followed.await;
        }
        ClientMessage::Unwatch { game_id } => leave(socket, socket.unfollow(&game_id)).await,
        ClientMessage::Chat { game_id, text } => {
            find(app, socket, &game_id).send(Command::Chat { asker: asker.clone(), text }).await;
        }
        ClientMessage::Ping => asker.reply(&ServerMessage::Pong),
        other => return Err(Error::internal(format!("{other:?} was not routed"))),
    }
    Ok(())
}

/// Returns once nothing more of `game` can reach the socket.
async fn leave(socket: &Socket, game: Option<Handle>) {
    if let Some(game) = game {
        let (done, left) = oneshot::channel();
        game.send(Command::Leave { socket_id: socket.id, done: Some(done) }).await;
        let _ = left.await;
    }
}

fn find(app: &Arc<App>, socket: &Socket, game_id: &str) -> Handle {
    socket.find(game_id).unwrap_or_else(|| app.matches.get(app, game_id))
}
