//! Puts each order into effect, in every feature that it concerns.
//!
//! An act can be undone before its order is obeyed, as while the server is stopped. So an order that
//! takes something away first checks that its cause still holds.

use std::sync::Arc;

use catchme_protocol::{HouseId, Lobby};
use futures_util::future::BoxFuture;

use super::App;
use crate::base::changes::Subject;
use crate::base::error::Result;
use crate::features::houses;
use crate::features::matches::Command;
use crate::features::orders::{Obey, Order};

impl Obey for App {
    fn obey(&self, order: Order) -> BoxFuture<'_, Result<()>> {
        Box::pin(self.carry_out(order))
    }
}

impl App {
    async fn carry_out(&self, order: Order) -> Result<()> {
        match order {
            Order::Player(change) => self.pass_on_player_change(change).await?,
            Order::RefreshHouse { house_id } => self.refresh_houses(vec![house_id]).await?,
            Order::RefreshHouses { house_ids } => self.refresh_houses(house_ids).await?,
            Order::RenameHouse { house_id } => {
                houses::forget_house(&self.db, &house_id);
                self.lobbies.refresh_house(&house_id).await?;
                self.refresh_houses_in_matches([house_id].into()).await;
            }
            Order::HideLine { game_id, line_id } => {
                self.matches.send_if_loaded(&game_id, Command::HideLine(line_id)).await;
            }
            Order::RefreshChat { game_id } => {
                self.matches.send_if_loaded(&game_id, Command::ChatChanged).await;
            }
            Order::EndTournament { tournament_id } => {
                self.tournaments.end_for_operator(&tournament_id).await?;
            }
            Order::LeaveClass { class_id, player_id } => {
                self.classes.finish_leaving(&class_id, &player_id).await?;
            }
            Order::DeleteClassGames { class_id, after_seq } => {
                self.classes.delete_games(&class_id, after_seq).await?;
            }
            Order::DeleteClass { class_id, pupil_ids } => {
                self.classes.finish_deletion(&class_id, pupil_ids).await?;
            }
        }
        Ok(())
    }

    /// Catches up with houses that have been hidden, shown again or deleted.
    pub(super) async fn refresh_houses(&self, ids: Vec<HouseId>) -> Result<()> {
        for id in &ids {
            houses::forget_house(&self.db, id);
        }
        let closed = houses::closed_houses(&self.db, &ids).await?;
        let offers_closed_house =
            |lobby: &Lobby| lobby.terms.house_id.as_ref().is_some_and(|id| closed.contains(id));
        self.lobbies.withdraw(offers_closed_house).await?;
        self.refresh_houses_in_matches(ids.into()).await;
        Ok(())
    }

    async fn refresh_houses_in_matches(&self, ids: Arc<[HouseId]>) {
        self.matches.send_to_all(|| Command::HousesChanged(ids.clone())).await;
        self.db.changes().note(ids.iter().cloned().map(Subject::House));
    }
}
