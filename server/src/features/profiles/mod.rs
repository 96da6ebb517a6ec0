//! What anybody can look up about a player: their results, their opponents and the leaderboards.

mod routes;
mod sql;

use std::sync::Arc;

use catchme_protocol::{PlayedHouse, Player, PlayerId, PlayerStats, Tally};

pub use self::routes::routes;
use self::sql::Leaderboard;
use crate::base::error::Result;
use crate::base::limits;
use crate::db::Db;
use crate::features::{games, players};

/// Where a method takes a `viewer`, it counts only the games that the viewer may see.
pub struct Profiles {
    db: Arc<Db>,
}

impl Profiles {
    pub fn new(db: Arc<Db>) -> Profiles {
        Profiles { db }
    }

    async fn player(&self, id: &PlayerId) -> Result<Player> {
        players::find(&self.db, id).await
    }

    async fn stats(&self, id: &PlayerId) -> Result<PlayerStats> {
        self.check_exists(id).await?;
        games::player_stats(&self.db, id).await
    }

    async fn played_houses(
        &self,
        id: &PlayerId,
        viewer: Option<&PlayerId>,
    ) -> Result<Vec<PlayedHouse>> {
        self.check_exists(id).await?;
        games::played_houses(&self.db, id, viewer).await
    }

    async fn opponents(&self, id: &PlayerId, viewer: Option<&PlayerId>) -> Result<Vec<Player>> {
        self.check_exists(id).await?;
        games::opponents(&self.db, id, viewer).await
    }

    /// The wins and losses of the player `id` against `other`.
    async fn score(
        &self,
        id: &PlayerId,
        other: &PlayerId,
        viewer: Option<&PlayerId>,
    ) -> Result<Tally> {
        tokio::try_join!(self.check_exists(id), self.check_exists(other))?;
        sql::count_score(&self.db, id, other, viewer).await
    }

    async fn leaderboard(&self, board: Leaderboard) -> Result<Vec<Player>> {
        sql::read_leaderboard(&self.db, board, limits::LARGEST_PAGE).await
    }

    /// Refuses an unknown player, for whom the other queries would merely find nothing.
    async fn check_exists(&self, id: &PlayerId) -> Result<()> {
        self.player(id).await?;
        Ok(())
    }
}
