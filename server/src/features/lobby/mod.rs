//! Finding an opponent: lobbies, challenges, the computer, and quick pairing.
//!
//! A *lobby* is an offer of a game. A public one is listed, lives only in memory, and lasts while its
//! host is connected. A private one is stored, and is reached by its link. A *challenge* is a private
//! lobby that is meant for one player. A game takes the id of the lobby that it came from.
//!
//! Quick pairing's searches and the public lobbies are one pool, in which `fit` says who meets whom.

mod challenges;
mod closing;
mod feed;
mod fit;
mod game_starts;
mod hosting;
mod open;
mod pairing;
mod routes;
mod seeks;
mod sql;
mod starting;
mod terms;

use std::sync::Arc;

use catchme_protocol::{ClassId, GameId, Lobby, Page, Player, PlayerId, PlayerKind};
use serde_json::json;

use self::feed::Subscribers;
pub use self::open::{OpenLobbies, PrivateLobbyNews};
pub use self::routes::{houses_of_games, read_overview, routes};
use self::seeks::Seeks;
pub use self::sql::challenges::{dismiss_answer, forget_old_challenges};
pub use self::sql::player_data::player_tables;
use crate::base::config::{Config, Waits};
use crate::base::error::{Code, Result};
use crate::base::ids::SocketId;
use crate::base::lock::Lock;
use crate::base::rates::Rates;
use crate::db::{Db, Window};
use crate::delivery::Hub;
use crate::features::class_members::{self, Thing};
use crate::features::game_setup::Setups;
use crate::features::games;
use crate::features::matches::Matches;
use crate::game::scoresheet::Scoresheet;

pub struct Lobbies {
    db: Arc<Db>,
    hub: Arc<Hub>,
    matches: Arc<Matches>,
    setups: Arc<Setups>,
    rates: Arc<Rates>,
    waits: Arc<Waits>,
    open: Arc<OpenLobbies>,
    seeks: Lock<Seeks>,
    subscribers: Subscribers,
    is_for_children: bool,
}

impl Lobbies {
    /// `matches` must have been built with [the start hook](OpenLobbies::start_hook) of `open`.
    pub fn new(
        open: Arc<OpenLobbies>,
        db: Arc<Db>,
        hub: Arc<Hub>,
        matches: Arc<Matches>,
        setups: Arc<Setups>,
        rates: Arc<Rates>,
        config: &Config,
    ) -> Lobbies {
        let waits = Arc::new(config.waits);
        let seeks = Lock::new(Seeks::new(hub.clone(), waits.host));
        let subscribers = Subscribers::default();
        let is_for_children = config.children;
        Lobbies {
            db,
            hub,
            matches,
            setups,
            rates,
            waits,
            open,
            seeks,
            subscribers,
            is_for_children,
        }
    }

    /// How many lobbies are open.
    pub fn len(&self) -> usize {
        self.open.len()
    }

    /// An open lobby. Refuses with `lobby_taken` if it has become a game.
    pub async fn find(&self, id: &GameId) -> Result<Lobby> {
        if let Some(lobby) = self.open.get(id) {
            Ok(lobby)
        } else if games::exists(&self.db, id).await? {
            Err(Code::LobbyTaken.with(json!({"game_id": id})))
        } else {
            Err(Code::LobbyNotFound.into())
        }
    }

    /// Refuses a viewer from whom the lobby's host or the player whom it challenges is hidden.
    pub async fn check_may_see(&self, viewer: Option<&PlayerId>, id: &GameId) -> Result<()> {
        let Some(lobby) = self.open.get(id) else {
            let check = class_members::check_may_see(&self.db, viewer, Thing::Game, id).await;
            return check.map_err(|error| match error.code {
                Code::GameNotFound => Code::LobbyNotFound.into(),
                _ => error,
            });
        };
        for player in [&lobby.host].into_iter().chain(&lobby.opponent) {
            if !class_members::may_see_player(&self.db, viewer, &player.id).await? {
                return Err(Code::LobbyNotFound.into());
            }
        }
        Ok(())
    }

    /// The socket has closed, so its seek and its subscription end.
    pub fn forget_socket(&self, socket: SocketId) {
        self.seeks.lock().forget_socket(socket);
        self.unsubscribe(socket);
    }

    fn list_public(&self, window: Window) -> Page<Lobby> {
        self.open.page(|lobby| !lobby.terms.private, window)
    }

    /// The public lobbies whose hosts are connected, oldest first.
    fn attended_lobbies(&self) -> Vec<Lobby> {
        let mut lobbies = self.open.matching(|lobby| !lobby.terms.private);
        lobbies.retain(|lobby| self.hub.is_online(&lobby.host.id));
        lobbies.sort_by_key(|lobby| lobby.created_at);
        lobbies
    }

    /// The class within which alone the player is paired, if they are a pupil.
    async fn class_of(&self, player: &Player) -> Result<Option<ClassId>> {
        match player.kind {
            PlayerKind::Pupil => class_members::class_of_pupil(&self.db, &player.id).await,
            _ => Ok(None),
        }
    }

    pub fn list_hosted_by(&self, host_id: &PlayerId, window: Window) -> Page<Lobby> {
        self.open.page(|lobby| lobby.host.id == *host_id, window)
    }

    /// The game that a lobby has become.
    async fn game_of(&self, lobby_id: &GameId) -> Result<Scoresheet> {
        games::find(&self.db, lobby_id).await
    }
}
