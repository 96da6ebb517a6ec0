//! A match's task: it loads the game, takes commands in order, keeps time, and leaves memory.

use std::future::poll_fn;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;

use futures_util::FutureExt;
use tokio::time::{Instant, sleep_until};

use super::command::Opening;
use super::live::{Finished, Match};
use super::registry::{Commands, Queued};
use super::{Command, Matches, sql};
use crate::base::error::{Error, Result};
use crate::base::ids::Topic;
use crate::base::{gaps, limits};
use crate::features::games;
use crate::game::state::GameState;

struct Task {
    matches: Arc<Matches>,
    /// Also the game's id.
    topic: Topic,
    /// `None` until it is loaded, and again after a panic.
    game: Option<Box<Match>>,
    last_command: Instant,
}

enum Event {
    Command(Box<Queued>),
    Finished(Box<Finished>),
    Alarm,
}

pub fn spawn(matches: Arc<Matches>, topic: Topic, commands: Commands) {
    tokio::spawn(Task { matches, topic, game: None, last_command: Instant::now() }.run(commands));
}

impl Task {
    async fn run(mut self, mut commands: Commands) {
        let waits = self.matches.parts.waits.clone();
        let mut alarm = pin!(sleep_until(Instant::now() + waits.tick));
        loop {
            let finished =
                poll_fn(|cx| self.game.as_mut().map_or(Poll::Pending, |game| game.poll_work(cx)));
            // Commands first: a move that arrived in time beats the clock, however late it is read.
            let event = tokio::select! {
                biased;
                queued = commands.recv() => match queued {
                    Some(queued) if !matches!(queued.command, Command::Stop) => Event::Command(queued),
                    _ => return,
                },
                finished = finished => Event::Finished(Box::new(finished)),
                () = &mut alarm => Event::Alarm,
            };
            let rang = matches!(event, Event::Alarm);
            // Boxed, so that a match does not carry the room for a step while it waits for one. Within
            // a step, the rarer parts are boxed again, to keep a move's box small.
            if AssertUnwindSafe(Box::pin(self.step(event))).catch_unwind().await.is_err() {
                self.recover();
            }
            let now = Instant::now();
            let unattended = self.game.as_ref().is_none_or(|game| game.is_unattended());
            if unattended
                && self.can_leave(now)
                && self.matches.registry.release(&self.topic, &commands)
            {
                return;
            }
            // A task that is only waiting to leave, or to load its game, tries again every round.
            let retry = unattended.then(|| now + waits.tick);
            let wanted = self.game.as_ref().and_then(|game| game.next_alarm(now));
            let next = wanted.into_iter().chain(retry).min().unwrap_or(now + waits.untimed_move);
            // Ringing early does no harm, and most moves then need not touch the timer.
            if rang || next < alarm.deadline() {
                alarm.as_mut().reset(next);
            }
        }
    }

    /// An open offer keeps a match for a while, so that it outlasts a reconnection.
    fn can_leave(&self, now: Instant) -> bool {
        let parts = &self.matches.parts;
        match &self.game {
            Some(game) => !game.has_offer() || now >= self.last_command + parts.waits.claim,
            None => !parts.hub.is_followed(&self.topic),
        }
    }

    async fn step(&mut self, event: Event) {
        match (event, &mut self.game) {
            (Event::Command(queued), _) => {
                let Queued { command, at, _done } = *queued;
                self.last_command = at;
                self.obey(command, at).await;
            }
            (Event::Finished(finished), Some(game)) => Box::pin(game.finish(*finished)).await,
            (_, Some(game)) => Box::pin(game.tick()).await,
            (_, None) if self.matches.parts.hub.is_followed(&self.topic) => {
                let _ = Box::pin(self.load()).await;
            }
            (_, None) => {}
        }
    }

    async fn obey(&mut self, command: Command, at: Instant) {
        match (command, &mut self.game) {
            (Command::Begin(opening), _) => Box::pin(self.begin(*opening)).await,
            (command, Some(game)) => game.handle(command, at).await,
            (Command::Recheck, None) => {}
            (command, None) => match Box::pin(self.load()).await {
                Ok(game) => Box::pin(game.handle(command, at)).await,
                Err(error) => self.refuse(command, error),
            },
        }
    }

    async fn begin(&mut self, opening: Opening) {
        let Opening { state, gaps, followers, callers, previous_game_id, handover, resumed } =
            opening;
        let game = match &mut self.game {
            // Somebody asked for the game between its commit and now.
            Some(game) => {
                if game.state.sheet.version == 0 {
                    game.state.start_turn(Instant::now());
                }
                game
            }
            None => {
                let mut game = Match::new(self.matches.clone(), self.topic.clone(), state, gaps);
                if resumed {
                    let chat = sql::chat::chat(
                        &self.matches.parts.db,
                        game.state.sheet.seq,
                        limits::CHAT_LINES,
                    );
                    game.chat.lines = chat.await.unwrap_or_default();
                }
                self.game.insert(game)
            }
        };
        game.welcome(followers, &callers, previous_game_id);
        drop(handover);
        // After the welcome, so that listeners see who follows the game.
        if !resumed {
            self.matches.announce_start(&game.state.sheet, &callers);
        }
        game.catch_up();
    }

    async fn load(&mut self) -> Result<&mut Match> {
        let parts = &self.matches.parts;
        let (sheet, idle) = games::game_to_resume(&parts.db, &self.topic).await?;
        let lines = sql::chat::chat(&parts.db, sheet.seq, limits::CHAT_LINES).await?;
        let second = sheet.next_game_id.as_ref().filter(|_| sheet.leads_to_second_game());
        let duel_goes_on = match second {
            Some(id) => games::is_live(&parts.db, id).await?,
            None => false,
        };
        let offers = match sheet.result.is_some() && sheet.next_game_id.is_none() {
            true => {
                sql::offers::rematch_offers(&parts.db, sheet.seq, parts.waits.untimed_move).await?
            }
            false => Default::default(),
        };
        let gaps = gaps::so_far();
        let mut state = GameState::resume(sheet, idle, parts.waits.clone(), Instant::now());
        state.restore_offers(offers);
        let game =
            self.game.insert(Match::new(self.matches.clone(), self.topic.clone(), state, gaps));
        (game.chat.lines, game.chat.duel_goes_on) = (lines, duel_goes_on);

        // A game that is not loaded has followers only after a panic, and they may have missed events.
        let followers = parts.hub.followers(&self.topic);
        if !followers.is_empty() {
            if game.state.sheet.result.is_some() && !duel_goes_on {
                self.matches.seats.release(&game.state.sheet);
            }
            game.welcome(followers, &[], None);
            game.catch_up();
        }
        Ok(game)
    }

    /// After a panic nothing in memory is trusted: the next step loads the game afresh.
    fn recover(&mut self) {
        let seq = self.game.take().map(|game| game.state.sheet.seq);
        seq.into_iter().for_each(|seq| self.matches.activities.forget(seq));
        tracing::error!(seq, "a match panicked");
        self.matches.parts.metrics.match_panics.inc();
    }

    fn refuse(&self, command: Command, error: Error) {
        match command {
            Command::Request(caller, _) => {
                self.matches.parts.hub.refuse(&caller, error, Some(&self.topic));
            }
            Command::Look(reply) => drop(reply.send(Err(error))),
            _ => {}
        }
    }
}
