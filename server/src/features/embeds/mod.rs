//! A game or a study, as a page for another site to frame.
//!
//! Everything under `/embed/` is asked for as nobody, whatever cookies the browser sends (see
//! `http/nobody.rs`). So these pages show only what a stranger could read.

mod routes;

use std::sync::Arc;

use catchme_protocol::{ByRole, GameId, Player, StudyId};

pub use self::routes::routes;
use crate::base::error::Result;
use crate::db::Db;
use crate::features::{games, studies};

pub struct Embeds {
    db: Arc<Db>,
}

impl Embeds {
    pub fn new(db: Arc<Db>) -> Embeds {
        Embeds { db }
    }

    async fn players(&self, id: &GameId) -> Result<ByRole<Arc<Player>>> {
        Ok(games::find(&self.db, id).await?.players)
    }

    async fn study_title(&self, id: &StudyId) -> Result<String> {
        Ok(studies::find_summary(&self.db, None, id).await?.title)
    }
}
