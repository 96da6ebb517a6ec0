//! One tournament in memory.
//!
//! Its [`TournamentState`] mirrors what is stored. Its other parts keep only what a restart may
//! lose, such as who has been waiting for how long.

mod duels;
mod names;
mod overtime;
mod pairer;
mod saving;
mod state;
mod timer;
mod views;

use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{TournamentId, TournamentStatus};
use jiff::Timestamp;
use tokio::sync::Mutex;
use tokio::time::Instant;

use self::duels::Duels;
use self::names::EntrantNames;
use self::overtime::Overtime;
use self::pairer::Pairer;
pub use self::state::TournamentState;
use self::timer::RoundTimer;
pub use self::views::TableRows;
use self::views::Views;
use super::Dependencies;
use super::questions::QuestionSearch;
use super::rules::{Entrant, Pairing, PairingNumber};
use crate::base::error::{Code, Result};
use crate::base::pools::Pool;

pub struct LoadedTournament {
    pub state: TournamentState,
    pub pairer: Pairer,
    pub timer: RoundTimer,
    /// `None` until questions are first asked for. It has a lock of its own, so that the tournament
    /// is not held while games are reviewed.
    pub question_search: Arc<Mutex<Option<QuestionSearch>>>,
    /// Whether its rows have gone with its class. It then only waits to leave memory.
    pub is_deleted: bool,
    duels: Duels,
    overtime: Overtime,
    names: EntrantNames,
    used_at: Instant,
}

impl LoadedTournament {
    pub async fn load(
        dependencies: &Dependencies,
        pairing_pool: Pool,
        id: &TournamentId,
    ) -> Result<LoadedTournament> {
        let mut state = TournamentState::load(dependencies.db.clone(), id).await?;
        let duels = Duels::new(dependencies);
        duels.read_games_in_play(&mut state).await?;
        Ok(LoadedTournament {
            state,
            pairer: Pairer::new(dependencies, pairing_pool),
            timer: RoundTimer::new(dependencies),
            question_search: Arc::default(),
            is_deleted: false,
            duels,
            overtime: Overtime::new(dependencies),
            names: EntrantNames::new(dependencies.db.clone()),
            used_at: Instant::now(),
        })
    }

    pub fn views(&self) -> Views<'_> {
        Views { state: &self.state, duels: &self.duels, timer: &self.timer }
    }

    /// A request has come, so the tournament stays in memory for a while longer.
    pub fn note_use(&mut self) {
        self.used_at = Instant::now();
    }

    pub fn unused_for(&self) -> Duration {
        self.used_at.elapsed()
    }

    /// False if one of its games may have ended since its results were last read.
    pub fn has_all_results(&mut self) -> bool {
        let header = self.state.header();
        !self.duels.may_have_new_results(&header.id) || header.playing == 0
    }

    pub async fn score_finished_duels(&mut self) -> Result<()> {
        self.duels.score_finished(&mut self.state).await?;
        Ok(())
    }

    /// See [`EntrantNames::distinct_name`].
    pub async fn distinct_name(
        &mut self,
        entrant: &Entrant,
        wanted: &str,
    ) -> Result<Option<String>> {
        self.names.distinct_name(&self.state, entrant, wanted).await
    }

    /// Does all that follows from what is stored, except for pairing. It can be repeated without
    /// harm.
    pub async fn advance(&mut self) -> Result<()> {
        if self.state.header().has_paused_too_long(Timestamp::now()) {
            // Nobody is at the boards any more, and nobody should lose for that.
            self.call_off_unscored().await?;
            self.set_paused(false).await?;
        }
        self.overtime.end_stalled_duels(&mut self.state).await?;
        self.duels.update_games_in_play(&mut self.state).await?;
        self.duels.start_waiting(&mut self.state).await?;
        let now = Timestamp::now();
        self.allow_for_outages().await?;
        let header = self.state.header();
        if header.playing == 0 && header.has_paired_all(now) {
            self.finish().await?;
        }
        Ok(())
    }

    /// Advances after a change that is already stored. A failure here must not fail the request
    /// that made the change, and the director tries again at its next tick.
    pub async fn try_to_advance(&mut self) {
        let _ = self.advance().await;
    }

    /// Advances, and in a running arena also pairs whoever is free.
    pub async fn advance_and_pair(&mut self) -> Result<()> {
        self.advance().await?;
        let header = self.state.header();
        if !header.is_running_arena() || header.paused_at.is_some() {
            return Ok(());
        }
        if header.has_paired_all(Timestamp::now()) {
            // Entry has closed by the clock alone, with no edit that would tell the watchers.
            self.state.mark_changed();
            return Ok(());
        }
        let pairings = self.pairer.pair_arena(&self.state).await?;
        if pairings.is_empty() {
            return Ok(());
        }
        let mut edit = self.state.edit();
        edit.pairings = pairings;
        self.state.save(edit).await?;
        self.duels.start_waiting(&mut self.state).await
    }

    /// Makes the tournament's waits count only the time in which the server was running. Call it
    /// before anything is decided by the time of day, or saved: saving makes all earlier outages
    /// count as allowed for.
    pub async fn allow_for_outages(&mut self) -> Result<()> {
        if self.timer.allow_for_outages(&mut self.state).await? {
            self.restart_waits();
        }
        Ok(())
    }

    fn restart_waits(&mut self) {
        self.duels.restart_delays();
        self.overtime.restart_waits();
    }

    /// Stops the tournament's own clocks, or lets them go on from where they stood. Its games follow
    /// when it next advances.
    pub async fn set_paused(&mut self, is_paused: bool) -> Result<()> {
        let now = Timestamp::now();
        let mut edit = self.state.edit();
        match (edit.header.paused_at, is_paused) {
            (None, true) => {
                edit.header.paused_at = Some(now);
                self.state.save(edit).await
            }
            (Some(since), false) => {
                let length = now.duration_since(since.min(now));
                edit.header.paused_at = None;
                edit.header.ends_at = edit.header.ends_at.map(|at| at + length);
                self.state.save(edit).await?;
                self.state.round_turned_at = now.min(self.state.round_turned_at + length);
                self.restart_waits();
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Calls off a duel that is in play, and waits until it has its result. The tournament does not
    /// advance, so the caller can put another result in its place.
    pub async fn stop_duel(&mut self, number: PairingNumber) -> Result<()> {
        let pairing = &self.state.pairings()[number];
        if pairing.points.is_some() || self.state.header().terms.on_paper {
            return Ok(());
        }
        let mut edit = self.state.edit();
        edit.pairings.push(pairing.calling_off());
        self.state.save(edit).await?;
        self.duels.update_games_in_play(&mut self.state).await?;
        self.duels.start_waiting(&mut self.state).await?;
        match self.state.pairings()[number].points {
            Some(_) => Ok(()),
            // The game's ending could not be stored.
            None => Err(Code::StorageUnavailable.into()),
        }
    }

    async fn call_off_unscored(&mut self) -> Result<()> {
        let mut edit = self.state.edit();
        edit.pairings = self.state.unscored_pairings().map(Pairing::calling_off).collect();
        self.state.save(edit).await
    }

    /// Stops pairing, calls off the duels that have no result, and so finishes.
    pub async fn end_now(&mut self) -> Result<()> {
        if self.state.is_finished() {
            return Ok(());
        }
        let mut edit = self.state.edit();
        edit.header.ends_at = Some(Timestamp::now());
        edit.header.paused_at = None;
        for pairing in self.state.unscored_pairings() {
            // On paper, children who have been given later duels have played those instead.
            let is_superseded =
                pairing.entrants.iter().any(|&it| !self.state.is_latest(pairing, it));
            let is_dropped = edit.header.terms.on_paper && is_superseded;
            edit.pairings.push(if is_dropped {
                pairing.struck_out()
            } else {
                pairing.calling_off()
            });
        }
        self.state.save(edit).await?;
        self.advance().await
    }

    /// Stores the final table. Nobody may be playing.
    async fn finish(&mut self) -> Result<()> {
        if self.state.is_finished() {
            return Ok(());
        }
        let mut edit = self.state.edit();
        edit.header.status = TournamentStatus::Finished;
        edit.header.paused_at = None;
        edit.header.ends_at = Some(Timestamp::now());
        self.state.save(edit).await
    }
}
