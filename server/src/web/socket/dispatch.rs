//! Reads a client's message, and hands it to whoever answers it.

use std::sync::Arc;

use catchme_protocol::{
    ClientMessage, InboxRequest, LobbyRequest, ServerMessage, TournamentRequest,
};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde::Deserialize;
use serde_json::Value;

use crate::app::App;
use crate::base::error::{Code, Error, Result};
use crate::base::{json, limits};
use crate::delivery::Caller;
use crate::game::state::Action;
use crate::matches::{Command, Request};

/// A message being dealt with. The socket's next one is read afterwards, so that they keep their
/// order. It may wait for storage or for room in a match's queue, and for nothing slower.
pub type Work = BoxFuture<'static, ()>;

/// A client's message, as the latest type that can hold it.
enum Received {
    Lobby(LobbyRequest),
    Inbox(InboxRequest),
    Tournament(TournamentRequest),
    Other(ClientMessage),
}

impl Received {
    fn read(body: &Value) -> serde_json::Result<Received> {
        match body["type"].as_str() {
            Some("create_lobby" | "play_computer" | "quick_pair") => {
                Deserialize::deserialize(body).map(Received::Lobby)
            }
            Some("watch_inbox" | "unwatch_inbox" | "attention") => {
                Deserialize::deserialize(body).map(Received::Inbox)
            }
            Some("watch_tournament" | "watch_entrant" | "unwatch_tournament") => {
                Deserialize::deserialize(body).map(Received::Tournament)
            }
            _ => Deserialize::deserialize(body).map(Received::Other),
        }
    }
}

/// Takes a message's text, or `None` for a binary frame.
pub fn receive(app: &Arc<App>, mut caller: Caller, text: Option<&str>) -> Option<Work> {
    let body = match text {
        Some(text) => json::object(text.as_bytes()).map(|body| (body, text.len())),
        None => Err("it must be a text frame".to_owned()),
    };
    let member = |name| body.as_ref().ok().and_then(|(body, _)| body.get(name));
    caller.reference = member("ref").map(|value| value.to_string().into());
    let message = app.rates.messages.check(&caller.socket).and_then(|()| match &body {
        Ok((_, length)) if *length > limits::MESSAGE_BYTES => {
            Err(Error::too_large(limits::MESSAGE_BYTES))
        }
        Ok((body, _)) => Received::read(body).map_err(|error| Code::BadMessage.because(error)),
        Err(cause) => Err(Code::BadMessage.because(cause)),
    });
    match message {
        Ok(Received::Lobby(request)) => Some(propose(app.clone(), caller, request).boxed()),
        Ok(Received::Inbox(request)) => {
            attend(app, caller, request);
            None
        }
        Ok(Received::Tournament(request)) => {
            app.tournaments.watch(caller, request);
            None
        }
        Ok(Received::Other(message)) => Some(route(app, caller, message)),
        Err(error) => {
            app.hub.refuse(&caller, error, member("game_id").and_then(Value::as_str));
            None
        }
    }
}

async fn propose(app: Arc<App>, caller: Caller, request: LobbyRequest) {
    let done = match request {
        LobbyRequest::CreateLobby(proposal) => app.lobbies.create(&caller, proposal).await,
        LobbyRequest::QuickPair(wish) => app.lobbies.seek(&caller, wish).await,
        LobbyRequest::PlayComputer(game) => {
            app.lobbies.play_computer(&caller, game.level, game.proposal).await
        }
        other => Err(Error::internal(format!("{other:?} was not routed"))),
    };
    if let Err(error) = done {
        app.hub.refuse(&caller, error, None);
    }
}

fn attend(app: &App, caller: Caller, request: InboxRequest) {
    match request {
        InboxRequest::WatchInbox => {
            if let Err(error) = app.inboxes.watch(&caller) {
                app.hub.refuse(&caller, error, None);
            }
        }
        InboxRequest::UnwatchInbox => app.inboxes.unwatch(&caller),
        InboxRequest::Attention { looking } => app.inboxes.attend(&caller, looking),
        other => {
            app.hub.refuse(&caller, Error::internal(format!("{other:?} was not routed")), None)
        }
    }
}

/// A message about a game goes to its match.
fn route(app: &Arc<App>, caller: Caller, message: ClientMessage) -> Work {
    use ClientMessage as Sent;
    let (game_id, request) = match message {
        Sent::Watch { game_id } => (game_id, Request::Watch { previous_game_id: None }),
        Sent::Chat { game_id, text } => (game_id, Request::Chat(text)),
        Sent::Move { game_id, version, wall } => {
            (game_id, Request::Act(Action::Move { version, wall }))
        }
        Sent::Resign { game_id } => (game_id, Request::Act(Action::Resign)),
        Sent::Abort { game_id } => (game_id, Request::Act(Action::Abort)),
        Sent::Claim { game_id } => (game_id, Request::Act(Action::Claim)),
        Sent::Rematch { game_id } => (game_id, Request::Act(Action::Rematch)),
        Sent::OfferTakeback { game_id, version } => {
            (game_id, Request::Act(Action::OfferTakeback { version }))
        }
        Sent::AcceptTakeback { game_id, version } => {
            (game_id, Request::Act(Action::AcceptTakeback { version }))
        }
        Sent::Decline { game_id } => (game_id, Request::Act(Action::Decline)),
        message => {
            let app = app.clone();
            return Box::pin(async move {
                if let Err(error) = carry_out(&app, &caller, message).await {
                    app.hub.refuse(&caller, error, None);
                }
            });
        }
    };
    // A `watch` is waited for, so that an `unwatch` straight after it finds the game followed.
    let (matches, is_watch) = (app.matches.clone(), matches!(request, Request::Watch { .. }));
    let command = Command::Request(caller, request);
    if is_watch {
        async move { matches.send_and_wait(&game_id, command).await }.boxed()
    } else {
        async move { matches.send(&game_id, command).await }.boxed()
    }
}

async fn carry_out(app: &App, caller: &Caller, message: ClientMessage) -> Result<()> {
    use ClientMessage as Sent;
    match message {
        Sent::CancelLobby { lobby_id } => app.lobbies.cancel(caller, &lobby_id).await?,
        Sent::JoinLobby { lobby_id } => app.lobbies.join(caller, &lobby_id).await?,
        Sent::CancelPairing => app.lobbies.cancel_seek(caller)?,
        Sent::WatchLobbies => app.lobbies.subscribe(caller).await?,
        Sent::UnwatchLobbies => app.lobbies.unsubscribe(caller.socket),
        Sent::Unwatch { game_id } => {
            app.hub.unfollow(&game_id, caller.socket);
            app.matches.recheck([game_id.as_str().into()]);
            // It was not sent the inbox for the news of that game, if it is timed.
            caller.client.player.iter().for_each(|player| app.inboxes.refresh(player));
        }
        Sent::Ping => app.hub.reply(caller, &ServerMessage::Pong),
        other => return Err(Error::internal(format!("{other:?} was not routed"))),
    }
    Ok(())
}
