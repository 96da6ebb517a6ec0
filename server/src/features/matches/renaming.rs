//! A new name shows at the board at once. So where a player may not chat freely, changing a name
//! again and again would be a way to do so.

use catchme_protocol::PlayerId;

use super::{Command, Matches};
use crate::base::error::{Code, Result};
use crate::features::{games, moderation};

impl Matches {
    /// Refuses a player who may not chat freely and is in a game with another person. Call it before
    /// they rename anything that shows at a board: themselves, a house or an entrant.
    pub async fn check_may_rename(&self, player: &PlayerId) -> Result<()> {
        if !self.may_chat_freely(player).await?
            && games::is_playing_person(&self.parts.db, player).await?
        {
            return Err(Code::RenameInGame.into());
        }
        Ok(())
    }

    /// Shows a player's new name or kind in their unfinished games. If they may chat freely, it also
    /// shows at once in the other games that they are following.
    pub async fn refresh_player(&self, player: &PlayerId) -> Result<()> {
        let mut ids = games::live_game_ids(&self.parts.db, player).await?;
        if self.may_chat_freely(player).await? {
            ids.extend(self.parts.hub.followed_by(player).iter().map(|topic| topic.game_id()));
        }
        for id in ids {
            self.send_if_loaded(&id, Command::PlayerChanged(player.clone())).await;
        }
        Ok(())
    }

    async fn may_chat_freely(&self, player: &PlayerId) -> Result<bool> {
        let is_free = self.parts.chat_is_on && !self.parts.phrases_only;
        Ok(is_free && !moderation::is_silenced(&self.parts.db, player).await?)
    }
}
