//! Closing a lobby that nobody has taken. A private one leaves storage first, and memory after.

use catchme_protocol::{GameId, Lobby, LobbyEnd};
use jiff::Timestamp;

use super::open::planned_expiry;
use super::{Lobbies, sql};
use crate::base::error::{Code, Result};
use crate::delivery::Caller;

impl Lobbies {
    /// Cancels the caller's own lobby, or declines a challenge to them.
    pub async fn cancel(&self, caller: &Caller, id: &GameId) -> Result<()> {
        let player_id = caller.player()?;
        let lobby = self.find(id).await?;
        let reason = if lobby.host.id == *player_id {
            LobbyEnd::Cancelled
        } else if lobby.terms.opponent_id.as_ref() == Some(player_id) {
            LobbyEnd::Declined
        } else {
            return Err(Code::NotHost.into());
        };
        self.close_unless_taken(id, reason, Some(caller)).await
    }

    /// Closes the lobbies whose host has gone or whose time is over. Call it once a tick.
    pub async fn close_expired(&self) -> Result<()> {
        for id in self.open.find_expired(&self.waits) {
            if self.put_off_expiry(&id).await? {
                continue;
            }
            match self.close_unless_taken(&id, LobbyEnd::Expired, None).await {
                // Somebody is taking the lobby just now.
                Err(error) if error.code == Code::LobbyTaken => {}
                closed => closed?,
            }
        }
        Ok(())
    }

    /// Withdraws the lobbies whose player or house has been removed. That includes a lobby that is
    /// being taken, since storage will refuse its game.
    pub async fn withdraw(&self, is_affected: impl Fn(&Lobby) -> bool) -> Result<()> {
        for lobby in self.open.matching(is_affected) {
            self.remove_stored(&lobby, LobbyEnd::Withdrawn).await?;
            self.open.close(&lobby.id, LobbyEnd::Withdrawn);
        }
        Ok(())
    }

    pub(super) async fn remove_stored(&self, lobby: &Lobby, reason: LobbyEnd) -> Result<()> {
        if lobby.terms.private {
            sql::remove(&self.db, lobby.id.clone(), reason).await?;
        }
        Ok(())
    }

    /// Gives a private lobby back the time in which the server was not running, and nobody could
    /// take it. Returns whether it then has any time left.
    async fn put_off_expiry(&self, id: &GameId) -> Result<bool> {
        let Some(lobby) = self.open.get(id) else { return Ok(false) };
        let Some(planned) = planned_expiry(&lobby, &self.waits) else { return Ok(false) };
        let now = Timestamp::now();
        let expires_at = self.db.put_off(lobby.created_at, planned).await?;
        self.open.set_expiry(id, expires_at);
        Ok(now < expires_at)
    }

    async fn close_unless_taken(
        &self,
        id: &GameId,
        reason: LobbyEnd,
        caller: Option<&Caller>,
    ) -> Result<()> {
        let reservation = self.open.reserve(id)?;
        self.remove_stored(&reservation.lobby, reason).await?;
        self.open.remove(id);
        self.open.tell_closed(&reservation.lobby, reason, caller);
        Ok(())
    }
}
