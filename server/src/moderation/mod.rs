//! Taking players, houses and chat lines out of the running server, and renaming houses in it.
//!
//! Whether the operator or a player asked for it, the change has been stored with an [`Order`].
//! Obeying an order twice does no harm, so it is cleared only afterwards, and a crash halfway
//! leaves nothing undone.

use std::sync::Arc;

use catchme_protocol::OpenLobby;
use tokio::sync::Mutex;

use crate::accounts::Accounts;
use crate::base::error::Result;
use crate::base::ids::{HouseId, PlayerId};
use crate::delivery::{CloseReason, Hub};
use crate::lobby::Lobbies;
use crate::matches::{Command, Matches};
use crate::storage::{Order, Store};
use crate::tournaments::Tournaments;

pub struct Moderation {
    store: Arc<Store>,
    hub: Arc<Hub>,
    matches: Arc<Matches>,
    lobbies: Arc<Lobbies>,
    tournaments: Arc<Tournaments>,
    accounts: Arc<Accounts>,
    obeying: Mutex<()>,
}

impl Moderation {
    pub fn new(
        store: Arc<Store>,
        hub: Arc<Hub>,
        matches: Arc<Matches>,
        lobbies: Arc<Lobbies>,
        tournaments: Arc<Tournaments>,
        accounts: Arc<Accounts>,
    ) -> Moderation {
        Moderation {
            store,
            hub,
            matches,
            lobbies,
            tournaments,
            accounts,
            obeying: Mutex::default(),
        }
    }

    /// Obeys every stored order. One that fails stays for the next call, and its cause is logged.
    pub async fn obey_orders(&self) {
        let _one_at_a_time = self.obeying.lock().await;
        for (seq, order) in self.store.orders().await.unwrap_or_default() {
            if self.obey(order).await.is_ok() {
                let _ = self.store.clear_order(seq).await;
            }
        }
    }

    async fn obey(&self, order: Order) -> Result<()> {
        match order {
            Order::SignOut { player_id } => {
                self.accounts.passwords.forgive(&player_id);
                self.hub.sign_out(&player_id, None, CloseReason::SIGNED_OUT);
            }
            Order::Ban { player_id } => self.remove_player(&player_id, CloseReason::BANNED).await?,
            Order::Erase { player_id, house_ids } => {
                self.hub.ignores.forget(&player_id);
                self.remove_player(&player_id, CloseReason::SIGNED_OUT).await?;
                self.refresh_houses(house_ids.into()).await?;
                self.store.empty_log().await?;
            }
            Order::RefreshHouse { house_id } => self.refresh_houses([house_id].into()).await?,
            Order::RenameHouse { house_id } => {
                self.store.forget_house(&house_id);
                self.lobbies.refresh_house(&house_id).await?;
                let ids: Arc<[HouseId]> = [house_id].into();
                self.matches.send_to_all(|| Command::HousesChanged(ids.clone())).await;
            }
            Order::HideLine { game_id, line_id } => {
                self.matches.send_if_loaded(&game_id, Command::HideLine(line_id)).await;
            }
            Order::EndTournament { tournament_id } => {
                self.tournaments.end_for_operator(&tournament_id).await?;
            }
        }
        Ok(())
    }

    async fn remove_player(&self, player: &PlayerId, reason: CloseReason) -> Result<()> {
        self.hub.sign_out(player, None, reason);
        let is_theirs = |open: &OpenLobby| {
            open.lobby.host.id == **player || open.opponent_id.as_deref() == Some(player)
        };
        self.lobbies.withdraw(is_theirs).await?;
        self.tournaments.remove_player(player).await?;
        self.matches.forfeit_all(player).await
    }

    /// The houses have been hidden, shown again or deleted.
    async fn refresh_houses(&self, ids: Arc<[HouseId]>) -> Result<()> {
        ids.iter().for_each(|id| self.store.forget_house(id));
        let is_among = |house: &String| ids.iter().any(|id| **id == *house);
        self.lobbies.withdraw(|it| it.lobby.terms.house_id.as_ref().is_some_and(is_among)).await?;
        self.matches.send_to_all(|| Command::HousesChanged(ids.clone())).await;
        Ok(())
    }
}
