//! Finding an opponent: lobbies, challenges, the computer, and quick pairing.

mod challenges;
mod feed;
mod hosting;
mod open;
mod pairing;
mod routes;
mod seeks;
mod sql;
mod starting;
mod terms;

use std::sync::Arc;

use catchme_protocol::{GameId, Role};
use tokio::sync::mpsc::UnboundedReceiver;

pub use self::challenges::ChallengeNews;
use self::feed::Subscribers;
use self::open::OpenLobbies;
pub use self::routes::routes;
use self::seeks::Seeks;
pub use self::sql::challenges::{forget_closed, forget_old_challenges};
pub use self::sql::player_data::player_tables;
use crate::base::config::Waits;
use crate::base::error::Result;
use crate::base::ids::SocketId;
use crate::base::lock::Lock;
use crate::base::rates::Rates;
use crate::db::Db;
use crate::delivery::Hub;
use crate::features::game_setup::Stock;
use crate::features::games;
use crate::features::matches::{Happening, Matches, News};
use crate::game::scoresheet::Scoresheet;

pub struct Lobbies {
    db: Arc<Db>,
    hub: Arc<Hub>,
    matches: Arc<Matches>,
    stock: Arc<Stock>,
    rates: Arc<Rates>,
    waits: Arc<Waits>,
    open: OpenLobbies,
    seeks: Lock<Seeks>,
    subscribers: Subscribers,
}

impl Lobbies {
    pub async fn load(
        db: Arc<Db>,
        hub: Arc<Hub>,
        matches: Arc<Matches>,
        stock: Arc<Stock>,
        rates: Arc<Rates>,
        waits: Arc<Waits>,
    ) -> Result<Lobbies> {
        let mut stored = sql::lobbies(&db).await?;
        stored.iter_mut().for_each(|open| open.expires_at = hosting::expiry(open, &waits));
        let open = OpenLobbies::new(stored);
        let (seeks, subscribers) = (Lock::new(Seeks::new(hub.clone())), Subscribers::default());
        Ok(Lobbies { db, hub, matches, stock, rates, waits, open, seeks, subscribers })
    }

    /// Keeps up with games that start and end, however they came about.
    pub async fn listen(&self, mut news: UnboundedReceiver<News>) {
        while let Some(News { event, game, players, timed, .. }) = news.recv().await {
            match event {
                Happening::Started if timed => {
                    let against_computer = players.find(|id| id.starts_with("computer-")).is_some();
                    for role in Role::BOTH {
                        self.seeks.lock().withdraw_timed(&players[role]);
                        self.withdraw_timed(&players[role], &game, against_computer);
                    }
                }
                Happening::Ended => {
                    for role in Role::BOTH {
                        self.seeks.lock().end(&players[role], &game);
                    }
                }
                _ => {}
            }
        }
    }

    pub fn forget_socket(&self, socket: SocketId) {
        self.seeks.lock().forget_socket(socket);
        self.unsubscribe(socket);
    }

    /// The game that a lobby has become. The two have the same id.
    async fn game_of(&self, lobby_id: &GameId) -> Result<Scoresheet> {
        games::game(&self.db, lobby_id).await
    }
}
