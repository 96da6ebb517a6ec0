//! Opening, listing and closing lobbies.

use std::sync::Arc;

use catchme_protocol::{HouseId, Lobby, LobbyEnd, Page, Player, ServerMessage, Terms};
use jiff::Timestamp;
use serde_json::json;

use super::{Lobbies, sql};
use crate::base::config::Waits;
use crate::base::error::{Code, Error, Result};
use crate::base::{ids, time};
use crate::db::Window;
use crate::delivery::{Caller, Frame};
use crate::features::{games, houses, players};
use crate::game::house::StoredHouse;

impl Lobbies {
    /// A lobby with a head start opens once its house has one, so that its guest need not wait.
    pub async fn create(self: &Arc<Self>, caller: &Caller, mut terms: Terms) -> Result<()> {
        let host = self.proposer(caller).await?;
        let house = self.check_terms(&host, &mut terms).await?;
        let Some(undealt) = self.undealt(&terms).await? else {
            return self.host(caller, host, terms, house).await;
        };
        let (lobbies, asker) = (self.clone(), caller.clone());
        self.aside(caller, async move {
            lobbies.stock.deals.prepare(&undealt, &asker.client).await?;
            if !lobbies.hub.is_open(asker.socket) {
                return Ok(());
            }
            let host = players::find(&lobbies.db, &host.id).await?;
            let house = lobbies.check_terms(&host, &mut terms).await?;
            lobbies.host(&asker, host, terms, house).await
        });
        Ok(())
    }

    async fn host(
        &self,
        caller: &Caller,
        host: Player,
        terms: Terms,
        house: Option<Arc<StoredHouse>>,
    ) -> Result<()> {
        let house_name = house.map(|house| house.plan.name().to_owned());
        let (id, created_at) = (ids::fresh().into(), time::timestamp(time::now_ms()));
        let opponent = self.opponent(caller, &terms).await?;
        let mut open =
            Lobby { id, host, terms, house_name, opponent, created_at, expires_at: None };
        open.expires_at = expiry(&open, &self.waits);
        if let Some(lobby_id) = self.open.same_challenge(&open) {
            self.hub.reply(caller, &ServerMessage::LobbyCreated { lobby_id, already_open: true });
            return Ok(());
        }
        let lobby = open.clone();
        self.open.add(open.clone())?;
        self.confirm(open).await.inspect_err(|_| drop(self.open.remove(&lobby.id)))?;
        let created =
            ServerMessage::LobbyCreated { lobby_id: lobby.id.clone(), already_open: false };
        // The host hears first, since a bot may answer a challenge at once.
        if self.open.confirm(&lobby.id, || self.hub.reply(caller, &created)) {
            return Ok(());
        }
        // It was withdrawn while it was being stored, so a restart must not bring it back.
        self.forget_stored(&lobby, LobbyEnd::Withdrawn).await?;
        self.check_player(&lobby.host, lobby.terms.clock, lobby.terms.rated)?;
        Err(Code::LobbyNotFound.into())
    }

    /// Checks the host and the house once more, and stores a private lobby. Whatever removes either
    /// of them from now on finds the lobby listed, and withdraws it.
    async fn confirm(&self, open: Lobby) -> Result<()> {
        if open.terms.private {
            return sql::add_lobby(&self.db, open).await;
        }
        self.check_player(&open.host, open.terms.clock, open.terms.rated)?;
        players::check_active(&self.db, &open.host.id).await?;
        self.named_house(&open.terms).await.map(drop)
    }

    pub fn len(&self) -> usize {
        self.open.len()
    }

    /// The public lobbies, or with `host_id` all of that player's own.
    pub fn page(&self, host_id: Option<&str>, window: Window) -> Page<Lobby> {
        self.open.page(host_id, window)
    }

    /// An open lobby, or why there is none.
    pub async fn find(&self, id: &str) -> Result<Lobby> {
        match self.open.get(id) {
            Some(lobby) => Ok(lobby),
            None => Err(self.why_gone(id).await),
        }
    }

    async fn why_gone(&self, id: &str) -> Error {
        match games::game(&self.db, id).await {
            Ok(_) => Code::LobbyTaken.with(json!({"game_id": id})),
            Err(error) if error.code == Code::GameNotFound => Code::LobbyNotFound.into(),
            Err(error) => error,
        }
    }

    /// Cancels the caller's own lobby, or declines a challenge to them.
    pub async fn cancel(&self, caller: &Caller, id: &str) -> Result<()> {
        let (player, open) = (&**caller.player()?, self.find(id).await?);
        let reason = if open.host.id == player {
            LobbyEnd::Cancelled
        } else if open.terms.opponent_id.as_deref() == Some(player) {
            LobbyEnd::Declined
        } else {
            return Err(Code::NotHost.into());
        };
        self.close(id, reason, Some(caller)).await
    }

    /// Closes the lobbies whose host has gone or whose time is over.
    pub async fn sweep(&self) -> Result<()> {
        for id in self.open.lapsed(&self.waits, |host| self.hub.is_online(host)) {
            if self.put_off_expiry(&id).await? {
                continue;
            }
            match self.close(&id, LobbyEnd::Expired, None).await {
                // Somebody is taking it just now.
                Err(error) if error.code == Code::LobbyTaken => {}
                closed => closed?,
            }
        }
        Ok(())
    }

    /// Gives a private lobby back the time in which the server was not running, and nobody could
    /// take it. Returns whether it then has any time left.
    async fn put_off_expiry(&self, id: &str) -> Result<bool> {
        let Some(open) = self.open.get(id) else { return Ok(false) };
        let Some(planned) = expiry(&open, &self.waits) else { return Ok(false) };
        let now = Timestamp::now();
        let expires_at = self.db.put_off(open.created_at, planned).await?;
        self.open.set_expiry(id, expires_at);
        Ok(now < expires_at)
    }

    /// Withdraws the lobbies whose player or house has been removed, even one that is being taken:
    /// storage refuses its game.
    pub async fn withdraw(&self, is_affected: impl Fn(&Lobby) -> bool) -> Result<()> {
        for lobby in self.open.matching(is_affected) {
            self.forget_stored(&lobby, LobbyEnd::Withdrawn).await?;
            if let Some(open) = self.open.remove(&lobby.id) {
                self.tell_closed(open, LobbyEnd::Withdrawn, None);
            }
        }
        Ok(())
    }

    pub fn refresh_player(&self, player: &Player) {
        self.open.refresh_player(player);
    }

    /// Shows a house's stored name in the lobbies that offer it.
    pub async fn refresh_house(&self, id: &HouseId) -> Result<()> {
        match houses::find_house(&self.db, id).await {
            Ok(house) => self.open.rename_house(id, house.plan.name()),
            // It has been deleted since, which withdraws its lobbies.
            Err(error) if error.code == Code::HouseNotFound => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Withdraws the player's timed lobbies, since a timed game has started. Its commit has removed the
    /// stored ones. People play the computer while they wait, so such a game leaves the private ones.
    pub(super) fn withdraw_timed(&self, player: &str, game_id: &str, against_computer: bool) {
        let is_displaced = |lobby: &Lobby| {
            lobby.terms.clock.is_some() && !(against_computer && lobby.terms.private)
        };
        for open in self.open.remove_hosted(player, is_displaced) {
            if open.id != game_id {
                self.tell_closed(open, LobbyEnd::Withdrawn, None);
            }
        }
    }

    async fn close(&self, id: &str, reason: LobbyEnd, caller: Option<&Caller>) -> Result<()> {
        let hold = self.open.hold(id)?;
        self.forget_stored(&hold.open, reason).await?;
        self.tell_closed(hold.remove(), reason, caller);
        Ok(())
    }

    async fn forget_stored(&self, lobby: &Lobby, reason: LobbyEnd) -> Result<()> {
        if lobby.terms.private {
            sql::remove_lobby(&self.db, lobby.id.clone(), reason).await
        } else {
            Ok(())
        }
    }

    fn tell_closed(&self, open: Lobby, reason: LobbyEnd, caller: Option<&Caller>) {
        let frame = Frame::new(&ServerMessage::LobbyClosed { lobby_id: open.id, reason });
        for player in [open.host.id].into_iter().chain(open.terms.opponent_id) {
            let own = caller.filter(|caller| caller.client.player.as_deref() == Some(&player));
            self.hub.send_to_player(&player, &frame, own);
        }
    }
}

/// `None` for a public lobby, which lasts while its host is connected.
pub(super) fn expiry(open: &Lobby, waits: &Waits) -> Option<Timestamp> {
    let Lobby { terms, created_at, .. } = open;
    let days = if terms.opponent_id.is_some() && terms.clock.is_none() { 7 } else { 1 };
    terms.private.then(|| *created_at + waits.invitation * days)
}
