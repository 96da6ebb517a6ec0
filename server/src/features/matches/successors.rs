//! A game's *successor* is the duel's second game, or the rematch. The game's followers are taken
//! along to it.

use std::collections::HashSet;
use std::sync::Arc;

use catchme_protocol::{GameId, PlayerId};
use quick_cache::sync::Cache;
use tokio::sync::oneshot;

use super::live::Match;
use super::starting::StartingGame;
use super::{AfterStart, Command, Matches};
use crate::base::error::Result;
use crate::base::lock::Lock;
use crate::delivery::Caller;
use crate::features::games::{self, StartedGame};

const CACHED_SUCCESSORS: usize = 1024;

pub struct Successors {
    /// The games for which an [`Unannounced`] is held.
    unannounced: Lock<HashSet<GameId>>,
    /// By the game before. A game never gets another successor, so no entry goes out of date.
    cache: Cache<GameId, StartedGame>,
}

impl Successors {
    pub fn new() -> Successors {
        Successors { unannounced: Lock::default(), cache: Cache::new(CACHED_SUCCESSORS) }
    }
}

/// Held from before a successor is stored until the followers who are taken along have its snapshot.
///
/// Meanwhile nothing else must mention the successor to them. They would take it for a game that is
/// being played elsewhere.
pub struct Unannounced {
    matches: Arc<Matches>,
    game_id: GameId,
}

impl Unannounced {
    pub fn new(matches: &Arc<Matches>, game_id: &GameId) -> Unannounced {
        matches.successors.unannounced.lock().insert(game_id.clone());
        Unannounced { matches: matches.clone(), game_id: game_id.clone() }
    }
}

impl Drop for Unannounced {
    fn drop(&mut self) {
        self.matches.successors.unannounced.lock().remove(&self.game_id);
    }
}

impl Matches {
    /// Whether the game is a successor whose followers have yet to get its snapshot. If so, the news
    /// that it has started is still to come.
    pub fn is_unannounced(&self, game_id: &GameId) -> bool {
        self.successors.unannounced.lock().contains(game_id)
    }

    /// The games that a socket would have begun to follow, had it not been cut off since `since_ms`.
    /// They are in the order of their starts, and each successor comes with the game before it.
    ///
    /// The socket was following the games `followed`, and takes up each new game of `player`.
    pub async fn begun_since(
        &self,
        since_ms: i64,
        player: Option<&PlayerId>,
        followed: &[GameId],
    ) -> Result<Vec<(GameId, Option<GameId>)>> {
        let mut begun: Vec<(StartedGame, Option<GameId>)> = Vec::new();
        let mut add = |game: StartedGame, previous: Option<&GameId>| {
            if game.started_at >= since_ms && begun.iter().all(|(known, _)| known.id != game.id) {
                begun.push((game, previous.cloned()));
            }
        };
        for previous in followed {
            if let Some(successor) = self.successor_of(previous).await? {
                add(successor, Some(previous));
            }
        }
        if let Some(player) = player {
            for game in games::live_games_begun_since(&self.db, player, since_ms).await? {
                add(game, None);
            }
        }
        begun.sort_by_key(|(game, _)| game.started_at);
        Ok(begun.into_iter().map(|(game, previous)| (game.id, previous)).collect())
    }

    /// Thousands of spectators may ask about one game at once, so this seldom reads the database.
    async fn successor_of(&self, game_id: &GameId) -> Result<Option<StartedGame>> {
        if let Some(successor) = self.successors.cache.get(game_id) {
            return Ok(Some(successor));
        }
        if let Some(handle) = self.registry.find(game_id) {
            let (reply, has_successor) = oneshot::channel();
            handle.send(Command::HasSuccessor(reply)).await;
            if has_successor.await == Ok(false) {
                return Ok(None);
            }
        }
        let successor = games::successor_of(&self.db, game_id).await?;
        if let Some(successor) = &successor {
            self.successors.cache.insert(game_id.clone(), successor.clone());
        }
        Ok(successor)
    }
}

impl Match {
    /// Takes every follower along to `successor`, which has been stored.
    pub async fn continue_with(
        &mut self,
        successor: StartingGame,
        after_start: AfterStart,
        caller: Option<&Caller>,
    ) {
        self.flush_chat().await;
        self.tell_those_cut_off();
        let followers = self.matches.hub.close(&self.topic);
        let callers = Vec::from_iter(caller.cloned());
        successor.hand_to_task(followers, callers, after_start).await;
    }
}
