//! Opening, listing and closing lobbies.

use catchme_protocol::{Closure, Lobby, OpenLobby, Page, Player, Proposal, ServerMessage};
use serde_json::json;

use super::Lobbies;
use crate::base::error::{Code, Error, Result};
use crate::base::{ids, time};
use crate::delivery::{Caller, Frame};
use crate::storage::Window;

impl Lobbies {
    pub async fn create(&self, caller: &Caller, proposal: Proposal) -> Result<()> {
        let (private_game, mut terms) = (proposal.is_game_private(), proposal.terms);
        let host = self.proposer(caller).await?;
        let house = self.check_terms(&host, &mut terms).await?;
        let house_name = house.map(|house| house.plan.name().to_owned());
        let (id, created_at) = (ids::fresh(), time::timestamp(time::now_ms()));
        let lobby = Lobby { id: id.clone(), host, terms, house_name, created_at };
        let open = OpenLobby::new(lobby, private_game);
        self.open.add(open.clone())?;
        self.confirm(open).await.inspect_err(|_| drop(self.open.remove(&id)))?;
        self.hub.reply(caller, &ServerMessage::LobbyCreated { lobby_id: id });
        Ok(())
    }

    /// Checks the host and the house once more, and stores a private lobby. Whatever removes either
    /// of them from now on finds the lobby listed, and withdraws it.
    async fn confirm(&self, open: OpenLobby) -> Result<()> {
        if open.lobby.terms.private {
            return self.store.add_lobby(open).await;
        }
        self.store.check_active(&open.lobby.host.id).await?;
        self.named_house(&open.lobby.terms).await.map(drop)
    }

    pub fn len(&self) -> usize {
        self.open.len()
    }

    /// The public lobbies, or with `host_id` all of that player's own.
    pub fn page(&self, host_id: Option<&str>, window: Window) -> Page<OpenLobby> {
        self.open.page(host_id, window)
    }

    /// An open lobby, or why there is none.
    pub async fn find(&self, id: &str) -> Result<OpenLobby> {
        match self.open.get(id) {
            Some(lobby) => Ok(lobby),
            None => Err(self.why_gone(id).await),
        }
    }

    async fn why_gone(&self, id: &str) -> Error {
        match self.store.game(id).await {
            Ok(_) => Code::LobbyTaken.with(json!({"game_id": id})),
            Err(error) if error.code == Code::GameNotFound => Code::LobbyNotFound.into(),
            Err(error) => error,
        }
    }

    pub async fn cancel(&self, caller: &Caller, id: &str) -> Result<()> {
        let player = caller.player()?;
        if self.find(id).await?.lobby.host.id != **player {
            return Err(Code::NotHost.into());
        }
        self.close(id, Closure::Cancelled, Some(caller)).await
    }

    /// Closes the lobbies whose host has gone or whose day is over.
    pub async fn sweep(&self) -> Result<()> {
        for id in self.open.lapsed(&self.waits, |host| self.hub.is_online(host)) {
            match self.close(&id, Closure::Expired, None).await {
                // Somebody is taking it just now.
                Err(error) if error.code == Code::LobbyTaken => {}
                closed => closed?,
            }
        }
        Ok(())
    }

    /// Withdraws the lobbies whose host or house has been removed, even one that is being taken:
    /// storage refuses its game.
    pub async fn withdraw(&self, is_affected: impl Fn(&Lobby) -> bool) -> Result<()> {
        for lobby in self.open.matching(is_affected) {
            self.forget_stored(&lobby).await?;
            if let Some(lobby) = self.open.remove(&lobby.id) {
                self.tell_host(lobby, Closure::Withdrawn, None);
            }
        }
        Ok(())
    }

    pub fn refresh_host(&self, host: &Player) {
        self.open.refresh_host(host);
    }

    /// Shows a house's stored name in the lobbies that offer it.
    pub async fn refresh_house(&self, id: &str) -> Result<()> {
        match self.store.house(id).await {
            Ok(house) => self.open.rename_house(id, house.plan.name()),
            // It has been deleted since, which withdraws its lobbies.
            Err(error) if error.code == Code::HouseNotFound => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// A timed game has started, and its commit has removed the player's stored timed lobbies.
    pub(super) fn withdraw_timed(&self, player: &str, game_id: &str) {
        for lobby in self.open.remove_timed(player).into_iter().filter(|it| it.id != game_id) {
            self.tell_host(lobby, Closure::Withdrawn, None);
        }
    }

    async fn close(&self, id: &str, reason: Closure, caller: Option<&Caller>) -> Result<()> {
        let hold = self.open.hold(id)?;
        self.forget_stored(&hold.lobby).await?;
        self.tell_host(hold.remove(), reason, caller);
        Ok(())
    }

    async fn forget_stored(&self, lobby: &Lobby) -> Result<()> {
        if lobby.terms.private {
            self.store.remove_lobby(lobby.id.as_str().into()).await
        } else {
            Ok(())
        }
    }

    fn tell_host(&self, lobby: Lobby, reason: Closure, caller: Option<&Caller>) {
        let frame = Frame::new(&ServerMessage::LobbyClosed { lobby_id: lobby.id, reason });
        self.hub.send_to_player(&lobby.host.id, &frame, caller);
    }
}
