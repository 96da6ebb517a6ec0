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
/// order. It may wait for storage, for its client's share or for room in a match's queue.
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
    caller.reference =
        member("ref").map(Value::to_string).filter(|it| json::may_echo(it)).map(Into::into);
    let message = app.rates.messages.check(&caller.socket).and_then(|()| match &body {
        Ok((_, length)) if *length > limits::MESSAGE_BYTES => {
            Err(Error::too_large(limits::MESSAGE_BYTES))
        }
        Ok((body, _)) => Received::read(body).map_err(|error| Code::BadMessage.because(error)),
        Err(cause) => Err(Code::BadMessage.because(cause)),
    });
    match message {
        Ok(Received::Lobby(request)) => {
            Some(in_share(app, caller, |app, caller| propose(app, caller, request)))
        }
        Ok(Received::Inbox(request)) => {
            attend(app, caller, request);
            None
        }
        Ok(Received::Tournament(request)) => {
            let tournaments = app.tournaments.clone();
            Some(async move { tournaments.watch(caller, request).await }.boxed())
        }
        Ok(Received::Other(message)) => route(app, caller, message),
        Err(error) => {
            let game_id = member("game_id").and_then(Value::as_str).filter(|it| json::may_echo(it));
            let game_id = game_id.map(str::to_owned);
            Some(in_share(app, caller, |app, caller| async move {
                app.hub.refuse(&caller, error, game_id.as_deref());
            }))
        }
    }
}

/// Does `work` within the client's share. However many sockets a client opens, only a few of their
/// messages are under way at once, and the other sockets are not read meanwhile.
fn in_share<F: Future<Output = ()> + Send>(
    app: &Arc<App>,
    caller: Caller,
    work: impl FnOnce(Arc<App>, Caller) -> F + Send + 'static,
) -> Work {
    let app = app.clone();
    Box::pin(async move {
        let _share = app.shares.messages.take(&caller.client).await;
        // Boxed, so that the many that may be waiting do not each carry the room for it.
        Box::pin(work(app, caller)).await;
        // Moves get their turn before the client's next message does.
        tokio::task::yield_now().await;
    })
}

async fn propose(app: Arc<App>, caller: Caller, request: LobbyRequest) {
    let done = async {
        check_disk(&app, &caller)?;
        match request {
            LobbyRequest::CreateLobby(proposal) => {
                app.lobbies.create(&caller, proposal).await?;
                app.rates.disk.charge(&caller.client, limits::ROW_BYTES);
                Ok(())
            }
            LobbyRequest::QuickPair(wish) => app.lobbies.seek(&caller, wish).await,
            LobbyRequest::PlayComputer(game) => {
                app.lobbies.play_computer(&caller, game.level, game.proposal).await
            }
            other => Err(Error::internal(format!("{other:?} was not routed"))),
        }
    };
    if let Err(error) = done.await {
        app.hub.refuse(&caller, error, None);
    }
}

/// For a message that can lead to a new game. The game itself is charged as it starts, and is not
/// refused then, so that nobody's opponent or tournament suffers for their allowance.
fn check_disk(app: &App, caller: &Caller) -> Result<()> {
    app.rates.disk.check(&caller.client, limits::GAME_BYTES)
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
fn route(app: &Arc<App>, caller: Caller, message: ClientMessage) -> Option<Work> {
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
        Sent::Rematch { game_id } => {
            if let Err(error) = check_disk(app, &caller) {
                app.hub.refuse(&caller, error, Some(&game_id));
                return None;
            }
            (game_id, Request::Act(Action::Rematch))
        }
        Sent::OfferTakeback { game_id, version } => {
            (game_id, Request::Act(Action::OfferTakeback { version }))
        }
        Sent::AcceptTakeback { game_id, version } => {
            (game_id, Request::Act(Action::AcceptTakeback { version }))
        }
        Sent::Decline { game_id } => (game_id, Request::Act(Action::Decline)),
        Sent::Ping => {
            app.hub.reply(&caller, &ServerMessage::Pong);
            return None;
        }
        message => {
            return Some(in_share(app, caller, |app, caller| async move {
                if let Err(error) = carry_out(&app, &caller, message).await {
                    app.hub.refuse(&caller, error, None);
                }
            }));
        }
    };
    Some(to_match(app, game_id, caller, request))
}

/// What a player does in a game that is in memory goes straight to its queue. The rest is waited for:
/// it may have to load the game, and an `unwatch` straight after a `watch` must find it followed.
pub fn to_match(app: &Arc<App>, game_id: String, caller: Caller, request: Request) -> Work {
    let is_act = caller.client.player.is_some() && !matches!(request, Request::Watch { .. });
    if is_act && app.matches.is_loaded(&game_id) {
        let matches = app.matches.clone();
        return async move { matches.send(&game_id, Command::Request(caller, request)).await }
            .boxed();
    }
    in_share(app, caller, |app, caller| async move {
        app.matches.ask(&game_id, caller, request).await;
    })
}

async fn carry_out(app: &App, caller: &Caller, message: ClientMessage) -> Result<()> {
    use ClientMessage as Sent;
    match message {
        Sent::CancelLobby { lobby_id } => app.lobbies.cancel(caller, &lobby_id).await?,
        Sent::JoinLobby { lobby_id } => {
            check_disk(app, caller)?;
            app.lobbies.join(caller, &lobby_id).await?;
        }
        Sent::CancelPairing => app.lobbies.cancel_seek(caller)?,
        Sent::WatchLobbies => app.lobbies.subscribe(caller).await?,
        Sent::UnwatchLobbies => app.lobbies.unsubscribe(caller.socket),
        Sent::Unwatch { game_id } => {
            app.hub.unfollow(&game_id, caller.socket);
            app.matches.recheck([game_id.as_str().into()]);
            // It was not sent the inbox for the news of that game, if it is timed.
            caller.client.player.iter().for_each(|player| app.inboxes.refresh(player));
        }
        other => return Err(Error::internal(format!("{other:?} was not routed"))),
    }
    Ok(())
}
