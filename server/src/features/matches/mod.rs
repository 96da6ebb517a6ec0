//! Live matches. A *match* is a game in memory, with the task that owns it.
//!
//! - A game begins with [`Matches::start`], whoever asks for it.
//! - Other features reach a match by sending a [`Command`] to its game's id. The game is loaded if
//!   need be, and leaves memory again when nobody needs it.
//! - They hear from matches by [listening](Matches::listen) for news. Sockets follow a game's topic.
//!
//! To see what a match does, read [`task`], then [`live`], then [`steps`].

mod absence;
mod activity;
mod busy_players;
mod chat;
mod command;
mod computer;
mod followers;
mod halts;
mod interventions;
mod live;
mod missed_endings;
mod news;
mod outages;
mod registry;
mod rematch;
mod renaming;
mod sql;
mod starting;
mod steps;
mod successors;
mod task;

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, AtomicUsize};
use std::time::Duration;

use catchme_protocol::{Game, PlayerId};
use futures_util::future::join_all;
use tokio::sync::oneshot;
use tokio::time::Instant;

use self::activity::Activities;
use self::busy_players::BusyPlayers;
pub use self::command::{Command, Request};
pub use self::news::{GameEvent, GameNews};
use self::registry::Registry;
pub use self::sql::chat::{latest_chat, set_line_hidden};
pub use self::sql::delete_chat_and_offers;
pub use self::sql::player_data::{move_rematch_offers, player_tables};
pub use self::sql::rematch_offers::{forget_old_rematch_offers, read_rematch_offers};
pub use self::starting::{AfterStart, NewGame, StartHook};
use self::successors::Successors;
use crate::base::config::Waits;
use crate::base::error::{Code, Result};
use crate::base::gaps;
use crate::base::ids::Topic;
use crate::base::listeners::Listeners;
use crate::base::metrics::Metrics;
use crate::base::rates::Rates;
use crate::db::Db;
use crate::delivery::Hub;
use crate::features::engine::Computer;
use crate::features::game_setup::Setups;
use crate::features::games;
use crate::features::players::RenameRule;
use crate::game::scoresheet::Scoresheet;
use crate::game::state::GameState;

/// What [`Matches`] is built from.
pub struct Dependencies {
    pub db: Arc<Db>,
    pub hub: Arc<Hub>,
    pub computer: Computer,
    pub setups: Arc<Setups>,
    pub start_hook: StartHook,
    pub rates: Arc<Rates>,
    pub rename_rule: RenameRule,
    pub metrics: Arc<Metrics>,
    pub waits: Arc<Waits>,
    pub chat_is_on: bool,
    /// Whether the site is for children, whose chat has only set phrases.
    pub is_for_children: bool,
}

pub struct Matches {
    db: Arc<Db>,
    hub: Arc<Hub>,
    computer: Computer,
    setups: Arc<Setups>,
    start_hook: StartHook,
    rates: Arc<Rates>,
    metrics: Arc<Metrics>,
    waits: Arc<Waits>,
    chat_is_on: bool,
    is_for_children: bool,
    rename_rule: RenameRule,

    registry: Registry,
    busy_players: BusyPlayers,
    listeners: Listeners<GameNews>,
    activities: Activities,
    successors: Successors,
    /// The `seq` that was last given to a game.
    last_game_seq: AtomicI64,
    /// How many of this process's outages the matches have been told of.
    announced_outages: AtomicUsize,
}

impl Matches {
    /// No game is in memory until [`Matches::resume`] is called.
    pub async fn load(dependencies: Dependencies) -> Result<Arc<Matches>> {
        let last_game_seq = games::last_seq(&dependencies.db).await?;
        Ok(Arc::new(Matches {
            db: dependencies.db,
            hub: dependencies.hub,
            computer: dependencies.computer,
            setups: dependencies.setups,
            start_hook: dependencies.start_hook,
            rates: dependencies.rates,
            rename_rule: dependencies.rename_rule,
            metrics: dependencies.metrics,
            waits: dependencies.waits,
            chat_is_on: dependencies.chat_is_on,
            is_for_children: dependencies.is_for_children,
            registry: Registry::new(),
            busy_players: BusyPlayers::default(),
            listeners: Listeners::default(),
            activities: Activities::default(),
            successors: Successors::new(),
            last_game_seq: last_game_seq.into(),
            announced_outages: gaps::so_far().outages.into(),
        }))
    }

    /// Brings every timed game back after a restart, with its clock on hold.
    pub async fn resume(self: &Arc<Self>) -> Result<()> {
        sql::rematch_offers::close_timed(&self.db).await?;
        for sheet in games::live_timed_games(&self.db).await? {
            self.busy_players.restore(&sheet);
            let id = sheet.id.clone();
            let command = if !sheet.has_running_clock() {
                // Its clock stands still, so like a slow game it need not stay in memory.
                Command::Wake
            } else {
                let waits = self.waits.clone();
                let state = GameState::resume(sheet, Duration::ZERO, waits, Instant::now());
                Command::Resume(Box::new(state), gaps::so_far())
            };
            self.send(&id, command).await;
        }
        Ok(())
    }

    /// Has each game whose stored time for waking has come look at its deadline. Call it once a tick.
    pub async fn wake_due(self: &Arc<Self>) -> Result<()> {
        self.announce_outage().await?;
        for id in games::due_for_waking(&self.db).await? {
            self.send(&id, Command::Wake).await;
        }
        Ok(())
    }

    /// How many computer moves are waiting or being searched.
    pub fn computer_replies(&self) -> usize {
        self.computer.jobs()
    }

    /// Refuses with `already_playing` if the player is in a timed game.
    pub fn check_free(&self, player_id: &PlayerId) -> Result<()> {
        self.busy_players.check_free(player_id)
    }

    /// A stored game as it stands now, with running clocks if it is live.
    pub async fn look(&self, sheet: &Scoresheet) -> Result<Game> {
        if sheet.result.is_none()
            && let Some(handle) = self.registry.find(&sheet.id)
        {
            let (reply, answer) = oneshot::channel();
            handle.send(Command::Look(reply)).await;
            return answer.await.map_err(|_| Code::Internal)?;
        }
        Ok(sheet.to_game())
    }

    /// Has the matches of these topics look at who follows them, and at their players' blocks.
    pub fn recheck(&self, topics: impl IntoIterator<Item = Topic>) {
        for topic in topics {
            if let Some(handle) = self.registry.find(&topic) {
                handle.ask_to_recheck();
            }
        }
    }

    /// Ends the live games of a player who has been banned or deleted, the newest first. It stops after
    /// about 200, and returns whether that was all of them.
    pub async fn forfeit_games(self: &Arc<Self>, player_id: &PlayerId) -> Result<bool> {
        const IN_ONE_CALL: usize = 200;
        /// A commit of many more endings would hold up other games' moves.
        const AT_ONCE: usize = 50;
        let forfeit = || Command::Forfeit(player_id.clone());
        let mut last_tried = Vec::new();
        let mut tried = 0;
        // Once is not enough, because losing a duel's first game starts its second.
        let is_done = loop {
            let live = games::live_game_ids(&self.db, player_id).await?;
            if live.is_empty() {
                break true;
            } else if live == last_tried {
                return Err(Code::StorageUnavailable.into());
            } else if tried >= IN_ONE_CALL {
                break false;
            }
            for some in live.chunks(AT_ONCE).take(IN_ONE_CALL / AT_ONCE) {
                join_all(some.iter().map(|id| self.send_and_wait(id, forfeit()))).await;
                tried += some.len();
            }
            last_tried = live;
        };
        // Finished games in memory still have the player's offers, name and chat.
        self.send_to_all(forfeit).await;
        Ok(is_done)
    }
}
