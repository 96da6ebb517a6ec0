//! Showing a player's new name at the boards where they are.

use catchme_protocol::PlayerId;

use super::{Command, Matches};
use crate::base::error::Result;
use crate::features::games;

impl Matches {
    /// Shows a player's new name or kind in their live games. If they may chat freely, it also shows
    /// at once in the other games that they are following.
    pub async fn refresh_player(&self, player_id: &PlayerId) -> Result<()> {
        let mut game_ids = games::live_game_ids(&self.db, player_id).await?;
        if self.rename_rule.may_chat_freely(player_id).await? {
            game_ids.extend(self.hub.followed_by(player_id).iter().map(|topic| topic.game_id()));
        }
        game_ids.sort();
        game_ids.dedup();
        for game_id in game_ids {
            self.send_if_loaded(&game_id, Command::PlayerChanged(player_id.clone())).await;
        }
        Ok(())
    }
}
