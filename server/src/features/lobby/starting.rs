//! Taking a lobby, and sitting down against the computer.
//!
//! Either may have to wait for a fresh house or a head start. The wait is in a task of its own, so that the
//! caller's socket is still read. It holds nothing, and every check is made again after it.

use std::sync::Arc;

use catchme_engine::Level;
use catchme_protocol::{GameId, Lobby, Player, ServerMessage, Terms};
use serde_json::json;
use tokio::time::sleep;

use super::Lobbies;
use crate::base::error::{Code, Error, Result};
use crate::base::ids;
use crate::delivery::{Caller, Frame};
use crate::features::engine::{HouseKind, computer_id};
use crate::features::game_setup::FreshHouse;
use crate::features::players;

/// A game that a caller has asked for.
enum Wish {
    Lobby(GameId),
    Computer(Level, Terms),
}

impl Lobbies {
    pub async fn join(self: &Arc<Self>, caller: &Caller, id: &str) -> Result<()> {
        let (open, _) = self.check_join(caller, id).await?;
        self.grant(caller, Wish::Lobby(id.into()), &open.terms).await
    }

    pub async fn play_computer(
        self: &Arc<Self>,
        caller: &Caller,
        level: u8,
        mut terms: Terms,
    ) -> Result<()> {
        let player = self.proposer(caller).await?;
        let level =
            Level::new(level).ok_or_else(|| Code::BadTerms.with(json!({"why": "level"})))?;
        if terms.rated {
            return Err(Code::BadTerms.with(json!({"why": "rated_computer"})));
        } else if terms.opponent_id.is_some() {
            return Err(Code::BadTerms.with(json!({"why": "opponent"})));
        }
        self.check_terms(&player, &mut terms).await?;
        self.grant(caller, Wish::Computer(level, terms.clone()), &terms).await
    }

    /// Joins the queue for a fresh house, and tells `callers` so. Gives up, with `None`, within a
    /// round of `is_wanted` turning false.
    pub(super) async fn wait_for_house(
        &self,
        kind: HouseKind,
        callers: &[Caller],
        is_wanted: impl Fn() -> bool,
    ) -> Result<Option<FreshHouse>> {
        let (ahead, house) = self.stock.order(kind, &callers[0].client);
        let notice = Frame::new(&ServerMessage::WaitingForHouse { ahead });
        callers.iter().for_each(|caller| self.hub.send(caller.socket, &notice));
        let unwanted = async {
            while is_wanted() {
                sleep(self.waits.tick).await;
            }
        };
        tokio::select! {
            house = house => house.map(Some),
            () = unwanted => Ok(None),
        }
    }

    /// Starts the game now, or once it has the house and the head start that `terms` ask for.
    async fn grant(self: &Arc<Self>, caller: &Caller, wish: Wish, terms: &Terms) -> Result<()> {
        let (lobbies, asker) = (self.clone(), caller.clone());
        if let Some(size) = terms.fresh_house {
            let kind = HouseKind { size, head_start: terms.head_start };
            if let Some(fresh) = self.stock.take(kind, &caller.client) {
                return self.start(caller, &wish, Some(fresh)).await;
            }
            self.aside(caller, async move { lobbies.start_after_wait(&asker, &wish, kind).await });
        } else if let Some(house) = self.undealt(terms).await? {
            self.aside(caller, async move {
                lobbies.stock.deals.prepare(&house, &asker.client).await?;
                let is_wanted = lobbies.hub.is_open(asker.socket);
                if is_wanted { lobbies.start(&asker, &wish, None).await } else { Ok(()) }
            });
        } else {
            self.start(caller, &wish, None).await?;
        }
        Ok(())
    }

    async fn start_after_wait(&self, caller: &Caller, wish: &Wish, kind: HouseKind) -> Result<()> {
        let lobby = || if let Wish::Lobby(id) = wish { Some(self.open.get(id)) } else { None };
        let is_wanted = || self.hub.is_open(caller.socket) && !matches!(lobby(), Some(None));
        let fresh = self.wait_for_house(kind, std::slice::from_ref(caller), is_wanted).await?;
        // A public lobby's host who has gone meanwhile either comes back, or their lobby lapses.
        let host_is_away =
            |lobby: Lobby| !lobby.terms.private && !self.hub.is_online(&lobby.host.id);
        while is_wanted() && lobby().flatten().is_some_and(host_is_away) {
            sleep(self.waits.tick).await;
        }
        if self.hub.is_open(caller.socket) { self.start(caller, wish, fresh).await } else { Ok(()) }
    }

    async fn start(&self, caller: &Caller, wish: &Wish, fresh: Option<FreshHouse>) -> Result<()> {
        match wish {
            Wish::Lobby(id) => self.take(caller, id, fresh).await,
            Wish::Computer(level, terms) => {
                let player = players::find(&self.db, caller.player()?).await?;
                let computer = players::find(&self.db, &computer_id(*level)).await?;
                let game =
                    self.new_game(ids::fresh().into(), terms, [player, computer], fresh).await?;
                self.matches.start(game, vec![caller.clone()]).await
            }
        }
    }

    /// The lobby, and the player who may take it.
    async fn check_join(&self, caller: &Caller, id: &str) -> Result<(Lobby, Player)> {
        let guest = players::find(&self.db, caller.player()?).await?;
        let lobby = self.find(id).await?;
        if lobby.host.id == guest.id {
            return Err(Code::OwnLobby.into());
        } else if lobby.terms.opponent_id.as_ref().is_some_and(|id| *id != guest.id) {
            return Err(Code::NotInvited.into());
        } else if self.hub.ignores.keep_apart(&lobby.host.id, &guest.id) {
            return Err(Code::Blocked.into());
        }
        self.check_player(&guest, lobby.terms.clock, lobby.terms.rated)?;
        Ok((lobby, guest))
    }

    async fn take(&self, caller: &Caller, id: &str, fresh: Option<FreshHouse>) -> Result<()> {
        let (open, guest) = self.check_join(caller, id).await?;
        let hold = self.open.hold(id)?;
        let players = [players::find(&self.db, &open.host.id).await?, guest];
        let game = self.new_game(id.into(), &open.terms, players, fresh).await?;
        let host_has_gone = |error: Error| match error.code {
            Code::PlayerNotFound => Code::LobbyNotFound.into(),
            _ => error,
        };
        self.matches.start(game, vec![caller.clone()]).await.map_err(host_has_gone)?;
        hold.remove();
        Ok(())
    }
}
