//! A new name shows at the board at once. So a player who may not chat freely could still talk, by
//! changing a name again and again. This rule prevents that.

use std::sync::Arc;

use catchme_protocol::PlayerId;

use super::sql;
use crate::base::config::Config;
use crate::base::error::{Code, Result};
use crate::db::Db;

#[derive(Clone)]
pub struct RenameRule {
    db: Arc<Db>,
    /// False if the site's chat is off, or is limited to ready-made phrases.
    site_has_free_chat: bool,
}

impl RenameRule {
    pub fn new(db: Arc<Db>, config: &Config) -> RenameRule {
        RenameRule { db, site_has_free_chat: config.chat && !config.children }
    }

    /// Refuses a player who may not chat freely and is in a game with another person. Call it before
    /// they rename anything that shows at a board: themselves, a house or an entrant.
    pub async fn check_may_rename(&self, player: &PlayerId) -> Result<()> {
        if !self.may_chat_freely(player).await? && sql::is_playing_person(&self.db, player).await? {
            return Err(Code::RenameInGame.into());
        }
        Ok(())
    }

    /// If this is false, a name that the player chooses must not be pushed to the screen of somebody
    /// who is not playing them now.
    pub async fn may_chat_freely(&self, player: &PlayerId) -> Result<bool> {
        Ok(self.site_has_free_chat && !sql::is_kept_from_free_chat(&self.db, player).await?)
    }
}
