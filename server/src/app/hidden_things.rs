//! Says which feature decides whether an id in an address is hidden from its reader.

use std::sync::Arc;

use catchme_protocol::PlayerId;
use futures_util::future::BoxFuture;

use crate::base::error::Result;
use crate::db::Db;
use crate::features::class_members::{self, Thing};
use crate::features::lobby::Lobbies;
use crate::features::studies;
use crate::http::HiddenThings;

/// Hides a class's pupils, and all that they do, from everybody outside it.
pub struct ClassPrivacy {
    pub db: Arc<Db>,
    pub lobbies: Arc<Lobbies>,
}

impl HiddenThings for ClassPrivacy {
    fn check_may_see<'a>(
        &'a self,
        viewer: Option<&'a PlayerId>,
        path: Vec<String>,
    ) -> BoxFuture<'a, Result<()>> {
        Box::pin(async move {
            // Only moderators get in there. They learn a pupil's id only from a report, and must then be
            // able to look into it.
            if path.first().is_some_and(|first| first == "moderation") {
                return Ok(());
            }
            for pair in path.windows(2) {
                self.check_id(viewer, &pair[0], &pair[1]).await?;
            }
            Ok(())
        })
    }
}

impl ClassPrivacy {
    /// `list` is the part of a path that comes before `id`, such as `games` in `/games/ID`.
    pub async fn check_id(&self, viewer: Option<&PlayerId>, list: &str, id: &str) -> Result<()> {
        let thing = match list {
            "players" | "score" | "following" | "ignored" => Thing::Player,
            "games" => Thing::Game,
            "tournaments" => Thing::Tournament,
            "homework" => Thing::Homework,
            "studies" => return studies::check_same_class(&self.db, viewer, &id.into()).await,
            "lobbies" => return self.lobbies.check_may_see(viewer, &id.into()).await,
            _ => return Ok(()),
        };
        class_members::check_may_see(&self.db, viewer, thing, id).await
    }
}
