//! A match's task: it loads the game, takes commands in order, keeps time, and leaves memory.

use std::future::poll_fn;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use catchme_protocol::{GameId, Role};
use futures_util::FutureExt;
use tokio::time::{Instant, sleep_until};

use super::absence::is_among;
use super::live::{FinishedWork, Match};
use super::registry::{CommandQueue, QueuedCommand};
use super::starting::Beginning;
use super::{Command, GameEvent, Matches, sql};
use crate::base::error::{Error, Result};
use crate::base::gaps::{self, Gaps};
use crate::base::ids::Topic;
use crate::base::limits;
use crate::features::games;
use crate::game::state::{GameState, RematchOffers};

struct Task {
    matches: Arc<Matches>,
    game_id: GameId,
    /// `None` until the game is loaded, and again after a panic.
    game: Option<Box<Match>>,
    last_command_at: Instant,
}

/// What a task wakes up for.
enum Input {
    Command(Box<QueuedCommand>),
    Finished(Box<FinishedWork>),
    Alarm,
}

pub fn spawn(matches: Arc<Matches>, game_id: GameId, queue: CommandQueue) {
    let task = Task { matches, game_id, game: None, last_command_at: Instant::now() };
    tokio::spawn(task.run(queue));
}

impl Task {
    async fn run(mut self, mut queue: CommandQueue) {
        let mut alarm = pin!(sleep_until(Instant::now() + self.matches.waits.tick));
        loop {
            // Commands first: a move that arrived in time beats the clock, however late it is read.
            let input = tokio::select! {
                biased;
                queued = queue.recv() => match queued {
                    Some(queued) if !matches!(queued.command, Command::Stop) => Input::Command(queued),
                    _ => return,
                },
                work = poll_fn(|cx| self.poll_work(cx)) => Input::Finished(Box::new(work)),
                () = &mut alarm => Input::Alarm,
            };
            let has_rung = matches!(input, Input::Alarm);
            // Boxed, so that a match does not carry the room for handling an input while it waits for
            // one. The rarer parts of the handling are boxed again, to keep a move's box small.
            if AssertUnwindSafe(Box::pin(self.handle(input))).catch_unwind().await.is_err() {
                self.forget_game_after_panic();
            }
            let now = Instant::now();
            if self.may_leave(now) && self.matches.registry.remove_if_unused(&self.game_id, &queue)
            {
                return;
            }
            // Ringing early does no harm, so most moves need not touch the timer.
            let next_alarm = self.next_alarm(now);
            if has_rung || next_alarm < alarm.deadline() {
                alarm.as_mut().reset(next_alarm);
            }
        }
    }

    fn poll_work(&mut self, cx: &mut Context) -> Poll<FinishedWork> {
        match &mut self.game {
            Some(game) => game.poll_work(cx),
            None => Poll::Pending,
        }
    }

    fn may_leave(&self, now: Instant) -> bool {
        let Some(game) = &self.game else { return !self.has_followers() };
        // An open offer keeps a match in memory for a while, so that it outlasts a reconnection.
        let keeps_offer = game.has_offer() && now < self.last_command_at + self.matches.waits.claim;
        game.is_unattended() && !keeps_offer
    }

    fn next_alarm(&self, now: Instant) -> Instant {
        let waits = &self.matches.waits;
        // A task that is waiting to load its game, or to leave, tries again every tick.
        let next_tick = now + waits.tick;
        let Some(game) = &self.game else { return next_tick };
        let wanted = game.next_alarm(now).unwrap_or(now + waits.untimed_move);
        if game.is_unattended() { wanted.min(next_tick) } else { wanted }
    }

    fn has_followers(&self) -> bool {
        self.matches.hub.is_followed(&Topic::from(self.game_id.as_str()))
    }

    async fn handle(&mut self, input: Input) {
        match (input, &mut self.game) {
            (Input::Command(queued), _) => {
                let QueuedCommand { command, arrived, done } = *queued;
                self.last_command_at = arrived;
                self.obey(command, arrived).await;
                drop(done);
            }
            (Input::Finished(work), Some(game)) => Box::pin(game.handle_finished(*work)).await,
            (Input::Alarm, Some(game)) => Box::pin(game.handle_alarm()).await,
            (_, None) => {
                // If this fails, the next alarm tries again.
                if self.has_followers() {
                    let _ = Box::pin(self.load()).await;
                }
            }
        }
    }

    async fn obey(&mut self, command: Command, arrived: Instant) {
        match (command, &mut self.game) {
            (Command::Begin(beginning), _) => self.begin(*beginning),
            (Command::Resume(state, gaps), None) => Box::pin(self.resume(*state, gaps)).await,
            (command, Some(game)) => game.handle(command, arrived).await,
            (Command::Recheck, None) => {}
            (command, None) => match Box::pin(self.load()).await {
                Ok(game) => Box::pin(game.handle(command, arrived)).await,
                Err(error) => self.refuse(command, error),
            },
        }
    }

    /// Takes over a game that has just been stored, and announces it.
    fn begin(&mut self, beginning: Beginning) {
        let Beginning {
            state,
            gaps,
            followers,
            callers,
            previous_game_id,
            unannounced,
            after_start,
        } = beginning;
        let game = match &mut self.game {
            // Somebody asked for the game between its commit and now. So it was loaded as if after a
            // restart, with its turn on hold.
            Some(game) => {
                if game.state.sheet.version == 0 {
                    game.state.start_turn(Instant::now());
                }
                game
            }
            None => self.game.insert(Match::new(self.matches.clone(), state, gaps)),
        };
        game.welcome(followers, &callers, previous_game_id);
        drop(unannounced);
        after_start();

        // This comes after the welcome, so that listeners see who follows the game.
        let sheet = &game.state.sheet;
        self.matches.metrics.games_started.inc();
        self.matches.announce(sheet, GameEvent::Started);
        for role in Role::BOTH {
            if !is_among(&callers, &sheet.players[role].id) {
                self.matches.announce(sheet, GameEvent::Called(role));
            }
        }
        game.catch_up();
    }

    /// Takes over a timed game after a restart.
    async fn resume(&mut self, state: GameState, gaps: Gaps) {
        let mut game = Match::new(self.matches.clone(), state, gaps);
        let lines =
            sql::chat::latest_chat(&self.matches.db, game.state.sheet.seq, limits::CHAT_LINES);
        game.chat.lines = lines.await.unwrap_or_default();
        self.game.insert(game).catch_up();
    }

    async fn load(&mut self) -> Result<&mut Match> {
        let Matches { db, hub, waits, busy_players, .. } = &*self.matches;
        let (sheet, idle) = games::find_to_resume(db, &self.game_id).await?;
        let lines = sql::chat::latest_chat(db, sheet.seq, limits::CHAT_LINES).await?;
        let duel_goes_on = match &sheet.next_game_id {
            Some(next_id) if sheet.leads_to_second_game() => games::is_live(db, next_id).await?,
            _ => false,
        };
        let rematch_offers = if sheet.result.is_some() && sheet.next_game_id.is_none() {
            sql::rematch_offers::read_rematch_offers(db, sheet.seq, waits.untimed_move).await?
        } else {
            RematchOffers::default()
        };

        let gaps = gaps::so_far();
        let mut state = GameState::resume(sheet, idle, waits.clone(), Instant::now());
        state.restore_offers(rematch_offers);
        let game = self.game.insert(Match::new(self.matches.clone(), state, gaps));
        game.chat.lines = lines;
        game.chat.duel_goes_on = duel_goes_on;

        // A game that was not loaded has followers only after a panic, and they may have missed events.
        let followers = hub.followers(&game.topic);
        if !followers.is_empty() {
            if game.state.sheet.result.is_some() && !duel_goes_on {
                busy_players.release_both(&game.state.sheet);
            }
            game.welcome(followers, &[], None);
            game.catch_up();
        }
        Ok(game)
    }

    /// After a panic nothing in memory is trusted. The next input loads the game afresh.
    fn forget_game_after_panic(&mut self) {
        let seq = self.game.take().map(|game| game.state.sheet.seq);
        if let Some(seq) = seq {
            self.matches.activities.forget(seq);
        }
        tracing::error!(seq, "a match panicked");
        self.matches.metrics.match_panics.inc();
    }

    /// Answers a command for a game that could not be loaded.
    fn refuse(&self, command: Command, error: Error) {
        match command {
            Command::Request(caller, _) => {
                self.matches.hub.refuse(&caller, error, Some(&self.game_id))
            }
            Command::Look(reply) => _ = reply.send(Err(error)),
            _ => {}
        }
    }
}
