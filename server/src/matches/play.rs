//! A loaded match: each step is decided by the table, then committed, and only then announced.

use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{ChatLine, HouseSize, Offers, Role};
use tokio::time::Instant;

use super::audience::Audience;
use super::launch::Launch;
use super::{Command, Handle};
use crate::app::App;
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::game::state::{Action, GameState, Standing, Step};
use crate::storage::Change;
use crate::studies;
use crate::web::socket::Asker;

pub struct Match {
    pub app: Arc<App>,
    pub own: Handle,
    pub table: GameState,
    pub audience: Audience,
    /// The latest lines of both rooms, oldest first.
    pub chat: Vec<ChatLine>,
    pub told_running: Option<Role>,
    pub told_standing: Standing,
    /// The version that the computer is thinking about.
    thinking: Option<u32>,
}

impl Match {
    pub fn new(
        app: Arc<App>,
        own: Handle,
        mut table: GameState,
        chat: Vec<ChatLine>,
    ) -> Box<Match> {
        let now = Instant::now();
        if table.computer_to_move().is_some() {
            table.start_turn(now);
        }
        if table.sheet.result.is_some() {
            own.mark_over();
        }
        let (told_running, told_standing) = (table.running(now), table.standing());
        Box::new(Match {
            app,
            own,
            table,
            audience: Audience::default(),
            chat,
            told_running,
            told_standing,
            thinking: None,
        })
    }

    /// Deals with a command that arrived `at` that time.
    pub async fn handle(&mut self, command: Command, at: Instant) {
        self.settle(at).await;
        let refusal = match command {
            Command::Act { asker, action } => {
                self.act(&asker, action, at).await.err().zip(Some(asker))
            }
            Command::Watch { asker, .. } => self.watch(&asker).err().zip(Some(asker)),
            Command::Chat { asker, text } => {
                Box::pin(self.say(&asker, &text)).await.err().zip(Some(asker))
            }
            // Nobody is waiting for an answer, and a failure has been logged.
            command => Box::pin(self.obey(command, at)).await.ok().and(None),
        };
        if let Some((error, asker)) = refusal {
            asker.refuse(&self.app, error, Some(self.own.id()));
        }
        self.tell_changes(Instant::now());
        self.prompt_computer();
    }

    pub async fn tick(&mut self, now: Instant) {
        self.settle(now).await;
        self.tell_changes(Instant::now());
    }

    /// Whether nobody follows the game and no short timer runs.
    pub fn is_unattended(&self) -> bool {
        self.audience.is_empty() && !self.table.is_on_the_clock()
    }

    /// When the time alone will next change something.
    pub fn next_alarm(&self, now: Instant) -> Option<Instant> {
        [self.table.deadline(), self.table.held_until(now), self.recount_at(now)]
            .into_iter()
            .flatten()
            .min()
    }

    async fn obey(&mut self, command: Command, at: Instant) -> Result<()> {
        let sheet = &self.table.sheet;
        match command {
            Command::Leave { socket_id, done: _done } => self.part_with(socket_id, at),
            Command::Look(reply) => drop(reply.send(Ok(self.game(Instant::now())))),
            Command::ComputerMove { version, wall } => {
                self.thinking.take_if(|thinking| *thinking == version);
                if let (Some(role), Some(wall)) = (sheet.turn(), wall) {
                    let step = self.table.decide(role, Action::Move { version, wall }, at)?;
                    self.take(step, at, None).await?;
                }
            }
            Command::Wake => {
                if let Some(deadline) = self.table.deadline() {
                    self.app.store.wake_later(sheet.seq, deadline - Instant::now()).await?;
                }
            }
            Command::HideLine(line_id) => self.hide_line(line_id),
            Command::HouseChanged(id) if id == sheet.house.id => self.refresh().await?,
            Command::PlayerChanged(id) => self.refresh_player(&id).await?,
            Command::Forfeit { player_id, _done } => {
                if let Some(role) = sheet.role_of(&player_id) {
                    let step = match sheet.result {
                        Some(_) => Step::Offer(Offers::default()),
                        None => Step::End(self.table.forfeited_by(role)),
                    };
                    self.take(step, at, None).await?;
                }
                self.refresh_player(&player_id).await?;
            }
            #[cfg(test)]
            Command::Panic => panic!("on purpose"),
            _ => {}
        }
        Ok(())
    }

    /// Ends the game if its time has come.
    async fn settle(&mut self, now: Instant) {
        if let Some(step) = self.table.due(now)
            && Box::pin(self.take(step, now, None)).await.is_err()
        {
            // The outage may be why no move came.
            self.table.hold(Duration::ZERO, Instant::now());
        }
    }

    async fn act(&mut self, asker: &Asker, action: Action, at: Instant) -> Result<()> {
        let role = self.table.sheet.role_of(asker.player_id()?).ok_or(Code::NotAPlayer)?;
        let players = &self.table.sheet.players;
        if action == Action::Rematch
            && self.app.ignores.keep_apart(&players.gangster.id, &players.sheriff.id)
        {
            return Err(Code::Blocked.into());
        }
        self.table.measure_lag(role, asker.socket.round_trip());
        self.take(self.table.decide(role, action, at)?, at, Some(asker)).await
    }

    async fn take(&mut self, step: Step, at: Instant, asker: Option<&Asker>) -> Result<()> {
        match step {
            Step::Offer(offers) => {
                if std::mem::replace(&mut self.table.offers, offers) != offers || asker.is_some() {
                    self.tell_offers(asker);
                }
                Ok(())
            }
            Step::Rematch => Box::pin(self.rematch(asker)).await,
            Step::Move(..) | Step::End(_) | Step::TakeBack(_) => self.change(step, at, asker).await,
        }
    }

    async fn change(&mut self, step: Step, at: Instant, asker: Option<&Asker>) -> Result<()> {
        let mut next = self.table.after(step, at);
        let mut change = Change::between(&self.table.sheet, &next.sheet);
        let second = next.sheet.second_game().map(|second| {
            Box::new(Launch::prepare(&self.app, &mut change, second, Some(&next.sheet)))
        });
        let committing = Instant::now();
        let committed = self.app.store.commit(change).await;
        let now = Instant::now();
        let rerated = committed.inspect_err(|_| self.table.hold(self.table.spent(at), now))?;
        self.app.metrics.commit_seconds.observe((now - committing).as_secs_f64());

        next.sheet.next_game_id = second.as_ref().map(|second| second.sheet.id.clone());
        if let Some(rerated) = rerated {
            next.sheet.rerate(*rerated);
        }
        // The mover hears of their turn only now.
        next.start_turn(now);
        let offers_lapsed = std::mem::replace(&mut self.table, next).offers != Offers::default();
        self.told_running = self.table.running(now);
        let result = self.table.sheet.result;
        if result.is_some() && second.is_none() {
            self.app.seats.release(&self.table.sheet);
        }
        match step {
            Step::Move(ply, _) => self.tell_move(ply, now, asker),
            Step::TakeBack(_) => self.resend(asker),
            _ => {}
        }
        if let Some(result) = result {
            self.tell_ending(result, now, asker.filter(|_| matches!(step, Step::End(_))));
        } else if offers_lapsed && matches!(step, Step::Move(..)) {
            self.tell_offers(None);
        }
        if let Some(second) = second {
            Box::pin(self.continue_with(*second, None)).await;
        }
        Ok(())
    }

    async fn rematch(&mut self, asker: Option<&Asker>) -> Result<()> {
        let sheet = &self.table.sheet;
        let house = if sheet.is_rated() {
            studies::draw_house(&self.app, HouseSize::Medium).await?
        } else {
            sheet.house.clone()
        };
        let asker_id = asker.and_then(|asker| asker.socket.player_id()).unwrap_or_default();
        let next = Launch::commit(&self.app, sheet.rematch(house), Some(sheet), asker_id).await?;
        self.table.offers = Offers::default();
        self.table.sheet.next_game_id = Some(next.sheet.id.clone());
        self.continue_with(next, asker).await;
        Ok(())
    }

    async fn continue_with(&mut self, next: Launch, asker: Option<&Asker>) {
        let sockets = self.hand_over(Instant::now());
        next.open(
            &self.app,
            sockets,
            asker.cloned().into_iter().collect(),
            Some(self.own.id().to_owned()),
        )
        .await;
    }

    pub(super) fn prompt_computer(&mut self) {
        let version = self.table.sheet.version;
        if let Some(level) = self.table.computer_to_move()
            && self.thinking.replace(version) != Some(version)
        {
            let (game, reply) =
                (self.own.clone(), studies::reply(self.app.clone(), &self.table.sheet, level));
            tokio::spawn(async move {
                game.send(Command::ComputerMove { version, wall: reply.await }).await
            });
        }
    }

    async fn refresh_player(&mut self, id: &str) -> Result<()> {
        let is_here = self.table.sheet.role_of(id).is_some()
            || self.chat.iter().any(|line| line.author.id == id);
        if is_here { self.refresh().await } else { Ok(()) }
    }

    /// Reads the names of the house, the players and the chat's authors afresh.
    async fn refresh(&mut self) -> Result<()> {
        let stored = self.app.store.game(self.own.id()).await?;
        let chat = self.app.store.chat(stored.seq, limits::CHAT_LINES).await?;
        let sheet = &mut self.table.sheet;
        if stored.players != sheet.players
            || stored.house.hidden != sheet.house.hidden
            || chat != self.chat
        {
            (sheet.players, sheet.house, self.chat) = (stored.players, stored.house, chat);
            self.resend(None);
        }
        Ok(())
    }
}
