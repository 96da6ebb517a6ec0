//! Looking at games: lists of them, single ones, and their records.

mod records;
mod routes;
mod zips;

use std::sync::Arc;

use catchme_protocol::{ByRole, Game, GameId, HouseId, HouseResults, Page};
use futures_util::future::try_join_all;

pub use self::routes::routes;
use crate::base::error::Result;
use crate::db::{Db, Window};
use crate::features::games::{self, GameFilter};
use crate::features::houses::{self, Houses};
use crate::features::matches::Matches;
use crate::game::scoresheet::Scoresheet;

pub struct History {
    db: Arc<Db>,
    matches: Arc<Matches>,
    houses: Arc<Houses>,
}

impl History {
    pub fn new(db: Arc<Db>, matches: Arc<Matches>, houses: Arc<Houses>) -> History {
        History { db, matches, houses }
    }

    /// The games that fit `filter`, newest first. Live ones have their running clocks.
    pub async fn list(&self, filter: &GameFilter, window: Window) -> Result<Page<Game>> {
        let mut page = self.with_clocks(games::list(&self.db, filter, window).await?).await?;
        if filter.live == Some(true) {
            // A game may have ended since it was read.
            page.items.retain(|game| game.position.result.is_none());
        }
        Ok(page)
    }

    /// The games as they stand now.
    pub async fn with_clocks(&self, page: Page<Scoresheet>) -> Result<Page<Game>> {
        let items = try_join_all(page.items.iter().map(|sheet| self.matches.look(sheet))).await?;
        Ok(Page { items, next: page.next })
    }

    async fn scoresheet(&self, id: &GameId) -> Result<Scoresheet> {
        games::find(&self.db, id).await
    }

    /// The game as it stands now, with its running clocks if it is live.
    pub async fn game(&self, id: &GameId) -> Result<Game> {
        let sheet = self.scoresheet(id).await?;
        self.matches.look(&sheet).await
    }

    /// How often each role has won in the house, in games between people.
    async fn house_results(&self, id: &HouseId) -> Result<HouseResults> {
        let house = houses::find_house(&self.db, id).await?;
        let tallies = games::house_tallies(&self.db, &house.id).await?;
        Ok(HouseResults { wins: ByRole::from_fn(|role| tallies[role].won) })
    }
}
