//! Puts each stored order into effect, in every feature that it concerns.
//!
//! An act can be undone before its order is obeyed, as while the server is stopped. So an order that
//! takes something away first checks that its cause still holds.

use std::sync::Arc;

use catchme_protocol::{HouseId, Lobby, PlayerId};
use futures_util::future::BoxFuture;

use super::App;
use crate::base::error::{Code, Result};
use crate::delivery::CloseReason;
use crate::features::matches::Command;
use crate::features::orders::{Obey, Order};
use crate::features::{houses, members, players};

impl Obey for App {
    fn obey(&self, order: Order) -> BoxFuture<'_, Result<()>> {
        Box::pin(self.carry_out(order))
    }
}

impl App {
    async fn carry_out(&self, order: Order) -> Result<()> {
        match order {
            Order::SignOut { player_id } => {
                self.accounts.passwords.forgive(&player_id);
                self.hub.sign_out(&player_id, None, CloseReason::SIGNED_OUT);
            }
            Order::Ban { player_id } => match players::check_active(&self.db, &player_id).await {
                Err(error) if error.code == Code::PlayerNotFound => {
                    self.remove_player(&player_id, CloseReason::BANNED).await?
                }
                is_active => is_active?,
            },
            Order::Erase { player_id, house_ids } => {
                self.hub.ignores.forget(&player_id);
                self.remove_player(&player_id, CloseReason::SIGNED_OUT).await?;
                self.refresh_houses(house_ids.into()).await?;
                self.db.note_erasure();
            }
            Order::RefreshHouse { house_id } => self.refresh_houses([house_id].into()).await?,
            Order::RenameHouse { house_id } => {
                houses::forget_house(&self.db, &house_id);
                self.lobbies.refresh_house(&house_id).await?;
                let ids: Arc<[HouseId]> = [house_id].into();
                self.matches.send_to_all(|| Command::HousesChanged(ids.clone())).await;
            }
            Order::HideLine { game_id, line_id } => {
                self.matches.send_if_loaded(&game_id, Command::HideLine(line_id)).await;
            }
            Order::RefreshChat { game_id } => {
                self.matches.send_if_loaded(&game_id, Command::ChatChanged).await;
            }
            Order::Rename { player_id, entries } => {
                for (tournament_id, name) in entries {
                    self.tournaments.rename_entrant(&tournament_id, &player_id, &name).await?;
                }
                self.accounts.show_name(&player_id).await?;
                // Their lines may be on show at games that they have left.
                self.matches.send_to_all(|| Command::PlayerChanged(player_id.clone())).await;
            }
            Order::ShutOut { player_ids } => {
                for player in player_ids.iter().filter(|_| self.config.members_only) {
                    if !members::is_member(&self.db, player).await? {
                        self.send_away(player, CloseReason::SIGNED_OUT).await?;
                    }
                }
            }
            Order::MoveGuest { guest_id, account_id } => {
                self.accounts.finish_move(&guest_id, &account_id).await?;
            }
            Order::EndTournament { tournament_id } => {
                self.tournaments.end_for_operator(&tournament_id).await?;
            }
        }
        Ok(())
    }

    /// Closes their sockets and their lobbies.
    async fn send_away(&self, player: &PlayerId, reason: CloseReason) -> Result<()> {
        self.hub.sign_out(player, None, reason);
        let is_theirs = |open: &Lobby| {
            open.host.id == **player || open.terms.opponent_id.as_deref() == Some(player)
        };
        self.lobbies.withdraw(is_theirs).await
    }

    async fn remove_player(&self, player: &PlayerId, reason: CloseReason) -> Result<()> {
        self.send_away(player, reason).await?;
        self.tournaments.remove_player(player).await?;
        self.tournaments.wind_up_without(player).await?;
        self.matches.forfeit_all(player).await
    }

    /// The houses have been hidden, shown again or deleted.
    async fn refresh_houses(&self, ids: Arc<[HouseId]>) -> Result<()> {
        ids.iter().for_each(|id| houses::forget_house(&self.db, id));
        let closed = houses::closed_houses(&self.db, &ids).await?;
        let is_among = |house: &HouseId| closed.contains(house);
        self.lobbies.withdraw(|it| it.terms.house_id.as_ref().is_some_and(is_among)).await?;
        self.matches.send_to_all(|| Command::HousesChanged(ids.clone())).await;
        Ok(())
    }
}
