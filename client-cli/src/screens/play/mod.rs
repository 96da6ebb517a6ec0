//! Playing or watching a game: first the wait for it to begin, and then its board.

mod board;
mod waiting;

use catchme_protocol::ClientMessage;

use self::board::{Board, LiveGame};
use self::waiting::{WaitEnd, wait_for_game};
use crate::failure::Result;
use crate::offline_server::{OfflineServer, keyboard_player_id};
use crate::ui::{GameRequest, Navigation, Ui};

/// `request` is changed as things move on, so that running this again resumes them. For example,
/// `Host` becomes `Join` once the lobby is open, and `Watch` once the game has begun.
pub async fn run_online(ui: &mut Ui, request: &mut GameRequest) -> Result<Navigation> {
    let wants_rematch = matches!(request, GameRequest::AcceptRematch(_));
    let (game, house) = match wait_for_game(ui, request).await? {
        WaitEnd::GameBegun(game, house) => (*game, house),
        WaitEnd::Left(navigation) => return Ok(navigation),
    };
    // The waiting screen has shown it.
    ui.online().me.notice = None;

    let me = ui.me().clone();
    let live = LiveGame::new(game, me.player.id);
    if wants_rematch {
        if live.opponent_has_offer() {
            ui.connection().send(ClientMessage::Rematch { game_id: live.game.id.clone() });
        } else {
            ui.notify(say!("rematch-gone"));
        }
    }
    let mut board = Board::new(live, house, Some(me.api.clone()));
    let navigation = board.run(ui, None).await?;

    // After a rematch or a duel's first game, this is no longer the game that was asked for.
    let last_game_id = board.watched_game_id;
    if let Navigation::Back = navigation {
        let link = me.api.address.page_url(&["games", &last_game_id]);
        ui.notify(say!("game-link", link = link.as_str()));
    }
    *request = GameRequest::Watch(last_game_id);
    Ok(navigation)
}

pub async fn run_offline(ui: &mut Ui, server: OfflineServer) -> Result<Navigation> {
    let house = server.house();
    let (game, connection) = server.start().await?;
    let mut board = Board::new(LiveGame::new(game, keyboard_player_id()), house, None);
    Ok(match board.run(ui, Some(connection)).await? {
        // An offline game is not stored, so there would be nothing to come back to.
        Navigation::Push(destination) => Navigation::Replace(destination),
        navigation => navigation,
    })
}
