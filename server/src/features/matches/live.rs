//! A loaded match, and what it does with each command.
//!
//! It waits for nothing but storage. What is slower runs beside it, and comes back as [`Finished`]:
//! the computer's search, a fresh house for a rematch, and the storing of chat.

use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use catchme_protocol::{ByRole, ChatLine, Offers, WallId};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::time::{Instant, sleep};

use super::activity::Activity;
use super::chat::Chat;
use super::followers::Told;
use super::outages::DOUBT;
use super::rematch::AwaitedHouse;
use super::{Command, Happening, Matches, Parts, Request, sql};
use crate::base::error::{Code, Result};
use crate::base::gaps::Gaps;
use crate::base::ids::Topic;
use crate::base::limits;
use crate::delivery::Caller;
use crate::features::game_setup::FreshHouse;
use crate::features::games;
use crate::game::scoresheet::Absences;
use crate::game::state::{Action, GameState, Step};

pub struct Match {
    pub matches: Arc<Matches>,
    pub topic: Topic,
    pub state: GameState,
    pub told: Told,
    pub chat: Chat,
    pub awaited_house: Option<Box<AwaitedHouse>>,
    /// When it last moved, if that was since it was loaded.
    pub moved_at: Option<Instant>,
    /// What the list of games being played was last told.
    pub(super) activity: Option<Activity>,
    /// What storage was last told.
    pub(super) absences: Absences,
    /// The gaps in the server's running that have been allowed for.
    pub(super) gaps: Gaps,
    /// The version that the computer is thinking about, and its move.
    thinking: Option<(u32, BoxFuture<'static, Option<WallId>>)>,
}

pub enum Finished {
    ComputerMove { version: u32, wall: Option<WallId> },
    House(Result<FreshHouse>),
    Line(Caller, Result<ChatLine>),
}

impl Match {
    /// `gaps` are those from before the times in `state` were read.
    pub fn new(
        matches: Arc<Matches>,
        topic: Topic,
        mut state: GameState,
        gaps: Gaps,
    ) -> Box<Match> {
        let now = Instant::now();
        if state.computer_to_move().is_some() {
            state.start_turn(now);
        }
        let (told, chat) = (Told::of(&state, now), Chat::default());
        let (awaited_house, moved_at, activity, thinking) = (None, None, None, None);
        Box::new(Match {
            matches,
            topic,
            absences: state.sheet.absences,
            state,
            told,
            chat,
            awaited_house,
            moved_at,
            activity,
            gaps,
            thinking,
        })
    }

    pub fn parts(&self) -> &Parts {
        &self.matches.parts
    }

    /// Deals with a command that arrived `at` that time.
    pub async fn handle(&mut self, command: Command, at: Instant) {
        let is_movers_move = matches!(&command, Command::Request(caller, Request::Act(Action::Move { .. }))
            if caller.player().is_ok_and(|it| self.state.sheet.role_of(it) == self.state.sheet.turn()));
        // Such a move's own time leaves no doubt whether it is late.
        if is_movers_move {
            self.settle_for_certain(at).await
        } else {
            self.settle(at).await
        }
        match command {
            Command::Request(caller, request) => {
                let done = match request {
                    Request::Act(action) => self.act(&caller, action, at).await,
                    Request::Watch { previous_game_id } => self.watch(&caller, previous_game_id),
                    Request::Recall { version, wall } => self.recall(&caller, version, wall),
                    Request::Chat(text) => self.say(&caller, &text),
                };
                self.refuse_if_failed(&caller, done);
            }
            // Nobody is waiting for an answer, and a failure has been logged.
            command => drop(Box::pin(self.obey(command, at)).await),
        }
        self.catch_up();
    }

    pub async fn tick(&mut self) {
        self.settle(Instant::now()).await;
        self.catch_up();
    }

    pub fn poll_work(&mut self, cx: &mut Context) -> Poll<Finished> {
        if let Some((version, search)) = &mut self.thinking
            && let (version, Poll::Ready(wall)) = (*version, search.poll_unpin(cx))
        {
            self.thinking = None;
            return Poll::Ready(Finished::ComputerMove { version, wall });
        }
        if let Some(awaited) = &mut self.awaited_house
            && let Poll::Ready(house) = awaited.house.poll_unpin(cx)
        {
            return Poll::Ready(Finished::House(house));
        }
        self.chat.poll_stored(cx).map(|(caller, line)| Finished::Line(caller, line))
    }

    pub async fn finish(&mut self, finished: Finished) {
        let now = Instant::now();
        self.settle(now).await;
        match finished {
            Finished::ComputerMove { version, wall } => {
                // If the move is not made, the computer is asked again.
                if let Some((role, wall)) = self.state.sheet.turn().zip(wall)
                    && let Ok(step) = self.state.decide(role, Action::Move { version, wall }, now)
                {
                    let _ = self.take(step, now, None).await;
                }
            }
            Finished::House(house) => self.rematch_after_wait(house).await,
            Finished::Line(caller, line) => self.tell_line(&caller, line),
        }
        self.catch_up();
    }

    /// Does what follows from any change: tells the followers, and has the computer move.
    pub fn catch_up(&mut self) {
        self.note_gaps();
        let now = Instant::now();
        self.note_blocks();
        self.note_outages(now);
        self.tell_changes(now);
        self.note_absences();
        self.note_ending_seen(None);
        self.prompt_computer();
    }

    /// Whether nobody follows the game, no short timer runs and no work is out.
    pub fn is_unattended(&self) -> bool {
        !self.told.followed
            && !self.state.is_on_the_clock()
            && self.state.offer_lapses_at().is_none()
            && self.thinking.is_none()
            && !self.chat.is_storing()
    }

    pub fn has_offer(&self) -> bool {
        self.state.offers != Offers::default()
    }

    /// When the time alone will next change something.
    pub fn next_alarm(&self, now: Instant) -> Option<Instant> {
        let claim = self.state.claim_at().filter(|_| !self.told.claim_is_open());
        let alarms = [
            self.state.deadline().map(|due| {
                if due <= now && self.deadline_is_in_doubt() { now + DOUBT } else { due }
            }),
            self.state.held_until(now),
            claim,
            self.state.offer_lapses_at(),
            self.told.recount_at,
        ];
        alarms.into_iter().flatten().min()
    }

    pub fn refuse_if_failed(&self, caller: &Caller, done: Result<()>) {
        if let Err(error) = done {
            self.parts().hub.refuse(caller, error, Some(&self.topic));
        }
    }

    async fn act(&mut self, caller: &Caller, action: Action, at: Instant) -> Result<()> {
        let role = self.state.sheet.role_of(caller.player()?).ok_or(Code::NotAPlayer)?;
        self.note_blocks();
        self.state.measure_lag(role, caller.round_trip);
        self.take(self.state.decide(role, action, at)?, at, Some(caller)).await
    }

    async fn obey(&mut self, command: Command, at: Instant) -> Result<()> {
        let sheet = &self.state.sheet;
        match command {
            Command::Look(reply) => drop(reply.send(Ok(self.game(Instant::now())))),
            Command::Wake => self.wake().await?,
            Command::DuelOver if self.chat.duel_goes_on => {
                self.chat.duel_goes_on = false;
                self.reveal_spectators_chat();
            }
            Command::HideLine(line_id) => self.hide_line(line_id).await,
            Command::HousesChanged(ids) if ids.iter().any(|id| *id == sheet.house.id) => {
                self.refresh().await?;
            }
            Command::ChatChanged => self.refresh().await?,
            Command::PlayerChanged(id) => self.refresh_player(&id).await?,
            Command::Forfeit(id) => {
                if let Some(role) = sheet.role_of(&id) {
                    let step = match sheet.result {
                        Some(_) => Step::Offer(Offers::default()),
                        None => Step::End(self.state.forfeited_by(role)),
                    };
                    self.take(step, at, None).await?;
                }
                self.refresh_player(&id).await?;
            }
            Command::Rule(winner) => self.rule(winner, at).await?,
            Command::Reseat(role, player) => self.reseat(role, &player).await?,
            #[cfg(test)]
            Command::Panic => panic!("on purpose"),
            _ => {}
        }
        Ok(())
    }

    /// Sets when the game is next woken: to warn the mover of a slow game, and then at its deadline.
    async fn wake(&mut self) -> Result<()> {
        // A game that was loaded for this is due from when it was loaded, after the command arrived.
        self.settle(Instant::now()).await;
        let (sheet, Parts { db, waits, .. }) = (&self.state.sheet, self.parts());
        let Some((mover, deadline)) = sheet.turn().zip(self.state.deadline()) else {
            return Ok(());
        };
        let left = deadline - Instant::now();
        let warning = sheet.time_control.map_or(sheet.pace.warning(waits), |_| Duration::ZERO);
        let was_due =
            games::wake_later(&db, sheet.seq, left.checked_sub(warning).unwrap_or(left)).await?;
        // With less left, this is the waking for a deadline that a short outage has put off.
        if was_due && warning / 10 < left && left < warning {
            self.matches.announce(sheet, Happening::DeadlineNear(mover));
        }
        Ok(())
    }

    /// Ends the game, or an offer, if its time has come.
    async fn settle(&mut self, now: Instant) {
        self.note_gaps();
        self.note_outages(Instant::now());
        if self.state.due(now).is_some() && !self.deadline_is_in_doubt() {
            self.settle_for_certain(now).await;
        }
    }

    async fn settle_for_certain(&mut self, now: Instant) {
        self.note_gaps();
        if let Some(step) = self.state.due(now)
            && Box::pin(self.take(step, now, None)).await.is_err()
        {
            // Storage is failing, which may be why no move came. So the mover gets their turn back.
            self.state.hold(Duration::ZERO, Instant::now());
        }
    }

    pub fn note_blocks(&mut self) {
        let ByRole { gangster, sheriff } = &self.state.sheet.players;
        self.state.blocked = self.parts().hub.ignores.keep_apart(&gangster.id, &sheriff.id);
    }

    /// Starts a search if the computer is to move, and drops one whose position has gone.
    fn prompt_computer(&mut self) {
        let (version, level) = (self.state.sheet.version, self.state.computer_to_move());
        self.thinking.take_if(|(about, _)| *about != version || level.is_none());
        let Some(level) = level.filter(|_| self.thinking.is_none()) else { return };
        let Parts { computer, db, waits, .. } = self.parts();
        let (reply, failing, pause) =
            (computer.reply(&self.state.sheet, level), db.is_failing(), waits.tick);
        // The pauses keep a move that cannot be found or stored from being tried without a break.
        let search = async move {
            if failing {
                sleep(pause).await;
            }
            let wall = reply.await;
            if wall.is_none() {
                sleep(pause).await;
            }
            wall
        };
        self.thinking = Some((version, search.boxed()));
    }

    async fn refresh_player(&mut self, id: &str) -> Result<()> {
        self.flush_chat().await;
        let is_here = self.state.sheet.role_of(id).is_some()
            || self.chat.lines.iter().any(|line| line.author.id == id);
        if is_here { self.refresh().await } else { Ok(()) }
    }

    /// Reads the house, the players and the chat afresh, and sends them out if they have changed.
    async fn refresh(&mut self) -> Result<()> {
        self.flush_chat().await;
        let stored = games::game(&self.parts().db, &self.topic).await?;
        let lines = sql::chat::chat(&self.parts().db, stored.seq, limits::CHAT_LINES).await?;
        let sheet = &mut self.state.sheet;
        let changed = stored.players != sheet.players
            || stored.house.plan != sheet.house.plan
            || lines != self.chat.lines;
        (sheet.players, sheet.house, self.chat.lines) = (stored.players, stored.house, lines);
        if changed {
            self.resend(None);
        }
        Ok(())
    }
}
