//! Muting and blocking, which together are called *ignoring*.
//!
//! A player does not see the chat of somebody whom they have muted. A block also keeps the two from playing
//! each other. Every line of chat and every pairing asks about this, so the hub has a copy in memory.

use catchme_protocol::{Distance, Ignored, PlayerId};

use super::{People, sql};
use crate::base::error::{Code, Result};
use crate::db::Db;
use crate::delivery::Ignores;
use crate::features::orders::PlayerChange;
use crate::features::players;

/// Reads everybody's mutes and blocks, for the hub to start with.
pub async fn load_ignores(db: &Db) -> Result<Ignores> {
    let ignores = Ignores::default();
    for stored in sql::ignores::read_all(db).await? {
        ignores.set(&stored.player_id, &stored.other_id, Some(stored.distance()));
    }
    Ok(ignores)
}

impl People {
    /// Reads the mutes and blocks by a player and of them again, after a guest's have been added to those.
    pub async fn reload_ignores(&self, player: &PlayerId) -> Result<()> {
        let _in_order = self.changing_ignores.lock().await;
        for stored in sql::ignores::read_involving(&self.db, player).await? {
            self.hub.ignores.set(&stored.player_id, &stored.other_id, Some(stored.distance()));
        }
        Ok(())
    }

    /// Mutes or blocks `other`. With `keep_block`, a player who is blocked already stays so.
    pub(super) async fn ignore(
        &self,
        player: PlayerId,
        other: PlayerId,
        distance: Distance,
        keep_block: bool,
    ) -> Result<()> {
        if players::find(&self.db, &other).await?.id == player {
            return Err(Code::BadRequest.because("you cannot mute or block yourself"));
        }
        let _in_order = self.changing_ignores.lock().await;
        let distance =
            sql::ignores::ignore(&self.db, player.clone(), other.clone(), distance, keep_block)
                .await?;
        self.put_into_effect(player, other, Some(distance)).await;
        Ok(())
    }

    pub(super) async fn stop_ignoring(&self, player: PlayerId, other: PlayerId) -> Result<()> {
        let _in_order = self.changing_ignores.lock().await;
        sql::ignores::stop_ignoring(&self.db, player.clone(), other.clone()).await?;
        self.put_into_effect(player, other, None).await;
        Ok(())
    }

    async fn put_into_effect(
        &self,
        player_id: PlayerId,
        other_id: PlayerId,
        distance: Option<Distance>,
    ) {
        self.hub.ignores.set(&player_id, &other_id, distance);
        self.orders.announce(PlayerChange::IgnoreChanged { player_id, other_id }).await;
    }

    /// Everybody whom the player has muted or blocked, by name.
    pub(super) async fn ignored_by(&self, player: &PlayerId) -> Result<Vec<Ignored>> {
        let distances = self.hub.ignores.of(player).into_iter();
        let distances: Vec<_> = distances.map(|(id, how)| (PlayerId::from(&*id), how)).collect();
        let ids: Vec<_> = distances.iter().map(|(id, _)| id).collect();
        let mut players = players::find_many(&self.db, &ids).await?;
        let mut ignored = Vec::new();
        for (id, distance) in distances {
            ignored.extend(players.remove(&id).map(|player| Ignored { player, distance }));
        }
        ignored.sort_by(|one, other| one.player.name.cmp(&other.player.name));
        Ok(ignored)
    }
}
