//! Pausing a tournament's game, and storing whom it waits for. `GameState` says when a game is halted.

use catchme_protocol::{ByRole, Role};
use tokio::time::Instant;

use super::live::Match;
use super::{GameEvent, GameNews};
use crate::base::error::Result;
use crate::db::Pending;
use crate::features::games;
use crate::game::state::{GameState, Step};

impl Match {
    /// Does nothing to a game that is over, or is not a tournament's.
    pub async fn set_paused(&mut self, paused: bool, at: Instant) -> Result<()> {
        let sheet = &self.state.sheet;
        if sheet.result.is_some() || sheet.tournament.is_none() || sheet.is_paused() == paused {
            return Ok(());
        }
        self.take_step(Step::SetPaused(paused), at, None).await
    }

    /// Stores the start or the end of a pause, and only then takes it. Catching up tells the followers.
    pub async fn change_pause(&mut self, step: Step, at: Instant) -> Result<()> {
        let mut next = self.state.after(step, at);
        self.write_halt(&next, at).await?;
        next.sheet.halt_note = Some(Box::new(next.halt_note(at)));
        self.state = next;
        self.matches.announce(&self.state.sheet, GameEvent::HaltChanged);
        Ok(())
    }

    /// Stores whom the game waits for, if that has changed. No answer depends on the write, so the
    /// match does not wait for it.
    pub fn store_halt(&mut self, now: Instant) {
        let sheet = &self.state.sheet;
        if !sheet.waits_for_absent() {
            return;
        }
        let note = self.state.halt_note(now);
        let stored = sheet.halt_note.as_deref().copied().unwrap_or_default();
        let has_moved_in_halt = self.state.is_halted() && note.version != stored.version;
        if note.awaited == stored.awaited && !has_moved_in_halt {
            return;
        }
        let write = self.write_halt(&self.state, now);
        self.matches.announce_after(write, GameNews::of(sheet, GameEvent::HaltChanged));
        self.state.sheet.halt_note = Some(Box::new(note));
    }

    /// In a game that waits for absent players, counts a player as away while their sockets do not
    /// answer pings, and gives back their time since the last answer.
    ///
    /// A tablet that dies closes no socket. Its player's clock would otherwise run for a minute, until
    /// the server gave the socket up.
    pub fn note_silence(&mut self, following: ByRole<bool>, now: Instant) {
        if !self.state.sheet.waits_for_absent() {
            return;
        }
        for role in Role::BOTH.into_iter().filter(|&role| following[role]) {
            let player_id = &self.state.sheet.players[role].id;
            let Some(heard_at) = self.matches.hub.last_heard(player_id, &self.state.sheet.id)
            else {
                continue;
            };
            if now > heard_at + self.matches.longest_silence() {
                self.state.give_back(role, heard_at, now);
                self.state.leave(role, now);
            } else if self.state.is_away(role) {
                self.state.arrive(role, now);
            }
        }
    }

    /// When to look for silent sockets again.
    pub fn next_look_for_silence(&self, now: Instant) -> Option<Instant> {
        let is_wanted = self.has_followers && self.state.sheet.waits_for_absent();
        is_wanted.then(|| now + self.matches.waits.tick)
    }

    fn write_halt(&self, state: &GameState, now: Instant) -> Pending<()> {
        let change = games::HaltChange {
            paused: state.sheet.is_paused(),
            note: state.halt_note(now),
            length: state.halt_length(now),
            time_left: state.deadline().map(|deadline| deadline - now),
        };
        games::set_halt(&self.matches.db, state.sheet.seq, change)
    }
}
