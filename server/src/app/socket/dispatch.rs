//! Reads a client's message, and hands it to whoever answers it.

use std::sync::Arc;

use catchme_protocol::{ClientMessage, GameId, ServerMessage};
use futures_util::FutureExt;

use crate::app::App;
use crate::base::error::Result;
use crate::base::json::Received;
use crate::base::limits;
use crate::delivery::Caller;
use crate::features::matches::{Command, Request};
use crate::features::tournaments::TableRows;
use crate::game::state::Action;
use crate::http::socket::Work;

/// Takes a message's text, or `None` for a binary frame. Returns the work that is left to do, if
/// the message could not be dealt with at once.
pub fn receive(app: &Arc<App>, mut caller: Caller, text: Option<&str>) -> Option<Work> {
    let Received { message, reference, game_id } = Received::read(text);
    caller.reference = reference;
    match app.rates.messages.check(&caller.socket).and(message) {
        Ok(message) => dispatch(app, caller, message),
        Err(error) => Some(in_share(app, caller, |app, caller| async move {
            app.hub.refuse(&caller, error, game_id.as_deref());
            Ok(())
        })),
    }
}

fn dispatch(app: &Arc<App>, caller: Caller, message: ClientMessage) -> Option<Work> {
    use ClientMessage as Sent;
    let act = |game_id, caller, action| to_match(app, game_id, caller, Request::Act(action));
    let work = match message {
        Sent::CreateLobby(terms) => in_share(app, caller, |app, caller| async move {
            check_disk(&app, &caller)?;
            app.lobbies.create(&caller, terms).await?;
            app.rates.disk.charge(&caller.client, limits::ROW_BYTES);
            Ok(())
        }),
        Sent::CancelLobby { lobby_id } => in_share(app, caller, |app, caller| async move {
            app.lobbies.cancel(&caller, &lobby_id).await
        }),
        Sent::JoinLobby { lobby_id } => in_share(app, caller, |app, caller| async move {
            check_disk(&app, &caller)?;
            app.lobbies.join(&caller, &lobby_id).await
        }),
        Sent::PlayComputer { level, terms } => {
            in_share(app, caller, move |app, caller| async move {
                check_disk(&app, &caller)?;
                app.lobbies.play_computer(&caller, level, terms).await
            })
        }
        Sent::QuickPair(wish) => in_share(app, caller, move |app, caller| async move {
            check_disk(&app, &caller)?;
            app.lobbies.seek(&caller, wish).await
        }),
        Sent::CancelPairing => {
            in_share(app, caller, |app, caller| async move { app.lobbies.cancel_seek(&caller) })
        }
        Sent::WatchLobbies => {
            in_share(app, caller, |app, caller| async move { app.lobbies.subscribe(&caller).await })
        }
        Sent::UnwatchLobbies => in_share(app, caller, |app, caller| async move {
            app.lobbies.unsubscribe(caller.socket);
            Ok(())
        }),

        Sent::Watch { game_id } => {
            to_match(app, game_id, caller, Request::Watch { previous_game_id: None })
        }
        Sent::Unwatch { game_id } => in_share(app, caller, |app, caller| async move {
            unwatch(&app, &caller, &game_id);
            Ok(())
        }),
        Sent::Chat { game_id, text } => to_match(app, game_id, caller, Request::Chat(text)),
        Sent::Move { game_id, version, wall } => {
            act(game_id, caller, Action::Move { version, wall })
        }
        Sent::Resign { game_id } => act(game_id, caller, Action::Resign),
        Sent::Abort { game_id } => act(game_id, caller, Action::Abort),
        Sent::Claim { game_id } => act(game_id, caller, Action::Claim),
        Sent::Rematch { game_id } => {
            if let Err(error) = check_disk(app, &caller) {
                app.hub.refuse(&caller, error, Some(&game_id));
                return None;
            }
            act(game_id, caller, Action::Rematch)
        }
        Sent::OfferTakeback { game_id, version } => {
            act(game_id, caller, Action::OfferTakeback { version })
        }
        Sent::AcceptTakeback { game_id, version } => {
            act(game_id, caller, Action::AcceptTakeback { version })
        }
        Sent::Decline { game_id } => act(game_id, caller, Action::Decline),

        Sent::WatchInbox => {
            if let Err(error) = app.inboxes.watch(&caller) {
                app.hub.refuse(&caller, error, None);
            }
            return None;
        }
        Sent::UnwatchInbox => {
            app.inboxes.unwatch(&caller);
            return None;
        }
        Sent::Attention { looking } => {
            app.inboxes.attend(&caller, looking);
            return None;
        }

        Sent::WatchTournament { tournament_id, offset, limit } => {
            let rows = TableRows::new(offset, limit, limits::DEFAULT_PAGE);
            app.tournaments.clone().watch_page(caller, tournament_id, rows).boxed()
        }
        Sent::WatchEntrant { tournament_id, player_id } => {
            app.tournaments.clone().watch_entrant(caller, tournament_id, player_id).boxed()
        }
        Sent::UnwatchTournament => {
            app.tournaments.unwatch(caller.socket);
            return None;
        }

        Sent::WatchPaths { paths } => {
            if let Err(error) = app.watch_paths(&caller, paths) {
                app.hub.refuse(&caller, error, None);
            }
            return None;
        }

        Sent::Ping => {
            app.hub.reply(&caller, &ServerMessage::Pong);
            return None;
        }
    };
    Some(work)
}

/// Does `work` within the client's share, and refuses the message if that fails. However many
/// sockets a client opens, only a few of their messages are under way at once, and the other sockets
/// are not read meanwhile.
fn in_share<F: Future<Output = Result<()>> + Send>(
    app: &Arc<App>,
    caller: Caller,
    work: impl FnOnce(Arc<App>, Caller) -> F + Send + 'static,
) -> Work {
    let app = app.clone();
    Box::pin(async move {
        let _share = app.http.shares.messages.take(&caller.client).await;
        // Boxed, so that the many that may be waiting do not each carry the room for it.
        let outcome = Box::pin(work(app.clone(), caller.clone())).await;
        if let Err(error) = outcome {
            app.hub.refuse(&caller, error, None);
        }
        // A gateway learns that a message is done with when the last copy of its caller is dropped.
        drop(caller);
        // Moves get their turn before the client's next message does.
        tokio::task::yield_now().await;
    })
}

/// For a message that can lead to a new game. The game itself is charged as it starts, and is not
/// refused then, so that nobody's opponent or tournament suffers for their allowance.
fn check_disk(app: &App, caller: &Caller) -> Result<()> {
    app.rates.disk.check(&caller.client, limits::GAME_BYTES)
}

/// What a player does in a game that is in memory goes straight to its queue. The rest is waited for:
/// it may have to load the game, and an `unwatch` straight after a `watch` must find it followed.
pub fn to_match(app: &Arc<App>, game_id: GameId, caller: Caller, request: Request) -> Work {
    let is_act = caller.client.player.is_some() && !matches!(request, Request::Watch { .. });
    if is_act && app.matches.is_loaded(&game_id) {
        let matches = app.matches.clone();
        return async move { matches.send(&game_id, Command::Request(caller, request)).await }
            .boxed();
    }
    in_share(app, caller, |app, caller| async move {
        app.matches.ask(&game_id, caller, request).await;
        Ok(())
    })
}

fn unwatch(app: &App, caller: &Caller, game_id: &GameId) {
    app.hub.unfollow(game_id, caller.socket);
    app.matches.recheck([game_id.as_str().into()]);
    // The socket was not sent the inbox for the news of a timed game that it followed.
    if let Some(player) = &caller.client.player {
        app.inboxes.refresh(player);
    }
}
