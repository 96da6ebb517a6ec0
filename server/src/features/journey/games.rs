//! The stars of stops that are games.
//!
//! A stop's game is an ordinary one against the computer, and is known by its house, level, role and
//! opening alone. Whenever a player's stars are read, their new wins are first looked for among the stored
//! games and counted. So neither a crash nor a closed page loses any.

use catchme_protocol::{GameId, PlayerId, Role, StopResult};

use super::progress::stars_for;
use super::stops::{self, StopPlan};
use super::{Journeys, sql};
use crate::base::client::Client;
use crate::base::error::Result;
use crate::features::games;
use crate::game::scoresheet::Scoresheet;

impl Journeys {
    /// What a game has earned the player. It names no stop unless they played in it.
    pub(super) async fn result_of(
        &self,
        client: &Client,
        player: &PlayerId,
        game_id: &GameId,
    ) -> Result<StopResult> {
        let sheet = games::find(&self.db, game_id).await?;
        let Some(stop_id) = sql::games::stop_of(&self.db, player, sheet.seq).await? else {
            return Ok(StopResult { stop: None, stars: 0, next: None });
        };
        let plan = stops::find(&stop_id)?;
        let has_won = sheet.result.and_then(|result| result.winner) == sheet.role_of(player);
        let stars = match sql::games::stars_of(&self.db, sheet.seq).await? {
            Some(stars) => stars,
            None if has_won => self.count_win(client, player, plan, &sheet).await?,
            None => 0,
        };
        let progress = self.progress(client, Some(player)).await?;
        let next = progress.next_after(plan).map(|next| progress.stop(next));
        Ok(StopResult { stop: Some(progress.stop(plan)), stars, next })
    }

    /// Adds the stars of these players' wins that have not been counted. If the engine is busy or the
    /// disk is full, the rest wait for the next reading, and the stars so far can still be shown.
    pub(super) async fn count_new_wins(&self, client: &Client, players: &[PlayerId]) {
        let counting = async {
            for (player, stop_id, game_id) in sql::games::uncounted_wins(&self.db, players).await? {
                let sheet = games::find(&self.db, &game_id).await?;
                self.count_win(client, &player, stops::find(&stop_id)?, &sheet).await?;
            }
            Result::<()>::Ok(())
        };
        if let Err(error) = counting.await {
            tracing::debug!("wins on the journey are left to be counted later: {error}");
        }
    }

    /// Stores the stars of a game that the player has won, and returns them.
    async fn count_win(
        &self,
        client: &Client,
        player: &PlayerId,
        plan: &'static StopPlan,
        sheet: &Scoresheet,
    ) -> Result<u32> {
        let stars = stars_for(takebacks(sheet) + self.wins_thrown_away(client, sheet).await?);
        sql::games::add_win(&self.db, player.clone(), plan, sheet.seq, stars).await?;
        Ok(stars)
    }

    /// How many of the person's moves turned a won position into a lost one.
    async fn wins_thrown_away(&self, client: &Client, sheet: &Scoresheet) -> Result<u32> {
        let walls = sheet.walls();
        let mut count = 0;
        for ply in sheet.opening_plies..walls.len() {
            if sheet.is_computer(Role::to_move_after(ply)) {
                continue;
            }
            let answer = self.puzzles.judge().answer(client, &sheet.house, &walls[..ply]).await?;
            if !answer.winning.is_empty() && !answer.winning.contains(&walls[ply]) {
                count += 1;
            }
        }
        Ok(count)
    }
}

/// How many moves the person has taken back. The number is exact up to two, which is all that stars need.
///
/// A takeback raises the version by one, and removes one or two plies. So each puts the version two or three
/// further ahead of the number of plies.
fn takebacks(sheet: &Scoresheet) -> u32 {
    (sheet.version - sheet.plies.len() as u32).div_ceil(3)
}
