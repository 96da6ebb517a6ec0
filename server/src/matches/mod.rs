//! Live matches. One task owns each, and everything else reaches it through the registry.

mod audience;
mod chat;
mod events;
mod launch;
mod play;
mod registry;
mod seats;
mod task;

use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{Game, WallId};
use tokio::sync::oneshot;
use tokio::time::Instant;

pub use self::launch::start;
pub use self::registry::{Handle, Registry};
pub use self::seats::Seats;
use crate::app::App;
use crate::base::error::{Code, Result};
use crate::game::scoresheet::Scoresheet;
use crate::game::state::{Action, GameState};
use crate::lobby;
use crate::web::socket::{Asker, Farewell};

/// A sender in a command tells by being dropped that the command has been dealt with.
pub enum Command {
    Begin(Box<launch::Opening>),
    Watch {
        asker: Asker,
        _done: oneshot::Sender<()>,
    },
    Leave {
        socket_id: u64,
        done: Option<oneshot::Sender<()>>,
    },
    Act {
        asker: Asker,
        action: Action,
    },
    Chat {
        asker: Asker,
        text: String,
    },
    /// Asks for the game as a spectator would see it.
    Look(oneshot::Sender<Result<Game>>),
    ComputerMove {
        version: u32,
        wall: Option<WallId>,
    },
    /// The deadline in the database has come.
    Wake,
    HideLine(String),
    HouseChanged(String),
    PlayerChanged(String),
    /// The player has been banned or deleted, and loses the game.
    Forfeit {
        player_id: String,
        _done: oneshot::Sender<()>,
    },
    Stop,
    #[cfg(test)]
    Panic,
}

/// Brings every timed game back after a restart, with its clock on hold.
pub async fn resume(app: &Arc<App>) -> Result<()> {
    for sheet in app.store.live_timed_games().await? {
        app.seats.restore(&sheet);
        let game = app.matches.get(app, &sheet.id);
        // One that waits for its host is loaded when somebody asks, like an untimed one.
        let command = if sheet.awaited.is_some() {
            Command::Wake
        } else {
            let table = GameState::resume(sheet, Duration::ZERO, app.waits.clone(), Instant::now());
            Command::Begin(launch::Opening::resumed(table))
        };
        game.send(command).await;
    }
    Ok(())
}

/// A stored game as it stands now, with running clocks if it is live.
pub async fn look(app: &Arc<App>, sheet: &Scoresheet) -> Result<Game> {
    let Some(game) = app.matches.loaded(&sheet.id).filter(|_| sheet.result.is_none()) else {
        return Ok(sheet.to_game());
    };
    let (reply, answer) = oneshot::channel();
    game.send(Command::Look(reply)).await;
    answer.await.map_err(|_| Code::Internal)?
}

/// Shows a player's new name or kind wherever they are sitting.
pub async fn refresh_player(app: &Arc<App>, player_id: &str) -> Result<()> {
    app.lobbies.refresh_host(&app.store.player(player_id).await?);
    let playing = app.store.live_game_ids(player_id).await?;
    let followed = app.hub.of(player_id).into_iter().flat_map(|socket| socket.followed());
    for game in
        playing.iter().filter_map(|id| app.matches.loaded(id)).chain(followed).collect::<Vec<_>>()
    {
        game.send(Command::PlayerChanged(player_id.to_owned())).await;
    }
    Ok(())
}

/// Closes the sockets and lobbies of a banned or deleted player, and forfeits their games.
pub async fn remove_player(app: &Arc<App>, player_id: &str, farewell: Farewell) -> Result<()> {
    app.hub.sign_out(player_id, None, farewell);
    lobby::withdraw(app, app.lobbies.of_host(player_id)).await?;
    // Twice, because losing a duel's first game starts its second.
    for _ in 0..2 {
        let mut pending = Vec::new();
        for id in app.store.live_game_ids(player_id).await? {
            let (done, forfeited) = oneshot::channel();
            app.matches
                .get(app, &id)
                .send(Command::Forfeit { player_id: player_id.to_owned(), _done: done })
                .await;
            pending.push(forfeited);
        }
        futures_util::future::join_all(pending).await;
    }
    let forfeit =
        || Command::Forfeit { player_id: player_id.to_owned(), _done: oneshot::channel().0 };
    app.matches.tell_all(forfeit).await;
    Ok(())
}
