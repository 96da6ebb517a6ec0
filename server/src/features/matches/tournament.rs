//! What only a tournament's games undergo: an organiser's ruling, and a change of player.

use std::sync::atomic::Ordering;

use catchme_protocol::{Outcome, PlayerId, Reason, Role};
use tokio::time::Instant;

use super::Matches;
use super::live::Match;
use crate::base::error::Result;
use crate::features::{games, players};
use crate::game::state::Step;

impl Matches {
    /// How many tournaments' games have ended. It is counted before their players are told, so a
    /// tournament can tell by it whether a request must first look for results.
    pub fn tournament_endings(&self) -> u64 {
        self.tournament_endings.load(Ordering::Acquire)
    }
}

impl Match {
    /// Ends the game with that winner or with none, unless it is over.
    pub(super) async fn rule(&mut self, winner: Option<Role>, at: Instant) -> Result<()> {
        let won = winner.map(|winner| Outcome::lost_by(winner.other(), Reason::Resigned));
        match self.state.sheet.result {
            Some(_) => Ok(()),
            None => self.take(Step::End(won.unwrap_or(Outcome::ABORTED)), at, None).await,
        }
    }

    /// Gives `role` to another player, if they are free. Whoever had it becomes a spectator.
    pub(super) async fn reseat(&mut self, role: Role, player: &PlayerId) -> Result<()> {
        let (matches, before) = (self.matches.clone(), self.state.sheet.clone());
        if before.result.is_some() || before.role_of(player).is_some() {
            return Ok(());
        }
        let db = &matches.parts.db;
        let mut after = before.clone();
        let name = before.players[role].name.clone();
        after.players[role] =
            catchme_protocol::Player { name, ..players::find(db, player).await? }.into();
        matches.seats.take_one(&after, player)?;
        let stored = games::reseat(&db, &before, role, player.clone()).await;
        let gone = if stored.is_ok() { &before } else { &after };
        matches.seats.release_one(gone, &gone.players[role].id);
        stored?;

        self.state.sheet = after;
        let now = Instant::now();
        self.state.await_newcomer(role, now);
        let mut followers = matches.parts.hub.close(&self.topic);
        followers.extend(matches.unselective_sockets(player, &self.topic));
        self.welcome(followers, &[], None);
        matches.summon(&self.state.sheet, role);
        Ok(())
    }
}
