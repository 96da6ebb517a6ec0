//! Challenges: private lobbies that are meant for one player.

use catchme_protocol::{Player, PlayerId, PlayerKind, Terms};

use super::open::OpenChallenges;
use super::terms::bad_terms;
use super::{Lobbies, PrivateLobbyNews, sql};
use crate::base::error::Result;
use crate::base::listeners::NewsQueue;
use crate::delivery::Caller;
use crate::features::class_members::{self, Thing};
use crate::features::players;

impl Lobbies {
    /// All news of challenges and of invitations by link, from now on.
    pub fn listen(&self) -> NewsQueue<PrivateLobbyNews> {
        self.open.listen()
    }

    pub fn challenges_of(&self, player_id: &PlayerId) -> OpenChallenges {
        self.open.challenges_of(player_id)
    }

    /// Withdraws the challenges between two players, one of whom has blocked the other.
    pub async fn withdraw_between(&self, one: &PlayerId, other: &PlayerId) -> Result<()> {
        self.withdraw(|lobby| {
            let pair = (&lobby.host.id, lobby.terms.opponent_id.as_ref());
            pair == (one, Some(other)) || pair == (other, Some(one))
        })
        .await
    }

    /// The player whom `terms` challenge, if any. Whether they welcome the challenge is checked when
    /// it is stored.
    pub(super) async fn check_opponent(
        &self,
        caller: &Caller,
        terms: &Terms,
    ) -> Result<Option<Player>> {
        let Some(opponent_id) = &terms.opponent_id else { return Ok(None) };
        let host_id = caller.player()?;
        class_members::check_may_see(&self.db, Some(host_id), Thing::Player, opponent_id).await?;
        let opponent = players::find(&self.db, opponent_id).await?;
        if opponent_id == host_id || opponent.kind == PlayerKind::Computer {
            return Err(bad_terms("opponent"));
        }
        if terms.rated && matches!(opponent.kind, PlayerKind::Guest | PlayerKind::Pupil) {
            return Err(bad_terms("rated_guest"));
        }
        // Anybody can make many guests, so the limits on each host are not enough. Challenges to a
        // person from strangers are also limited for each address.
        if opponent.kind != PlayerKind::Bot
            && !sql::challenges::is_following(&self.db, opponent_id, host_id).await?
        {
            self.rates.challenges.check(&(caller.client.network, opponent_id.clone()))?;
        }
        Ok(Some(opponent))
    }
}
