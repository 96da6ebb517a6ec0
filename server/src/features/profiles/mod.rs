//! What anybody can look up about a player: their results, their opponents and the leaderboards.

mod routes;

use std::sync::Arc;

use catchme_protocol::{PlayedHouse, Player, PlayerId, PlayerStats, Tally};

pub use self::routes::routes;
use crate::base::error::Result;
use crate::base::limits;
use crate::db::Db;
use crate::features::{games, people, players};

/// Where a method takes a `viewer`, it counts only the games that this player may see.
pub struct Profiles {
    db: Arc<Db>,
}

impl Profiles {
    pub fn new(db: Arc<Db>) -> Profiles {
        Profiles { db }
    }

    async fn player(&self, id: &PlayerId) -> Result<Player> {
        players::player(&self.db, id).await
    }

    async fn stats(&self, id: &PlayerId) -> Result<PlayerStats> {
        self.check_exists(id).await?;
        games::player_stats(&self.db, id).await
    }

    async fn played_houses(&self, id: &PlayerId, viewer: Option<&str>) -> Result<Vec<PlayedHouse>> {
        self.check_exists(id).await?;
        games::played_houses(&self.db, id, viewer).await
    }

    async fn opponents(&self, id: &PlayerId, viewer: Option<&str>) -> Result<Vec<Player>> {
        self.check_exists(id).await?;
        games::opponents(&self.db, id, viewer).await
    }

    /// The wins and losses of the player `id` against `other`.
    async fn score(&self, id: &PlayerId, other: &PlayerId, viewer: Option<&str>) -> Result<Tally> {
        tokio::try_join!(self.check_exists(id), self.check_exists(other))?;
        people::score(&self.db, id, other, viewer).await
    }

    async fn leaderboard(&self, of_bots: bool) -> Result<Vec<Player>> {
        games::leaderboard(&self.db, of_bots, limits::LARGEST_PAGE).await
    }

    /// An unknown player is refused, where the queries alone would give an empty answer.
    async fn check_exists(&self, id: &PlayerId) -> Result<()> {
        self.player(id).await.map(drop)
    }
}
