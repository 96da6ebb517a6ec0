//! Live matches. A *match* is a game in memory, with the task that owns it.
//!
//! Everything else reaches a match by sending a [`Command`] to its game's id, and hears from it by
//! following the game's topic or by [listening](Matches::listen) for news.

mod absence;
mod activity;
mod chat;
mod command;
mod endings;
mod followers;
mod handover;
mod launch;
mod live;
mod news;
mod outages;
mod registry;
mod rematch;
mod renaming;
mod seats;
mod sql;
mod steps;
mod task;
mod tournament;

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::Duration;

use catchme_protocol::{Game, GameId, PlayerId};
use futures_util::future::join_all;
use tokio::sync::oneshot;
use tokio::time::Instant;

use self::activity::Activities;
use self::command::Opening;
pub use self::command::{Command, Request};
pub use self::launch::NewGame;
pub use self::news::{Happening, News};
use self::registry::Registry;
use self::seats::Seats;
pub use self::sql::chat::{chat, set_line_hidden};
pub use self::sql::offers::{forget_old_offers, rematch_offers};
pub use self::sql::player_data::{move_rematch_offers, player_tables};
use crate::base::config::Waits;
use crate::base::error::{Code, Result};
use crate::base::gaps;
use crate::base::ids::{SocketId, Topic};
use crate::base::listeners::Listeners;
use crate::base::lock::Lock;
use crate::base::metrics::Metrics;
use crate::base::rates::Rates;
use crate::db::Db;
use crate::delivery::Hub;
use crate::features::engine::Computer;
use crate::features::game_setup::Stock;
use crate::features::games;
use crate::features::players::RenameRule;
use crate::game::scoresheet::Scoresheet;
use crate::game::state::GameState;

/// What matches are built from.
pub struct Parts {
    pub db: Arc<Db>,
    pub hub: Arc<Hub>,
    pub computer: Computer,
    pub stock: Arc<Stock>,
    pub rates: Arc<Rates>,
    pub rename_rule: RenameRule,
    pub metrics: Arc<Metrics>,
    pub waits: Arc<Waits>,
    pub chat_is_on: bool,
    pub phrases_only: bool,
}

pub struct Matches {
    parts: Parts,
    registry: Registry,
    seats: Seats,
    listeners: Listeners<News>,
    activities: Activities,
    handovers: Lock<HashSet<GameId>>,
    tournament_endings: AtomicU64,
    /// How many of this process's outages the matches have been told of.
    announced_outages: AtomicUsize,
}

impl Matches {
    pub fn new(parts: Parts) -> Arc<Matches> {
        let (registry, seats, listeners, activities, handovers, tournament_endings) =
            Default::default();
        Arc::new(Matches {
            parts,
            registry,
            seats,
            listeners,
            activities,
            handovers,
            tournament_endings,
            announced_outages: gaps::so_far().outages.into(),
        })
    }

    /// Brings every timed game back after a restart, with its clock on hold.
    pub async fn resume(self: &Arc<Self>) -> Result<()> {
        sql::offers::close_timed_offers(&self.parts.db).await?;
        for sheet in games::live_timed_games(&self.parts.db).await? {
            self.seats.restore(&sheet);
            let game = self.open(&sheet.id);
            // One that waits for a player is loaded when somebody asks, like an untimed one.
            let command = if sheet.absences.awaited.is_some() {
                Command::Wake
            } else {
                let waits = self.parts.waits.clone();
                let state = GameState::resume(sheet, Duration::ZERO, waits, Instant::now());
                Command::Begin(Opening::resumed(state))
            };
            game.send(command).await;
        }
        Ok(())
    }

    /// Has each game that is not in memory check whether its deadline has come.
    pub async fn wake_due(self: &Arc<Self>) -> Result<()> {
        self.announce_outage().await?;
        for id in games::games_to_wake(&self.parts.db).await? {
            self.send(&id, Command::Wake).await;
        }
        Ok(())
    }

    /// How many computer moves are waiting or being searched.
    pub fn computer_replies(&self) -> usize {
        self.parts.computer.jobs()
    }

    /// Refuses if the player is in a timed game.
    pub fn check_free(&self, player_id: &str) -> Result<()> {
        self.seats.check_free(player_id)
    }

    /// A stored game as it stands now, with running clocks if it is live.
    pub async fn look(&self, sheet: &Scoresheet) -> Result<Game> {
        let Some(game) = self.registry.loaded(&sheet.id).filter(|_| sheet.result.is_none()) else {
            return Ok(sheet.to_game());
        };
        let (reply, answer) = oneshot::channel();
        game.send(Command::Look(reply)).await;
        answer.await.map_err(|_| Code::Internal)?
    }

    /// Has the matches of these topics look at who follows them, and at their players' blocks.
    pub fn recheck(&self, topics: impl IntoIterator<Item = Topic>) {
        let games = topics.into_iter().filter_map(|topic| self.registry.loaded(&topic));
        games.for_each(|game| game.nudge());
    }

    /// Keeps a socket within its limit of games, at the cost of finished ones other than `kept`.
    fn trim(&self, socket: SocketId, kept: Option<&Topic>) {
        self.recheck(self.parts.hub.trim(socket, kept));
    }

    /// Ends every unfinished game of a player who has been banned or deleted.
    pub async fn forfeit_all(self: &Arc<Self>, player: &PlayerId) -> Result<()> {
        let forfeit = || Command::Forfeit(player.clone());
        let mut tried = Vec::new();
        // The list has a limit, and losing a duel's first game starts its second.
        while let live = games::live_game_ids(&self.parts.db, player).await?
            && !live.is_empty()
        {
            if live == tried {
                return Err(Code::StorageUnavailable.into());
            }
            join_all(live.iter().map(|id| self.send_and_wait(id, forfeit()))).await;
            tried = live;
        }
        // Finished games have the player's offers, name and chat.
        self.send_to_all(forfeit).await;
        Ok(())
    }
}
