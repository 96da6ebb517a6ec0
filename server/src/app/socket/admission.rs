//! A socket's first and last moments at the core, whichever process holds it.

use std::sync::Arc;

use catchme_protocol::{PlayerKind, ServerMessage};
use serde::{Deserialize, Serialize};

use crate::app::App;
use crate::base::client::{Client, Network};
use crate::base::error::{Code, Result};
use crate::base::ids::TokenHash;
use crate::delivery::{Admission, Frame, NewSocket, Remote};
use crate::features::{accounts, games};
use crate::http::{Identity, Visitor};

/// What a gateway keeps for a socket, so that any core can admit it again. The token is checked afresh.
#[derive(Serialize, Deserialize)]
pub struct Ticket {
    network: Network,
    token: Option<TokenHash>,
    pub selective: bool,
}

impl Ticket {
    pub fn new(visitor: &Visitor, selective: bool) -> Ticket {
        let token = visitor.identity.as_ref().map(|identity| identity.token);
        Ticket { network: visitor.client.network, token, selective }
    }

    /// Who the socket belongs to now. Refuses a token that has been revoked, banned or shut out
    /// meanwhile.
    pub async fn visitor(&self, app: &App) -> Result<Visitor> {
        let sign_outs = app.hub.sign_outs();
        let identity = match self.token {
            Some(token) => Some(accounts::identity(&app.db, token).await?),
            None => None,
        };
        let client = Client { network: self.network, player: identity.as_ref().map(Identity::id) };
        let visitor = Visitor { identity, client, cookie: None, sign_outs };
        visitor.check_member(&app.config).map(|()| visitor)
    }
}

/// Adds the visitor's socket to the hub, and sends its first message. `remote` is set if a gateway
/// holds the socket.
pub async fn admit(
    app: &App,
    visitor: Visitor,
    selective: bool,
    remote: Option<Arc<Remote>>,
) -> Result<Admission> {
    let identity = visitor.identity.as_ref();
    let is_bot = identity.is_some_and(|identity| identity.player.kind == PlayerKind::Bot);
    let socket = NewSocket { is_bot, selective, remote };
    let admission =
        app.hub.admit(visitor.client, identity.map(|identity| identity.token), socket)?;
    // A sign-out between the check of the token and the admission would have missed this socket.
    if let Some(identity) = identity
        && app.hub.sign_outs() != visitor.sign_outs
    {
        let is_member = accounts::identity(&app.db, identity.token).await?.is_member;
        if app.config.members_only && !is_member {
            return Err(Code::MembersOnly.into());
        }
    }
    // The list is read after the admission. So a game that starts just now is either in the list,
    // or sends the socket a snapshot.
    tell_games(app, &admission).await?;
    Ok(admission)
}

/// Sends a player's socket the ids of their unfinished games.
pub async fn tell_games(app: &App, socket: &Admission) -> Result<()> {
    if let Some(player) = socket.caller().client.player {
        let game_ids = games::live_game_ids(&app.db, &player).await?;
        app.hub.send(socket.id(), &Frame::new(&ServerMessage::YourGames { game_ids }));
    }
    Ok(())
}

/// Tells the features that the socket has closed. One of its messages may still be under way.
pub fn depart(app: &App, socket: &Admission) {
    app.matches.recheck(socket.depart());
    app.tournaments.unwatch(socket.id());
}

/// Removes what the features keep for a closed socket, once its last message has been dealt with.
pub fn forget(app: &App, socket: &Admission) {
    app.lobbies.forget_socket(socket.id());
    app.inboxes.unwatch(&socket.caller());
    app.updates.unwatch(socket.id());
}
