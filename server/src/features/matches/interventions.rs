//! What other features do to a match: they end it, replace a player, or change what it shows.

use std::sync::Arc;

use catchme_protocol::{Offers, Outcome, Player, PlayerId, Role};
use tokio::time::Instant;

use super::live::Match;
use super::sql;
use crate::base::error::Result;
use crate::base::limits;
use crate::features::{games, players};
use crate::game::state::Step;

impl Match {
    /// Ends the game with that winner or with none, unless it is over.
    pub async fn end_by_ruling(&mut self, winner: Option<Role>, now: Instant) -> Result<()> {
        if self.state.sheet.result.is_some() {
            return Ok(());
        }
        self.take_step(Step::End(Outcome::ruling(winner)), now, None).await
    }

    /// Ends the game if the player is in it. If it is over, any offer of a rematch is dropped.
    pub async fn forfeit(&mut self, player_id: &PlayerId, now: Instant) -> Result<()> {
        if let Some(role) = self.state.sheet.role_of(player_id) {
            let step = match self.state.sheet.result {
                Some(_) => Step::Offer(Offers::default()),
                None => Step::End(self.state.forfeited_by(role)),
            };
            self.take_step(step, now, None).await?;
        }
        self.reread_if_shown(player_id).await
    }

    /// Gives `role` to another player, unless they are busy. Whoever had it becomes a spectator.
    pub async fn replace_player(&mut self, role: Role, new_id: &PlayerId) -> Result<()> {
        let matches = self.matches.clone();
        let sheet = &self.state.sheet;
        if sheet.result.is_some() || sheet.role_of(new_id).is_some() {
            return Ok(());
        }
        let old = &sheet.players[role];
        // In a tournament, the name belongs to the entry and not to the player.
        let new = Player { name: old.name.clone(), ..players::find(&matches.db, new_id).await? };
        matches.busy_players.add_one(sheet, new_id)?;
        if let Err(error) = games::replace_player(&matches.db, sheet, role, new_id.clone()).await {
            matches.busy_players.release_one(sheet, new_id);
            return Err(error);
        }
        matches.busy_players.release_one(sheet, &old.id);

        self.state.sheet.players[role] = Arc::new(new);
        self.state.await_newcomer(role, Instant::now());
        // Every socket follows afresh, since it may now be a player's or no longer be one.
        let mut followers = matches.hub.close(&self.topic);
        followers.extend(matches.unselective_sockets(new_id, &self.state.sheet.id));
        self.welcome(followers, &[], None);
        matches.call_to_game(&self.state.sheet, role);
        Ok(())
    }

    /// Like [`Match::reread`], but only if the player plays in the game or has a line in its chat.
    pub async fn reread_if_shown(&mut self, player_id: &PlayerId) -> Result<()> {
        self.flush_chat().await;
        let is_playing = self.state.sheet.role_of(player_id).is_some();
        let has_chatted = self.chat.lines.iter().any(|line| line.author.id == *player_id);
        if is_playing || has_chatted { self.reread().await } else { Ok(()) }
    }

    /// Reads the house, the players and the chat afresh, and sends them out if they have changed.
    pub async fn reread(&mut self) -> Result<()> {
        self.flush_chat().await;
        let db = &self.matches.db;
        let sheet = &mut self.state.sheet;
        let stored = games::find(db, &sheet.id).await?;
        let lines = sql::chat::latest_chat(db, sheet.seq, limits::CHAT_LINES).await?;
        let has_changed = stored.players != sheet.players
            || stored.house.plan != sheet.house.plan
            || lines != self.chat.lines;
        sheet.players = stored.players;
        sheet.house = stored.house;
        self.chat.lines = lines;
        if has_changed {
            self.resend(None);
        }
        Ok(())
    }
}
