//! The way of a move, and of every other step: commit it, and only then announce it.

use catchme_protocol::{Moved, Offers, Outcome, Role, ServerMessage};
use tokio::time::Instant;

use super::live::Match;
use super::starting::StartingGame;
use super::{AfterStart, Command, GameEvent, sql};
use crate::base::error::Result;
use crate::delivery::{Caller, Reach};
use crate::features::games::{self, Change};
use crate::game::scoresheet::{Ply, Scoresheet};
use crate::game::state::Step;

/// A duel's second game, which has been stored but not announced.
type SecondGame = (StartingGame, AfterStart);

impl Match {
    /// Takes a step that the rules allowed `at` that time. After an error, the game is as it was.
    pub async fn take_step(
        &mut self,
        step: Step,
        at: Instant,
        caller: Option<&Caller>,
    ) -> Result<()> {
        self.note_ending_seen(caller);
        match step {
            Step::Move(ply, position)
                if position.ending(&self.state.sheet.house.plan).is_none() =>
            {
                let commit_began = Instant::now();
                let stored = games::store_move(&self.matches.db, &self.state.sheet, ply).await;
                self.note_commit(stored, commit_began, at)?;
                let had_offer = self.has_offer();
                self.state.take(step, at);
                self.go_on_after(step, had_offer, caller);
            }
            // Boxed, so that an ordinary move does not carry the room for a copy of the game.
            Step::Move(..) | Step::End(_) | Step::TakeBack(_) => {
                Box::pin(self.change_game(step, at, caller)).await?;
            }
            Step::Offer(offers) if offers.rematch != self.state.offers.rematch => {
                Box::pin(self.change_rematch_offer(offers, at, caller)).await?;
            }
            Step::Offer(offers) => self.set_offers(offers, at, caller),
            Step::SetPaused(_) => Box::pin(self.change_pause(step, at)).await?,
            Step::Rematch => {
                if let Some(caller) = caller {
                    Box::pin(self.start_rematch(caller)).await?;
                }
            }
        }
        Ok(())
    }

    /// Changes the offers in memory. Any change calls off a rematch that waits for its house.
    pub fn set_offers(&mut self, offers: Offers, at: Instant, caller: Option<&Caller>) {
        if offers == self.state.offers {
            if caller.is_some() {
                self.tell_offers(caller);
            }
            return;
        }
        self.state.take(Step::Offer(offers), at);
        // Whoever accepted that rematch has had no answer yet.
        let unanswered = self.pending_rematch.take().map(|pending| pending.caller);
        self.tell_offers(caller.or(unanswered.as_ref()));
    }

    /// Unlike the offer of a takeback, the offer of a rematch is stored.
    async fn change_rematch_offer(
        &mut self,
        offers: Offers,
        at: Instant,
        caller: Option<&Caller>,
    ) -> Result<()> {
        let write =
            sql::rematch_offers::set_open(&self.matches.db, &self.state.sheet, offers.rematch);
        let stored = write.await;
        // Without a caller the offer has lapsed, and it must go even while storage fails.
        if caller.is_some() {
            stored?;
        }
        self.set_offers(offers, at, caller);
        let event = match offers.rematch {
            Some(offerer) => GameEvent::RematchOffered(offerer.other()),
            None => GameEvent::NoLongerWaiting,
        };
        self.matches.announce(&self.state.sheet, event);
        Ok(())
    }

    /// Takes a move back, or ends the game by a move or otherwise.
    async fn change_game(
        &mut self,
        step: Step,
        at: Instant,
        caller: Option<&Caller>,
    ) -> Result<()> {
        let mut next = self.state.after(step, at);
        if next.sheet.result.is_some() {
            next.sheet.missed_ending = self.would_miss_ending(caller);
        }

        let commit_began = Instant::now();
        let committed = self.commit(&mut next.sheet).await;
        let second_game = self.note_commit(committed, commit_began, at)?;
        let had_offer = self.has_offer();
        self.state = next;
        self.chat.duel_goes_on = second_game.is_some();
        if self.state.sheet.result.is_some() && second_game.is_none() {
            self.matches.busy_players.release_both(&self.state.sheet);
        }

        self.go_on_after(step, had_offer, caller);
        if let Some((game, after_start)) = second_game {
            self.continue_with(game, after_start, None).await;
        }
        Ok(())
    }

    /// Passes on the result of the commit that `began` for a step that was allowed `at` that time.
    fn note_commit<T>(&mut self, result: Result<T>, began: Instant, at: Instant) -> Result<T> {
        let now = Instant::now();
        match &result {
            Ok(_) => self.matches.metrics.commit_seconds.0.observe((now - began).as_secs_f64()),
            // A mover whose move could not be stored is not charged while they wait to try again.
            Err(_) => self.state.hold(self.state.spent(at), now),
        }
        result
    }

    /// Stores what turns the game into `next`, and adds to `next` what comes of that: new ratings, or
    /// the id of the duel's second game.
    async fn commit(&mut self, next: &mut Scoresheet) -> Result<Option<SecondGame>> {
        let matches = &self.matches;
        let change = Change::between(&self.state.sheet, next);
        let Some(second) = StartingGame::second_game(matches, next) else {
            if let Some(rating_changes) = sql::store_change(&matches.db, change).await? {
                next.apply_rating_changes(*rating_changes);
            }
            return Ok(None);
        };
        let hook = matches.start_hook.clone();
        let write = sql::store_start(&matches.db, Some(change), second.to_start(None), hook);
        let after_start = write.await?;
        next.next_game_id = Some(second.sheet.id.clone());
        Ok(Some((second, after_start)))
    }

    /// Begins the next turn, and announces the step that the state has taken.
    fn go_on_after(&mut self, step: Step, had_offer: bool, caller: Option<&Caller>) {
        // The next mover hears of their turn only now, so the commit is not charged to them.
        let now = Instant::now();
        self.state.start_turn(now);
        self.last_sent.running_clock = self.state.running(now);
        match step {
            Step::Move(ply, _) => {
                self.moved_at = Some(now);
                self.tell_move(ply, now, caller);
            }
            Step::TakeBack(_) => self.resend(caller),
            _ => {}
        }
        let is_move = matches!(step, Step::Move(..));
        if let Some(result) = self.state.sheet.result {
            // A winning move has been answered already, by `moved`.
            self.tell_ending(result, now, if is_move { None } else { caller });
        } else if is_move && had_offer {
            self.tell_offers(None);
        }
        if let Some(mover) = self.state.sheet.turn() {
            self.matches.announce(&self.state.sheet, GameEvent::Turn(mover));
        }
    }

    fn tell_move(&self, ply: Ply, now: Instant, caller: Option<&Caller>) {
        self.matches.metrics.moves.inc();
        let sheet = &self.state.sheet;
        let role = Role::to_move_after(sheet.plies.len() - 1);
        let mut position = sheet.wire_position();
        let moved = Moved {
            game_id: sheet.id.clone(),
            version: sheet.version,
            role,
            wall: ply.wall,
            to: std::mem::take(&mut position.at[role]),
            turn: position.turn,
            legal: position.legal,
            surrenders: position.surrenders,
            clock: self.state.clock(now),
            took_ms: ply.took_ms,
        };
        self.tell(Reach::All, &ServerMessage::Moved(moved), caller);
    }

    fn tell_ending(&self, result: Outcome, now: Instant, caller: Option<&Caller>) {
        let sheet = &self.state.sheet;
        self.matches.metrics.games_ended.inc();
        // Listeners first: a player who has heard of the ending may ask their tournament about it.
        self.matches.announce(sheet, GameEvent::Ended);
        let ended = ServerMessage::Ended {
            game_id: sheet.id.clone(),
            result,
            clock: self.state.clock(now),
            duel: sheet.duel.clone(),
        };
        self.tell(Reach::All, &ended, caller);
        if self.chat.duel_goes_on {
            return;
        }
        self.reveal_spectators_chat();
        self.matches.hub.finish(&self.topic);
        for follower in self.matches.hub.followers(&self.topic) {
            self.drop_surplus_games(follower.socket);
        }
        if sheet.is_second_game() {
            let matches = self.matches.clone();
            let first_id = sheet.first_game_id().clone();
            // In a task of its own, so that two matches never wait for each other.
            tokio::spawn(async move { matches.send_if_loaded(&first_id, Command::DuelOver).await });
        }
    }

    fn tell_offers(&self, caller: Option<&Caller>) {
        let game_id = self.state.sheet.id.clone();
        let message = ServerMessage::Offers { game_id, offers: self.state.offers };
        self.tell(Reach::Members, &message, caller);
    }
}
