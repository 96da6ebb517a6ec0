//! Showing a player's new name at the boards where they are.

use catchme_protocol::PlayerId;

use super::{Command, Matches};
use crate::base::error::Result;
use crate::features::games;

impl Matches {
    /// Shows a player's new name or kind in their unfinished games. If they may chat freely, it also
    /// shows at once in the other games that they are following.
    pub async fn refresh_player(&self, player: &PlayerId) -> Result<()> {
        let mut ids = games::live_game_ids(&self.parts.db, player).await?;
        if self.parts.rename_rule.may_chat_freely(player).await? {
            ids.extend(self.parts.hub.followed_by(player).iter().map(|topic| topic.game_id()));
        }
        ids.sort();
        ids.dedup();
        for id in ids {
            self.send_if_loaded(&id, Command::PlayerChanged(player.clone())).await;
        }
        Ok(())
    }
}
