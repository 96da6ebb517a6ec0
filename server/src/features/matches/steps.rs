//! The way of a move, and of every other step: commit it, and only then announce it.

use catchme_protocol::{Moved, Offers, Outcome, Role, ServerMessage};
use tokio::time::Instant;

use super::launch::Launch;
use super::live::Match;
use super::{Command, Happening, sql};
use crate::base::error::Result;
use crate::delivery::{Caller, Reach};
use crate::features::games;
use crate::features::games::Change;
use crate::game::scoresheet::Ply;
use crate::game::state::Step;

impl Match {
    /// Takes a step that the rules allowed `at` that time. After an error, the game is as it was.
    pub async fn take(&mut self, step: Step, at: Instant, caller: Option<&Caller>) -> Result<()> {
        self.note_ending_seen(caller);
        match (step, caller) {
            (Step::Offer(offers), _) if offers.rematch != self.state.offers.rematch => {
                Box::pin(self.change_rematch_offer(offers, at, caller)).await?;
            }
            (Step::Offer(offers), _) => self.set_offers(offers, at, caller),
            (Step::Rematch, Some(caller)) => Box::pin(self.rematch(caller)).await?,
            (Step::Rematch, None) => {}
            (Step::Move(..) | Step::End(_) | Step::TakeBack(_), _) => {
                self.change(step, at, caller).await?;
            }
        }
        Ok(())
    }

    /// Unlike the offer of a takeback, that of a rematch is stored.
    async fn change_rematch_offer(
        &mut self,
        offers: Offers,
        at: Instant,
        caller: Option<&Caller>,
    ) -> Result<()> {
        let stored =
            sql::offers::set_rematch_offer(&self.parts().db, &self.state.sheet, offers.rematch)
                .await;
        // One that nobody asked to end has lapsed, and must go even while storage fails.
        if caller.is_some() {
            stored?;
        }
        self.set_offers(offers, at, caller);
        let offered = offers.rematch.map(|offerer| Happening::RematchOffered(offerer.other()));
        self.matches.announce(&self.state.sheet, offered.unwrap_or(Happening::Settled));
        Ok(())
    }

    /// Any change to the offers calls off a rematch that awaits a house.
    pub fn set_offers(&mut self, offers: Offers, at: Instant, caller: Option<&Caller>) {
        let changed = offers != self.state.offers;
        self.state = self.state.after(Step::Offer(offers), at);
        let waiting = self.awaited_house.take_if(|_| changed).map(|awaited| awaited.caller);
        if changed || caller.is_some() {
            self.tell_offers(caller.or(waiting.as_ref()));
        }
    }

    async fn change(&mut self, step: Step, at: Instant, caller: Option<&Caller>) -> Result<()> {
        let mut next = self.state.after(step, at);
        if next.sheet.result.is_some() {
            next.sheet.missed_ending = self.would_miss_ending(caller);
        }
        let mut change = Change::between(&self.state.sheet, &next.sheet);
        let second = next.sheet.second_game().map(|mut second| {
            second.absences.unseen = self.matches.absentee(&second, Some(&next.sheet), &[]);
            Box::new(Launch::new(&self.matches, second, true))
        });
        if let Some(second) = &second {
            change = change.and_start(second.start(Some(&next.sheet), None));
        }
        let committing = Instant::now();
        let committed = games::commit(&self.parts().db, change).await;
        let now = Instant::now();
        let rerated = committed.inspect_err(|_| self.state.hold(self.state.spent(at), now))?;
        self.parts().metrics.commit_seconds.0.observe((now - committing).as_secs_f64());

        next.sheet.next_game_id = second.as_ref().map(|second| second.sheet.id.clone());
        if let Some(rerated) = rerated {
            next.sheet.rerate(*rerated);
        }
        // The next mover hears of their turn only now, so the commit is not charged to them.
        next.start_turn(now);
        let offers_lapsed = self.has_offer();
        self.state = next;
        self.told.running = self.state.running(now);
        self.chat.duel_goes_on = second.is_some();
        let result = self.state.sheet.result;
        if result.is_some() && second.is_none() {
            self.matches.seats.release(&self.state.sheet);
        }
        match step {
            Step::Move(ply, _) => {
                self.moved_at = Some(now);
                self.tell_move(ply, now, caller);
            }
            Step::TakeBack(_) => self.resend(caller),
            _ => {}
        }
        if let Some(mover) = self.state.sheet.turn() {
            self.matches.announce(&self.state.sheet, Happening::Turn(mover));
        }
        if let Some(result) = result {
            self.tell_ending(result, now, caller.filter(|_| matches!(step, Step::End(_))));
        } else if offers_lapsed && matches!(step, Step::Move(..)) {
            self.tell_offers(None);
        }
        if let Some(second) = second {
            Box::pin(self.continue_with(*second, None)).await;
        }
        Ok(())
    }

    fn tell_move(&self, ply: Ply, now: Instant, caller: Option<&Caller>) {
        self.parts().metrics.moves.inc();
        let sheet = &self.state.sheet;
        let (role, mut position) =
            (Role::to_move_after(sheet.plies.len() - 1), sheet.wire_position());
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
        self.matches.announce(sheet, Happening::Ended);
        let (game_id, clock, duel) = (sheet.id.clone(), self.state.clock(now), sheet.duel.clone());
        self.tell(Reach::All, &ServerMessage::Ended { game_id, result, clock, duel }, caller);
        if self.chat.duel_goes_on {
            return;
        }
        self.reveal_spectators_chat();
        self.parts().hub.finish(&self.topic);
        for follower in self.parts().hub.followers(&self.topic) {
            self.matches.trim(follower.socket, Some(&self.topic));
        }
        if sheet.is_second_game() {
            // In a task of its own, so that two matches never wait for each other.
            let (matches, first) = (self.matches.clone(), sheet.sitting().to_owned());
            tokio::spawn(async move { matches.send_if_loaded(&first, Command::DuelOver).await });
        }
    }

    fn tell_offers(&self, caller: Option<&Caller>) {
        let (game_id, offers) = (self.state.sheet.id.clone(), self.state.offers);
        self.tell(Reach::Members, &ServerMessage::Offers { game_id, offers }, caller);
    }
}
