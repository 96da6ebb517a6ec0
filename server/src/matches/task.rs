//! A match's task: it loads the game, takes commands in order, keeps time, and leaves memory.

use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;

use catchme_protocol::Offers;
use futures_util::FutureExt;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use super::audience::Audience;
use super::launch::Opening;
use super::play::Match;
use super::registry::Letter;
use super::{Command, Handle};
use crate::app::App;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::game::state::GameState;

struct Task {
    app: Arc<App>,
    own: Handle,
    game: Option<Box<Match>>,
    /// The audience of a match that panicked, until its game has been loaded afresh.
    stranded: Option<Box<Audience>>,
    last_command: Instant,
}

pub fn spawn(app: Arc<App>, own: Handle, inbox: mpsc::Receiver<Box<Letter>>) {
    tokio::spawn(
        Task { app, own, game: None, stranded: None, last_command: Instant::now() }.run(inbox),
    );
}

impl Task {
    async fn run(mut self, mut inbox: mpsc::Receiver<Box<Letter>>) {
        let mut alarm = pin!(sleep_until(Instant::now() + self.app.waits.round));
        loop {
            // Commands first: a move that arrived in time beats the flag, however late it is read.
            let letter = tokio::select! {
                biased;
                letter = inbox.recv() => letter,
                () = &mut alarm => None,
            };
            let rang = letter.is_none();
            if letter.as_ref().is_some_and(|letter| matches!(letter.command, Command::Stop)) {
                return;
            }
            if AssertUnwindSafe(self.step(letter)).catch_unwind().await.is_err() {
                self.recover();
            }
            let now = Instant::now();
            if self.is_idle(now)
                && self.app.matches.release(&self.own, 1 + self.game.iter().len(), &inbox)
            {
                return;
            }
            // Nothing announces that an offer has aged, a handle has gone or storage is back.
            let retry = self.game.as_ref().is_none_or(|game| game.is_unattended());
            let wanted = self.game.as_ref().and_then(|game| game.next_alarm(now));
            let next = wanted.into_iter().chain(retry.then(|| now + self.app.waits.round)).min();
            let next = next.unwrap_or(now + self.app.waits.untimed_move);
            // Ringing early does no harm, and most moves then need not touch the timer.
            if rang || next < alarm.deadline() {
                alarm.as_mut().reset(next);
            }
        }
    }

    /// An open offer keeps a match for a while, so that it outlasts a reconnection.
    fn is_idle(&self, now: Instant) -> bool {
        let Some(game) = &self.game else { return self.stranded.is_none() };
        let offered = game.table.offers != Offers::default()
            && now < self.last_command + self.app.waits.claim;
        game.is_unattended() && !offered
    }

    async fn step(&mut self, letter: Option<Box<Letter>>) {
        let Some(letter) = letter else {
            match &mut self.game {
                Some(game) => Box::pin(game.tick(Instant::now())).await,
                None if self.stranded.is_some() => drop(Box::pin(self.load()).await),
                None => {}
            }
            return;
        };
        let Letter { at, command } = *letter;
        self.last_command = at;
        match (command, &mut self.game) {
            (Command::Begin(opening), _) => Box::pin(self.begin(*opening)).await,
            (command, Some(game)) => game.handle(command, at).await,
            (Command::Leave { socket_id, .. }, None) => {
                self.stranded.as_mut().map(|audience| audience.remove(socket_id));
            }
            (command, None) => match Box::pin(self.load()).await {
                Ok(game) => Box::pin(game.handle(command, at)).await,
                Err(error) => self.refuse(command, error),
            },
        }
    }

    async fn begin(&mut self, opening: Opening) {
        let Opening { table, sockets, askers, previous_game_id, resumed } = opening;
        let game = match &mut self.game {
            // Somebody asked for the game between its commit and now.
            Some(game) => {
                if game.table.sheet.version == 0 {
                    game.table.start_turn(Instant::now());
                }
                game
            }
            None => {
                let chat = if resumed {
                    self.app.store.chat(table.sheet.seq, limits::CHAT_LINES).await
                } else {
                    Ok(Vec::new())
                };
                self.game.insert(Match::new(
                    self.app.clone(),
                    self.own.clone(),
                    table,
                    chat.unwrap_or_default(),
                ))
            }
        };
        game.welcome(sockets, askers, previous_game_id);
    }

    async fn load(&mut self) -> Result<&mut Match> {
        let (sheet, idle) = self.app.store.game_to_resume(self.own.id()).await?;
        let chat = self.app.store.chat(sheet.seq, limits::CHAT_LINES).await?;
        let table = GameState::resume(sheet, idle, self.app.waits.clone(), Instant::now());
        let game = self.game.insert(Match::new(self.app.clone(), self.own.clone(), table, chat));
        if let Some(audience) = self.stranded.take() {
            if game.table.sheet.result.is_some() && game.table.sheet.second_game().is_none() {
                self.app.seats.release(&game.table.sheet);
            }
            game.welcome(audience.all().cloned().collect(), Vec::new(), None);
        }
        Ok(game)
    }

    /// After a panic nothing in memory is trusted: the next step reloads the game and sends it out.
    fn recover(&mut self) {
        tracing::error!(
            seq = self.game.as_ref().map(|game| game.table.sheet.seq),
            "a match panicked"
        );
        self.app.metrics.match_panics.inc();
        if let Some(game) = self.game.take() {
            self.stranded = Some(Box::new(game.audience));
        }
    }

    fn refuse(&self, command: Command, error: Error) {
        match command {
            Command::Watch { asker, .. }
            | Command::Act { asker, .. }
            | Command::Chat { asker, .. } => {
                asker.refuse(&self.app, error, Some(self.own.id()));
            }
            Command::Look(reply) => drop(reply.send(Err(error))),
            _ => {}
        }
    }
}
