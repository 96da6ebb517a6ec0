//! Bringing a gateway's socket up to date after a break.

use std::sync::Arc;

use serde::Deserialize;

use super::admission::Ticket;
use super::{admission, dispatch};
use crate::app::App;
use crate::base::error::{Code, Error, Result};
use crate::base::ids::Topic;
use crate::base::time::now_ms;
use crate::cluster::gateways::Resumption;
use crate::delivery::{Admission, CloseReason, Remote};
use crate::features::matches::{Command, Request};

/// A game's start time is taken before the game is stored and announced. That takes less than this,
/// so games that started this long before the break are looked at too.
const STARTING_MS: i64 = 1000;

/// Admits the socket if it is new here, and sends it the present state of all that it watches.
/// Returns whether a game began for the socket during the break.
pub async fn resume(
    app: &Arc<App>,
    remote: &Arc<Remote>,
    socket: &mut Option<Admission>,
    resumption: Resumption,
    session: u64,
) -> Result<bool, CloseReason> {
    let Resumption { ticket, games, closed_game, watch_messages, away_ms, .. } = resumption;
    let ticket = Ticket::deserialize(ticket).map_err(|_| CloseReason::RESTART)?;
    let socket = match socket {
        Some(socket) => admission::tell_games(app, socket).await.map(|()| socket),
        None => {
            let visitor = ticket.visitor(app).await.map_err(reason_for)?;
            let admitted = admission::admit(app, visitor, ticket.selective, Some(remote.clone()));
            admitted.await.map(|admission| socket.insert(admission))
        }
    };
    let socket = socket.map_err(reason_for)?;

    let since = now_ms() - away_ms as i64 - STARTING_MS;
    let caller = socket.caller();
    let player = caller.client.player.as_ref().filter(|_| !ticket.selective);
    let earlier: Vec<_> = games.iter().chain(&closed_game).map(Topic::game_id).collect();
    let begun = app.matches.begun_since(since, player, &earlier).await.map_err(reason_for)?;
    // The games are sent in the order of their starts, so that each ending comes before the game
    // that follows from it.
    let older = games.iter().filter(|game| begun.iter().all(|(id, _)| **id != ***game));
    let mut due: Vec<_> = older.map(|game| (game.game_id(), None)).collect();
    due.extend(begun);
    // During the break, the core may have made the socket follow a game that the gateway never
    // heard of.
    for game in app.hub.following(socket.id()) {
        if due.iter().all(|(id, _)| **id != *game) {
            due.push((game.game_id(), None));
        }
    }
    let has_missed_a_start = due.iter().any(|(id, _)| games.iter().all(|game| **game != **id));
    for (id, previous_game_id) in due {
        let previous: Option<Topic> = previous_game_id.as_deref().map(Topic::from);
        if let Some(previous) = &previous {
            app.hub.unfollow(previous, socket.id());
        }
        app.matches.recheck(previous);
        let command = Command::Request(socket.caller(), Request::Watch { previous_game_id });
        app.matches.send_and_wait(&id, command).await;
    }
    for message in &watch_messages {
        if let Some(work) = dispatch::receive(app, socket.caller(), Some(message)) {
            work.await;
        }
    }
    // The socket counts as reachable only now, when each of its games has seen the break and given
    // back the lost time.
    remote.restore(session);
    if caller.client.player.is_some() {
        app.matches.recheck(app.hub.following(socket.id()));
    }
    Ok(has_missed_a_start)
}

fn reason_for(error: Error) -> CloseReason {
    match error.code {
        Code::Banned => CloseReason::BANNED,
        Code::BadToken | Code::MembersOnly => CloseReason::SIGNED_OUT,
        _ => CloseReason::RESTART,
    }
}
