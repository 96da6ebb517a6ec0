//! Finding an opponent: lobbies, the computer, and quick pairing.

mod feed;
mod open;
mod pairing;
mod terms;

use std::sync::Arc;

use catchme_engine::Level;
use catchme_protocol::{Closure, Lobby, ServerMessage, Terms};
use jiff::Timestamp;
use serde_json::json;

pub use self::feed::{Feed, publish, subscribe};
pub use self::open::Lobbies;
pub use self::pairing::{Pairing, pair_waiting, seek};
use crate::app::App;
use crate::base::error::{Code, Result};
use crate::base::ids;
use crate::web::socket::{Asker, Frame, announce};
use crate::{matches, storage, studies};

pub async fn create(app: &Arc<App>, asker: &Asker, mut terms: Terms) -> Result<()> {
    let host = terms::proposer(app, asker).await?;
    let house = terms::check(app, &host, &mut terms).await?;
    let lobby = Lobby {
        id: ids::fresh(),
        host,
        terms,
        house_name: house.map(|house| house.plan.name().to_owned()),
        created_at: Timestamp::from_millisecond(storage::now()).unwrap_or_default(),
    };
    let lobby_id = lobby.id.clone();
    app.lobbies.add(lobby.clone())?;
    if lobby.terms.private {
        app.store.add_lobby(&lobby).await.inspect_err(|_| drop(app.lobbies.remove(&lobby_id)))?;
    }
    asker.reply(&ServerMessage::LobbyCreated { lobby_id });
    Ok(())
}

/// An open lobby, or why there is none.
pub async fn find(app: &App, id: &str) -> Result<Lobby> {
    match app.lobbies.get(id) {
        Some(lobby) => Ok(lobby),
        None => Err(app.store.game(id).await.map_or_else(
            |error| {
                if error.code == Code::GameNotFound { Code::LobbyNotFound.into() } else { error }
            },
            |_| Code::LobbyTaken.with(json!({"game_id": id})),
        )),
    }
}

pub async fn cancel(app: &App, asker: &Asker, id: &str) -> Result<()> {
    let player_id = asker.player_id()?;
    if find(app, id).await?.host.id != player_id {
        return Err(Code::NotHost.into());
    }
    close(app, id, Closure::Cancelled, Some(asker)).await
}

pub async fn join(app: &Arc<App>, asker: &Asker, id: &str) -> Result<()> {
    let guest = app.store.player(asker.player_id()?).await?;
    let Lobby { host, terms, .. } = find(app, id).await?;
    if host.id == guest.id {
        return Err(Code::OwnLobby.into());
    } else if app.ignores.keep_apart(&host.id, &guest.id) {
        return Err(Code::Blocked.into());
    }
    terms::check_player(app, &guest, terms.clock, terms.rated)?;

    let hold = app.lobbies.hold(id)?;
    let host_is_away = terms.private && terms.clock.is_some() && !app.hub.is_online(&host.id);
    let mut sheet =
        terms::scoresheet(app, id.to_owned(), &terms, app.store.player(&host.id).await?, guest)
            .await?;
    sheet.awaited = sheet.role_of(&host.id).filter(|_| host_is_away);
    matches::start(app, sheet, vec![asker.clone()]).await?;
    hold.remove();
    Ok(())
}

pub async fn play_computer(
    app: &Arc<App>,
    asker: &Asker,
    level: u8,
    mut terms: Terms,
) -> Result<()> {
    let player = terms::proposer(app, asker).await?;
    let level = Level::new(level).ok_or_else(|| Code::BadTerms.with(json!({"why": "level"})))?;
    if terms.rated {
        return Err(Code::BadTerms.with(json!({"why": "rated_computer"})));
    }
    if let Some(house) = terms::check(app, &player, &mut terms).await? {
        // The strongest level would be an analysis by another name.
        app.store.check_unsealed(&house.plan).await?;
    }
    let computer = app.store.player(&studies::computer_id(level)).await?;
    let sheet = terms::scoresheet(app, ids::fresh(), &terms, player, computer).await?;
    matches::start(app, sheet, vec![asker.clone()]).await
}

/// Closes the lobbies whose host has gone or whose day is over.
pub async fn sweep(app: Arc<App>) -> Result<()> {
    close_all(
        &app,
        app.lobbies.lapsed(&app.waits, |host_id| app.hub.is_online(host_id)),
        Closure::Expired,
    )
    .await
}

pub async fn withdraw(app: &App, ids: Vec<String>) -> Result<()> {
    close_all(app, ids, Closure::Withdrawn).await
}

/// A timed game has started: its commit removed the player's stored timed lobbies.
pub fn withdraw_timed(app: &App, player_id: &str, game_id: &str) {
    app.pairing.withdraw_timed(player_id);
    for lobby in app.lobbies.remove_timed(player_id).into_iter().filter(|lobby| lobby.id != game_id)
    {
        tell_host(app, lobby, Closure::Withdrawn, None);
    }
}

async fn close_all(app: &App, ids: Vec<String>, reason: Closure) -> Result<()> {
    for id in ids {
        match close(app, &id, reason, None).await {
            Err(error) if error.code == Code::StorageUnavailable => return Err(error),
            // Somebody may have taken it meanwhile.
            _ => {}
        }
    }
    Ok(())
}

async fn close(app: &App, id: &str, reason: Closure, asker: Option<&Asker>) -> Result<()> {
    let hold = app.lobbies.hold(id)?;
    if hold.lobby.terms.private {
        app.store.remove_lobby(id).await?;
    }
    tell_host(app, hold.remove(), reason, asker);
    Ok(())
}

fn tell_host(app: &App, lobby: Lobby, reason: Closure, asker: Option<&Asker>) {
    let message = ServerMessage::LobbyClosed { lobby_id: lobby.id, reason };
    announce(&Frame::new(&message), &app.hub.of(&lobby.host.id), asker);
}
