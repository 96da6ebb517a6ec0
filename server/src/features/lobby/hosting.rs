//! Opening a lobby, and keeping the names in it up to date.

use std::sync::Arc;

use catchme_protocol::{HouseId, Lobby, LobbyEnd, Player, ServerMessage, Terms};

use super::open::planned_expiry;
use super::{Lobbies, fit, sql};
use crate::base::error::{Code, Result};
use crate::base::{ids, time};
use crate::delivery::Caller;
use crate::features::{houses, players};
use crate::game::house::StoredHouse;

impl Lobbies {
    /// A lobby with a head start opens only once its house has one, so that its guest need not wait.
    pub async fn create(self: &Arc<Self>, caller: &Caller, mut terms: Terms) -> Result<()> {
        let host = self.check_proposer(caller).await?;
        match self.check_terms(&host, &mut terms).await? {
            Some(house) if terms.head_start && !self.setups.has_head_start(&house).await? => {
                let opening = self.clone().open_with_head_start(caller.clone(), terms, house);
                self.answer_later(caller, opening);
                Ok(())
            }
            house => self.open_lobby(caller, host, terms, house).await,
        }
    }

    pub fn refresh_player(&self, player: &Player) {
        self.open.refresh_player(player);
    }

    /// Shows a house's stored name in the lobbies that offer it.
    pub async fn refresh_house(&self, id: &HouseId) -> Result<()> {
        match houses::find_house(&self.db, id).await {
            Ok(house) => self.open.rename_house(id, house.plan.name()),
            // The house has been deleted since, which withdraws its lobbies.
            Err(error) if error.code == Code::HouseNotFound => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    async fn open_with_head_start(
        self: Arc<Self>,
        caller: Caller,
        mut terms: Terms,
        house: Arc<StoredHouse>,
    ) -> Result<()> {
        self.setups.prepare_head_start(&house, &caller.client).await?;
        if !self.hub.is_open(caller.socket) {
            return Ok(());
        }
        // The host and the house may have changed during the wait.
        let host = players::find(&self.db, caller.player()?).await?;
        let house = self.check_terms(&host, &mut terms).await?;
        self.open_lobby(&caller, host, terms, house).await
    }

    /// The lobby is added to memory before its last checks. So whatever removes its host or its house
    /// either comes before those checks and fails them, or finds the lobby and withdraws it.
    async fn open_lobby(
        self: &Arc<Self>,
        caller: &Caller,
        host: Player,
        terms: Terms,
        house: Option<Arc<StoredHouse>>,
    ) -> Result<()> {
        let mut lobby = Lobby {
            id: ids::new_id().into(),
            opponent: self.check_opponent(caller, &terms).await?,
            host,
            terms,
            house_name: house.map(|house| house.plan.name().to_owned()),
            created_at: time::timestamp(time::now_ms()),
            expires_at: None,
        };
        lobby.expires_at = planned_expiry(&lobby, &self.waits);
        if let Some(lobby_id) = self.open.find_same_challenge(&lobby) {
            self.hub.reply(caller, &ServerMessage::LobbyCreated { lobby_id, already_open: true });
            return Ok(());
        }
        if let Some(same) = self.find_same_offer(&lobby) {
            return self.join_as(caller, &same.id, lobby.terms.role).await;
        }

        self.open.add_unconfirmed(lobby.clone())?;
        if let Err(error) = self.check_again_and_store(&lobby).await {
            self.open.remove(&lobby.id);
            return Err(error);
        }
        let created =
            ServerMessage::LobbyCreated { lobby_id: lobby.id.clone(), already_open: false };
        // The host hears first, since a bot may answer a challenge at once.
        if self.open.confirm(&lobby.id, || self.hub.reply(caller, &created)) {
            return Ok(());
        }

        // The lobby was withdrawn while it was being stored, so a restart must not bring it back.
        self.remove_stored(&lobby, LobbyEnd::Withdrawn).await?;
        self.check_can_play(&lobby.host, lobby.terms.clock, lobby.terms.rated)?;
        Err(Code::LobbyNotFound.into())
    }

    /// Somebody else's public lobby that `new` would rather take than wait beside.
    fn find_same_offer(&self, new: &Lobby) -> Option<Lobby> {
        if !new.terms.or_join {
            return None;
        }
        self.attended_lobbies().into_iter().find(|open| {
            fit::lobbies_fit(&open.terms, &new.terms)
                && fit::may_meet(&open.host, &new.host, &self.hub)
        })
    }

    /// Only a private lobby is stored, and its transaction makes the same checks.
    async fn check_again_and_store(&self, lobby: &Lobby) -> Result<()> {
        if lobby.terms.private {
            return sql::add(&self.db, lobby.clone()).await;
        }
        self.check_can_play(&lobby.host, lobby.terms.clock, lobby.terms.rated)?;
        players::check_active(&self.db, &lobby.host.id).await?;
        self.named_house(&lobby.terms).await?;
        Ok(())
    }
}
