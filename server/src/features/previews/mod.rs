//! The pictures in link previews, which a chat app shows beside a link to a game, a house, a study
//! or a lobby.
//!
//! A picture is drawn when it is first asked for, on one thread, and the latest few are cached.

mod drawing;
mod placing;
mod routes;

use std::sync::Arc;

use bytes::Bytes;
use catchme_protocol::{GameId, HouseId, StudyId, StudySummary, WallId};
use quick_cache::sync::Cache;

pub use self::routes::routes;
use crate::base::client::Client;
use crate::base::error::{Error, Result};
use crate::base::pools::{Pool, QueueLimits};
use crate::base::rates::Rates;
use crate::db::Db;
use crate::features::lobby::Lobbies;
use crate::features::{games, houses, studies};
use crate::game::scoresheet::Scoresheet;

const QUEUE_LIMITS: QueueLimits = QueueLimits { per_client: 64, per_network: 64 };
const CACHED_PICTURES: usize = 64;

pub struct Previews {
    db: Arc<Db>,
    lobbies: Arc<Lobbies>,
    rates: Arc<Rates>,
    pool: Pool,
    /// By house and moves. A picture has no words, so no change to a house outdates it.
    drawn: Cache<(HouseId, Option<Vec<WallId>>), Bytes>,
}

impl Previews {
    pub fn new(db: Arc<Db>, lobbies: Arc<Lobbies>, rates: Arc<Rates>) -> Previews {
        Previews {
            db,
            lobbies,
            rates,
            pool: Pool::new(1, QUEUE_LIMITS),
            drawn: Cache::new(CACHED_PICTURES),
        }
    }

    /// A PNG of the house, with the players after `moves`. Without `moves`, it shows no players.
    async fn picture(
        &self,
        client: &Client,
        house_id: &HouseId,
        moves: Option<Vec<WallId>>,
    ) -> Result<Bytes> {
        let house = houses::find_house(&self.db, house_id).await?;
        let key = (house.id.clone(), moves.clone());
        if let Some(png) = self.drawn.get(&key) {
            return Ok(png);
        }
        self.rates.pictures.check(&client.network)?;
        let drawing = self.pool.run(client, move || drawing::png(&house.plan, moves.as_deref()));
        let png = Bytes::from(drawing.await?.ok_or_else(|| Error::internal("a picture failed"))?);
        self.drawn.insert(key, png.clone());
        Ok(png)
    }

    async fn find_game(&self, id: &GameId) -> Result<Scoresheet> {
        games::find(&self.db, id).await
    }

    /// Finds only a study that anybody may read.
    async fn find_study(&self, id: &StudyId) -> Result<StudySummary> {
        studies::find_summary(&self.db, None, id).await
    }
}
