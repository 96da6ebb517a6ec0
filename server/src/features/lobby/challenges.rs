//! Challenges: private lobbies that are meant for one player.

use catchme_protocol::{GameId, Lobby, Player, PlayerId, PlayerKind, Terms};
use serde_json::json;
use tokio::sync::mpsc::UnboundedReceiver;

use super::{Lobbies, sql};
use crate::base::error::{Code, Result};
use crate::delivery::Caller;
use crate::features::players;

/// A challenge or an invitation by link has been stored, has changed or has gone.
#[derive(Clone, Debug)]
pub struct ChallengeNews {
    pub lobby: GameId,
    pub host: PlayerId,
    /// `None` for an invitation by link.
    pub opponent: Option<PlayerId>,
    pub is_new: bool,
}

impl Lobbies {
    pub fn listen_for_challenges(&self) -> UnboundedReceiver<ChallengeNews> {
        self.open.listen()
    }

    /// The open challenges to a player, and those from them. Each list is newest first.
    pub fn challenges(&self, player: &str) -> (Vec<Lobby>, Vec<Lobby>) {
        self.open.challenges(player)
    }

    /// Withdraws the challenges between two players, one of whom has blocked the other.
    pub async fn withdraw_between(&self, one: &str, other: &str) -> Result<()> {
        self.withdraw(|open| {
            let pair = (open.host.id.as_str(), open.terms.opponent_id.as_deref());
            pair == (one, Some(other)) || pair == (other, Some(one))
        })
        .await
    }

    /// The player whom `terms` challenge, if any. Whether they welcome it is for storage to say.
    pub(super) async fn opponent(&self, caller: &Caller, terms: &Terms) -> Result<Option<Player>> {
        let Some(id) = &terms.opponent_id else { return Ok(None) };
        let (host, opponent) = (caller.player()?, players::find(&self.db, id).await?);
        if opponent.id == *host || opponent.kind == PlayerKind::Computer {
            return Err(Code::BadTerms.with(json!({"why": "opponent"})));
        } else if terms.rated && opponent.kind == PlayerKind::Guest {
            return Err(Code::BadTerms.with(json!({"why": "rated_guest"})));
        }
        // Guests are free to make, so the limits on each host would not be enough.
        if opponent.kind != PlayerKind::Bot && !sql::challenges::follows(&self.db, id, host).await?
        {
            self.rates.challenges.check(&(caller.client.network, id.clone()))?;
        }
        Ok(Some(opponent))
    }
}
