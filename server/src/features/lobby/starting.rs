//! Taking a lobby, and starting a game against the computer.
//!
//! Either may have to wait for a fresh house or a head start. Nothing is reserved during that wait, so
//! every check is made again after it.

use std::sync::Arc;

use catchme_engine::Level;
use catchme_protocol::{GameId, Lobby, Player, RoleChoice, Terms};
use tokio::time::sleep;

use super::terms::{bad_terms, new_game};
use super::{Lobbies, fit};
use crate::base::error::{Code, Result};
use crate::base::ids;
use crate::delivery::{Caller, Frame};
use crate::features::engine::computer_id;
use crate::features::game_setup::{PendingSetup, Readiness, Setup};
use crate::features::players;

/// A game that a caller has asked for.
enum GameRequest {
    /// With the role that the guest would like, if the host has chosen none.
    Lobby(GameId, RoleChoice),
    Computer(Level, Terms),
}

impl Lobbies {
    pub async fn join(self: &Arc<Self>, caller: &Caller, id: &GameId) -> Result<()> {
        self.join_as(caller, id, RoleChoice::Random).await
    }

    pub(super) async fn join_as(
        self: &Arc<Self>,
        caller: &Caller,
        id: &GameId,
        role: RoleChoice,
    ) -> Result<()> {
        let (lobby, _) = self.check_join(caller, id).await?;
        self.start_when_set_up(caller, GameRequest::Lobby(id.clone(), role), &lobby.terms).await
    }

    pub async fn play_computer(
        self: &Arc<Self>,
        caller: &Caller,
        level: u8,
        mut terms: Terms,
    ) -> Result<()> {
        let player = self.check_proposer(caller).await?;
        let level = Level::new(level).ok_or_else(|| bad_terms("level"))?;
        if terms.rated {
            return Err(bad_terms("rated_computer"));
        }
        if terms.opponent_id.is_some() {
            return Err(bad_terms("opponent"));
        }
        self.check_terms(&player, &mut terms).await?;
        self.start_when_set_up(caller, GameRequest::Computer(level, terms.clone()), &terms).await
    }

    /// Tells `callers` that they must wait, and waits. Gives up, with `None`, within a tick of
    /// `is_wanted` turning false.
    pub(super) async fn wait_for_setup(
        &self,
        pending: PendingSetup,
        callers: &[&Caller],
        is_wanted: impl Fn() -> bool,
    ) -> Result<Option<Setup>> {
        if let Some(notice) = pending.notice() {
            let frame = Frame::new(&notice);
            for caller in callers {
                self.hub.send(caller.socket, &frame);
            }
        }
        let until_unwanted = async {
            while is_wanted() {
                sleep(self.waits.tick).await;
            }
        };
        tokio::select! {
            setup = pending => setup.map(Some),
            () = until_unwanted => Ok(None),
        }
    }

    /// Does `work` in a task of its own, so that the caller's socket is still read meanwhile. If the
    /// work fails, the caller's request is refused.
    pub(super) fn answer_later(
        &self,
        caller: &Caller,
        work: impl Future<Output = Result<()>> + Send + 'static,
    ) {
        let hub = self.hub.clone();
        let caller = caller.clone();
        tokio::spawn(async move {
            if let Err(error) = work.await {
                hub.refuse(&caller, error, None);
            }
        });
    }

    /// Starts the game now, or once it has the house and the opening that `terms` ask for.
    async fn start_when_set_up(
        self: &Arc<Self>,
        caller: &Caller,
        request: GameRequest,
        terms: &Terms,
    ) -> Result<()> {
        match self.setups.request(self.setup_request(terms).await?, &[&caller.client]).await? {
            Readiness::Ready(setup) => self.start(caller, &request, setup).await,
            Readiness::Pending(pending) => {
                let starting = self.clone().start_after_wait(caller.clone(), request, pending);
                self.answer_later(caller, starting);
                Ok(())
            }
        }
    }

    async fn start_after_wait(
        self: Arc<Self>,
        caller: Caller,
        request: GameRequest,
        pending: PendingSetup,
    ) -> Result<()> {
        let is_wanted = || {
            let is_on_offer = match &request {
                GameRequest::Lobby(id, _) => self.open.get(id).is_some(),
                GameRequest::Computer(..) => true,
            };
            is_on_offer && self.hub.is_open(caller.socket)
        };
        let setup = self.wait_for_setup(pending, &[&caller], is_wanted).await?;
        // A public lobby's host who has gone meanwhile either comes back, or their lobby expires.
        while is_wanted() && self.is_public_host_away(&request) {
            sleep(self.waits.tick).await;
        }
        if !self.hub.is_open(caller.socket) {
            return Ok(());
        }
        match (setup, &request) {
            (Some(setup), _) => self.start(&caller, &request, setup).await,
            // The lobby has gone, and this says why.
            (None, GameRequest::Lobby(id, _)) => self.find(id).await.map(drop),
            (None, GameRequest::Computer(..)) => Ok(()),
        }
    }

    fn is_public_host_away(&self, request: &GameRequest) -> bool {
        let GameRequest::Lobby(id, _) = request else { return false };
        let Some(lobby) = self.open.get(id) else { return false };
        !lobby.terms.private && !self.hub.is_online(&lobby.host.id)
    }

    async fn start(&self, caller: &Caller, request: &GameRequest, setup: Setup) -> Result<()> {
        match request {
            GameRequest::Lobby(id, role) => self.take(caller, id, *role, setup).await,
            GameRequest::Computer(level, terms) => {
                let player = players::find(&self.db, caller.player()?).await?;
                let computer = players::find(&self.db, &computer_id(*level)).await?;
                let game = new_game(ids::new_id().into(), player, computer, terms, setup);
                self.matches.start(game, vec![caller.clone()]).await
            }
        }
    }

    /// Returns the lobby and the caller's player, if they may take it.
    async fn check_join(&self, caller: &Caller, id: &GameId) -> Result<(Lobby, Player)> {
        let guest = players::find(&self.db, caller.player()?).await?;
        let lobby = self.find(id).await?;
        if lobby.host.id == guest.id {
            return Err(Code::OwnLobby.into());
        }
        if lobby.terms.opponent_id.as_ref().is_some_and(|invited| *invited != guest.id) {
            return Err(Code::NotInvited.into());
        }
        if self.hub.ignores.keep_apart(&lobby.host.id, &guest.id) {
            return Err(Code::Blocked.into());
        }
        self.check_can_play(&guest, lobby.terms.clock, lobby.terms.rated)?;
        Ok((lobby, guest))
    }

    pub(super) async fn take(
        &self,
        caller: &Caller,
        id: &GameId,
        role: RoleChoice,
        setup: Setup,
    ) -> Result<()> {
        let (lobby, guest) = self.check_join(caller, id).await?;
        let _reservation = self.open.reserve(id)?;
        let host = players::find(&self.db, &lobby.host.id).await?;
        let terms = Terms { role: fit::host_role(lobby.terms.role, role), ..lobby.terms };
        let game = new_game(id.clone(), host, guest, &terms, setup);
        match self.matches.start(game, vec![caller.clone()]).await {
            // The host has been deleted or banned, which withdraws their lobbies.
            Err(error) if error.code == Code::PlayerNotFound => {
                return Err(Code::LobbyNotFound.into());
            }
            started => started?,
        }
        self.open.remove(id);
        Ok(())
    }
}
