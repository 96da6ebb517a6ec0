//! A loaded match, and what it does with each command.
//!
//! Whatever happens to a match, it does three things in turn. It first takes any step that the time
//! has brought about, then deals with what happened, and last [catches up](Match::catch_up).
//!
//! It waits for nothing but storage. What is slower runs beside it, and comes back as
//! [`FinishedWork`]: the computer's search, a fresh house for a rematch, and the storing of chat.

use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use catchme_protocol::{ByRole, ChatLine, Offers, WallId};
use futures_util::FutureExt;
use tokio::time::Instant;

use super::activity::Activity;
use super::chat::Chat;
use super::computer::ComputerSearch;
use super::followers::LastSent;
use super::outages::RECHECK_DOUBTFUL_DEADLINE;
use super::rematch::PendingRematch;
use super::{Command, GameEvent, Matches, Request};
use crate::base::error::{Code, Error, Result};
use crate::base::gaps::Gaps;
use crate::base::ids::Topic;
use crate::delivery::Caller;
use crate::features::class_members;
use crate::features::game_setup::Setup;
use crate::features::games;
use crate::game::scoresheet::Absences;
use crate::game::state::{Action, GameState};

pub struct Match {
    pub matches: Arc<Matches>,
    pub topic: Topic,
    pub state: GameState,
    pub chat: Chat,
    pub last_sent: LastSent,
    /// Whether anybody followed the game when the match last caught up.
    pub has_followers: bool,
    /// When the last move was made, if that was since the game was loaded.
    pub moved_at: Option<Instant>,
    /// What the list of games being played was last told.
    pub listed_activity: Option<Activity>,
    /// What storage was last told.
    pub stored_absences: Absences,
    /// The gaps in the server's running that have been allowed for.
    pub known_gaps: Gaps,
    /// Whether the match has seen who is cut off, since it last caught up and last got a follower.
    pub has_noted_contact: bool,
    pub pending_rematch: Option<Box<PendingRematch>>,
    pub computer_search: Option<ComputerSearch>,
}

pub enum FinishedWork {
    ComputerMove { version: u32, wall: Option<WallId> },
    RematchSetup(Result<Setup>),
    ChatLine(Caller, Result<ChatLine>),
}

impl Match {
    /// `known_gaps` are those from before the times in `state` were read.
    pub fn new(matches: Arc<Matches>, mut state: GameState, known_gaps: Gaps) -> Box<Match> {
        let now = Instant::now();
        // The computer need not be waited for, and could not move while the game was not in memory.
        if state.computer_to_move().is_some() {
            state.start_turn(now);
        }
        Box::new(Match {
            matches,
            topic: Topic::from(state.sheet.id.as_str()),
            chat: Chat::default(),
            last_sent: LastSent::new(&state, now),
            has_followers: false,
            moved_at: None,
            listed_activity: None,
            stored_absences: state.sheet.absences,
            known_gaps,
            has_noted_contact: false,
            pending_rematch: None,
            computer_search: None,
            state,
        })
    }

    /// Deals with a command. It is judged by the time at which it `arrived`.
    pub async fn handle(&mut self, command: Command, arrived: Instant) {
        if self.is_movers_move(&command) {
            // The move's own time leaves no doubt whether it is late.
            self.note_gaps();
            self.take_due_step(arrived).await;
        } else {
            self.catch_up_with_time(arrived).await;
        }
        match command {
            Command::Request(caller, request) => {
                if let Err(error) = self.answer(&caller, request, arrived).await {
                    self.refuse(&caller, error);
                }
            }
            // Nobody is waiting for an answer, and a failure has been logged.
            command => drop(Box::pin(self.obey(command, arrived)).await),
        }
        self.catch_up();
    }

    /// Deals with the passing of time alone.
    pub async fn handle_alarm(&mut self) {
        self.catch_up_with_time(Instant::now()).await;
        self.catch_up();
    }

    pub async fn handle_finished(&mut self, work: FinishedWork) {
        let now = Instant::now();
        self.catch_up_with_time(now).await;
        match work {
            FinishedWork::ComputerMove { version, wall: Some(wall) } => {
                self.make_computer_move(version, wall, now).await;
            }
            // Catching up starts another search.
            FinishedWork::ComputerMove { wall: None, .. } => {}
            FinishedWork::RematchSetup(setup) => self.start_pending_rematch(setup).await,
            FinishedWork::ChatLine(caller, line) => self.tell_line(&caller, line),
        }
        self.catch_up();
    }

    pub fn poll_work(&mut self, cx: &mut Context) -> Poll<FinishedWork> {
        if let Some(search) = &mut self.computer_search
            && let Poll::Ready(wall) = search.wall.poll_unpin(cx)
        {
            let version = search.version;
            self.computer_search = None;
            return Poll::Ready(FinishedWork::ComputerMove { version, wall });
        }
        if let Some(rematch) = &mut self.pending_rematch
            && let Poll::Ready(setup) = rematch.setup.poll_unpin(cx)
        {
            return Poll::Ready(FinishedWork::RematchSetup(setup));
        }
        self.chat.poll_stored(cx).map(|(caller, line)| FinishedWork::ChatLine(caller, line))
    }

    /// Does what follows from any change: tells the followers, and has the computer move.
    pub fn catch_up(&mut self) {
        self.note_gaps();
        let now = Instant::now();
        self.note_blocks();
        if !std::mem::take(&mut self.has_noted_contact) {
            self.note_contact(now);
        }
        self.tell_changes(now);
        self.store_absences();
        self.store_halt(now);
        self.note_ending_seen(None);
        self.prompt_computer();
    }

    /// Whether nobody follows the game, no short timer runs, and no work is under way.
    pub fn is_unattended(&self) -> bool {
        !self.has_followers
            && !self.state.is_on_the_clock()
            && self.state.offer_lapses_at().is_none()
            && self.computer_search.is_none()
            && !self.chat.is_storing()
    }

    pub fn has_offer(&self) -> bool {
        self.state.offers != Offers::default()
    }

    /// When the time alone will next change something.
    pub fn next_alarm(&self, now: Instant) -> Option<Instant> {
        let deadline = match self.state.deadline() {
            Some(deadline) if deadline <= now && self.is_deadline_in_doubt() => {
                Some(now + RECHECK_DOUBTFUL_DEADLINE)
            }
            deadline => deadline,
        };
        let claim = if self.last_sent.offers_claim() { None } else { self.state.claim_at() };
        let alarms = [
            deadline,
            claim,
            self.state.held_until(now),
            self.state.offer_lapses_at(),
            self.last_sent.spectators_due_at,
            self.next_look_for_silence(now),
        ];
        alarms.into_iter().flatten().min()
    }

    pub fn refuse(&self, caller: &Caller, error: Error) {
        self.matches.hub.refuse(caller, error, Some(&self.state.sheet.id));
    }

    pub fn note_blocks(&mut self) {
        let ByRole { gangster, sheriff } = &self.state.sheet.players;
        self.state.blocked = self.matches.hub.ignores.keep_apart(&gangster.id, &sheriff.id);
    }

    fn is_movers_move(&self, command: &Command) -> bool {
        let Command::Request(caller, Request::Act(Action::Move { .. })) = command else {
            return false;
        };
        let sheet = &self.state.sheet;
        caller.client.player.as_ref().is_some_and(|player| sheet.role_of(player) == sheet.turn())
    }

    async fn answer(&mut self, caller: &Caller, request: Request, arrived: Instant) -> Result<()> {
        self.check_may_see(caller).await?;
        match request {
            Request::Act(action) => {
                let role = self.state.sheet.role_of(caller.player()?).ok_or(Code::NotAPlayer)?;
                self.note_blocks();
                self.state.measure_lag(role, caller.round_trip);
                let step = self.state.decide(role, action, arrived)?;
                self.take_step(step, arrived, Some(caller)).await
            }
            Request::Watch { previous_game_id } => self.watch(caller, previous_game_id),
            Request::ConfirmMove { version, wall } => self.confirm_move(caller, version, wall),
            Request::Chat(text) => self.say(caller, &text),
        }
    }

    /// To anybody but its players and its class's members, a class's game does not exist.
    async fn check_may_see(&mut self, caller: &Caller) -> Result<()> {
        let sheet = &self.state.sheet;
        let Some(class) = &sheet.class_id else { return Ok(()) };
        let asker = caller.client.player.as_ref().ok_or(Code::GameNotFound)?;
        if sheet.role_of(asker).is_none() {
            let role = class_members::role_in(&self.matches.db, class, asker).await?;
            role.ok_or(Code::GameNotFound)?;
        }
        Ok(())
    }

    async fn obey(&mut self, command: Command, arrived: Instant) -> Result<()> {
        match command {
            Command::Look(reply) => _ = reply.send(Ok(self.game(Instant::now()))),
            Command::HasSuccessor(reply) => _ = reply.send(self.state.sheet.next_game_id.is_some()),
            Command::Wake => self.plan_next_waking().await?,
            Command::DuelOver => {
                if std::mem::take(&mut self.chat.duel_goes_on) {
                    self.reveal_spectators_chat();
                }
            }
            Command::HideLine(line_id) => self.hide_line(line_id).await,
            Command::HousesChanged(ids) => {
                if ids.contains(&self.state.sheet.house.id) {
                    self.reread().await?;
                }
            }
            Command::ChatChanged => self.reread().await?,
            Command::PlayerChanged(player_id) => self.reread_if_shown(&player_id).await?,
            Command::Forfeit(player_id) => self.forfeit(&player_id, arrived).await?,
            Command::EndByRuling(winner) => self.end_by_ruling(winner, arrived).await?,
            Command::SetPaused(paused) => self.set_paused(paused, arrived).await?,
            Command::ReplacePlayer(role, player_id) => {
                self.replace_player(role, &player_id).await?
            }
            // Catching up, which follows every command, is all that this one asks for.
            Command::Recheck => {}
            // These are dealt with before they get here.
            Command::Request(..) | Command::Begin(_) | Command::Resume(..) | Command::Stop => {}
            #[cfg(test)]
            Command::Panic => panic!("on purpose"),
        }
        Ok(())
    }

    /// Stores when the game must next be woken, and warns the mover if that is what it was woken for.
    /// A game without a clock is woken once for the warning, and once more at its deadline.
    async fn plan_next_waking(&mut self) -> Result<()> {
        let sheet = &self.state.sheet;
        if sheet.is_paused() {
            // It has no deadline. The end of the pause brings its waking forward again.
            games::wake_later(&self.matches.db, sheet.seq, self.matches.waits.invitation).await?;
            return Ok(());
        }
        let (Some(mover), Some(deadline)) = (sheet.turn(), self.state.deadline()) else {
            return Ok(());
        };
        let left = deadline - Instant::now();
        let left_at_warning = match sheet.time_control {
            Some(_) => Duration::ZERO,
            None => sheet.days_per_move.time_left_at_warning(&self.matches.waits),
        };
        let wait = left.checked_sub(left_at_warning).unwrap_or(left);
        let was_due = games::wake_later(&self.matches.db, sheet.seq, wait).await?;
        // With very little left, this is the waking for a deadline that a short outage has put off.
        // The mover has been warned before.
        if was_due && left_at_warning / 10 < left && left < left_at_warning {
            self.matches.announce(sheet, GameEvent::DeadlineNear(mover));
        }
        Ok(())
    }

    /// Gives back the time that outages have cost. Then ends the game, or an offer, if its time had
    /// certainly come by `moment`.
    async fn catch_up_with_time(&mut self, moment: Instant) {
        self.note_gaps();
        self.note_contact(Instant::now());
        self.has_noted_contact = true;
        if self.state.due(moment).is_some() && !self.is_deadline_in_doubt() {
            self.take_due_step(moment).await;
        }
    }

    async fn take_due_step(&mut self, moment: Instant) {
        if let Some(step) = self.state.due(moment)
            && Box::pin(self.take_step(step, moment, None)).await.is_err()
        {
            // Storage is failing, which may be why no move came. So the mover gets their turn back.
            self.state.hold(Duration::ZERO, Instant::now());
        }
    }
}
