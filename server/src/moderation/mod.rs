//! Keeping order: complaints, moderators' acts, and putting those into effect in the running server.
//!
//! Whether a moderator, the operator or a player asked for it, a change is stored with an [`Order`].
//! Obeying an order twice does no harm, so it is cleared only afterwards, and a crash halfway
//! leaves nothing undone. An act can be undone before its order is obeyed, as while the server is
//! stopped, so an order that takes something away first checks that its cause still holds.

mod requests;

use std::sync::Arc;

use catchme_protocol::{HouseId, Lobby, PlayerId};
use catchme_rules::text;
use serde_json::json;
use tokio::sync::Mutex;

pub use self::requests::{ActRequest, ActResult, clean_label, random_password};
use crate::accounts::Accounts;
use crate::base::client::Network;
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::base::rates::Rates;
use crate::delivery::{CloseReason, Hub};
use crate::lobby::Lobbies;
use crate::matches::{Command, Matches};
use crate::storage::{Order, Store, Subject};
use crate::tournaments::Tournaments;

pub struct Moderation {
    pub store: Arc<Store>,
    pub hub: Arc<Hub>,
    pub matches: Arc<Matches>,
    pub lobbies: Arc<Lobbies>,
    pub tournaments: Arc<Tournaments>,
    pub accounts: Arc<Accounts>,
    pub rates: Arc<Rates>,
    pub members_only: bool,
    pub obeying: Mutex<()>,
}

impl Moderation {
    pub async fn complain(
        &self,
        network: Network,
        reporter: PlayerId,
        subject: Subject,
        id: String,
        note: &str,
    ) -> Result<()> {
        let (note, limit) = (text::one_line(note), limits::COMPLAINT_NOTE_CHARS);
        if note.chars().count() > limit {
            return Err(Code::BadReport.with(json!({"why": "note", "limit": limit})));
        }
        self.rates.complaints.check(&network)?;
        self.store.add_complaint(reporter, subject, id, note).await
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
            Order::Ban { player_id } => match self.store.check_active(&player_id).await {
                Err(error) if error.code == Code::PlayerNotFound => {
                    self.remove_player(&player_id, CloseReason::BANNED).await?
                }
                is_active => is_active?,
            },
            Order::Erase { player_id, house_ids } => {
                self.hub.ignores.forget(&player_id);
                self.remove_player(&player_id, CloseReason::SIGNED_OUT).await?;
                self.refresh_houses(house_ids.into()).await?;
                self.store.note_erasure();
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
                for player in player_ids.iter().filter(|_| self.members_only) {
                    if !self.store.is_member(player).await? {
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
        ids.iter().for_each(|id| self.store.forget_house(id));
        let closed = self.store.closed_houses(&ids).await?;
        let is_among = |house: &HouseId| closed.contains(house);
        self.lobbies.withdraw(|it| it.terms.house_id.as_ref().is_some_and(is_among)).await?;
        self.matches.send_to_all(|| Command::HousesChanged(ids.clone())).await;
        Ok(())
    }
}
