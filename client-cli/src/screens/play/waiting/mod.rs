//! Waiting for an online game to begin: in a lobby, for quick pairing, or just for its snapshot.

mod keys;
mod messages;
mod state;
mod view;

use std::time::Duration;

pub use self::state::WaitEnd;
use self::state::Waiting;
use crate::failure::{Failure, Result};
use crate::tty;
use crate::ui::{Event, GameRequest, Navigation, Ui};

/// After waiting this long the user may be in another window, so the game's start rings the bell.
const RING_AFTER: Duration = Duration::from_secs(3);

/// Sends `request`, and shows the wait until there is a game or the user leaves.
pub async fn wait_for_game(ui: &mut Ui, request: &mut GameRequest) -> Result<WaitEnd> {
    // The user is back from a pastime, during which the search may have ended.
    if matches!(request, GameRequest::QuickPair(pairing) if pairing.resume)
        && !ui.online().search.take_back()
    {
        match ui.online().urgent_game() {
            Some((game_id, _)) => *request = GameRequest::Watch(game_id.clone()),
            None => return Ok(WaitEnd::Left(Navigation::Back)),
        }
    }
    let mut waiting = Waiting::new(ui.me().clone(), request);
    // A game of unknown id is recognised by being new. That needs the list of the user's games from
    // before, which the server sends only to a new socket.
    if waiting.is_game_id_unknown() && ui.online().is_greeted() {
        ui.online().reconnect().await;
    }
    view::draw(&mut waiting, ui)?;
    // If the socket has not been greeted yet, the request is sent when it is.
    if ui.online().is_greeted()
        && let Err(failure) = waiting.send_request(ui.connection()).await
    {
        retry_if_unreachable(&mut waiting, failure)?;
    }
    loop {
        waiting.watch_game_if_lobby_is_taken(ui.online());
        view::draw(&mut waiting, ui)?;
        let handled = match ui.next_event().await? {
            Event::Connection(event) => waiting.handle_connection_event(event, ui.online()).await,
            Event::Input(input) => waiting.handle_input(input, ui).await,
            Event::GoTo(destination) => {
                // A lobby stays open while its host looks elsewhere. Any other request is called off.
                if waiting.own_lobby.is_none() {
                    waiting.cancel(ui.online()).await;
                }
                return Ok(WaitEnd::Left(Navigation::Push(destination)));
            }
        };
        match handled {
            Ok(None) => {}
            Ok(Some(end)) => {
                if matches!(end, WaitEnd::GameBegun(..))
                    && waiting.started_at.elapsed() > RING_AFTER
                {
                    tty::ring_bell();
                }
                return Ok(end);
            }
            Err(failure) => retry_if_unreachable(&mut waiting, failure)?,
        }
    }
}

/// An outage does not end the wait. Any other failure does, and is handed back.
fn retry_if_unreachable(waiting: &mut Waiting, failure: Failure) -> Result<()> {
    match failure {
        Failure::Unreachable(_) => {
            waiting.retry_soon();
            Ok(())
        }
        failure => Err(failure),
    }
}
