//! What a tournament does by the clock: when its next round begins, and when it gives up waiting.
//! These waits count only the time in which the server was running.

use std::sync::Arc;

use catchme_protocol::TournamentStatus;
use jiff::Timestamp;

use super::TournamentState;
use crate::base::config::Waits;
use crate::base::error::Result;
use crate::base::gaps;
use crate::db::Db;
use crate::features::tournaments::Dependencies;

/// The pause between the rounds of a tournament that runs by itself. A tick is a second.
const TICKS_BETWEEN_ROUNDS: u32 = 10;
/// How long an arena keeps a fresh house or a head start. Each change of those is a new round.
const TICKS_IN_ARENA_ROUND: u32 = 300;

pub struct RoundTimer {
    db: Arc<Db>,
    waits: Waits,
    /// How many of this process's outages have been allowed for. It is `None` at first, since there
    /// may have been outages before the tournament was loaded.
    known_outages: Option<usize>,
}

impl RoundTimer {
    pub fn new(dependencies: &Dependencies) -> RoundTimer {
        RoundTimer { db: dependencies.db.clone(), waits: dependencies.waits, known_outages: None }
    }

    /// When the next round begins by itself, if it has the players. `None` if no round will.
    pub fn next_round_at(&self, state: &TournamentState, now: Timestamp) -> Option<Timestamp> {
        let header = state.header();
        if header.has_paired_all(now) || header.paused_at.is_some() {
            return None;
        }
        let terms = &header.terms;
        let after = |ticks: u32| state.round_turned_at + self.waits.tick * ticks;
        match header.status {
            TournamentStatus::Open => terms.starts_at,
            TournamentStatus::Running if header.is_arena() => {
                let has_something_to_change = terms.fresh_house.is_some() || terms.head_start;
                // A house that nobody has played in is still fresh.
                let is_used =
                    state.pairings().last().is_some_and(|last| last.round == header.round);
                (has_something_to_change && is_used).then(|| after(TICKS_IN_ARENA_ROUND))
            }
            // A tournament with a starting time runs by itself. Any other waits for its organiser.
            TournamentStatus::Running if header.playing == 0 && terms.starts_at.is_some() => {
                Some(after(TICKS_BETWEEN_ROUNDS))
            }
            _ => None,
        }
    }

    pub fn is_round_due(&self, state: &TournamentState, now: Timestamp) -> bool {
        let is_time = self.next_round_at(state, now).is_some_and(|at| at <= now);
        is_time && (state.header().is_arena() || state.check_can_start_round().is_ok())
    }

    /// Whether the tournament has waited for its organiser, or for two players, so long that it
    /// ends.
    pub async fn has_lapsed(&self, state: &TournamentState, now: Timestamp) -> Result<bool> {
        let header = state.header();
        let has_own_end = header.ends_at.is_some() || header.paused_at.is_some();
        if header.has_duels_in_play() || has_own_end || now < header.lapses_at() {
            return Ok(false);
        }
        Ok(self.db.put_off(header.waits_since(), header.lapses_at()).await? <= now)
    }

    /// An arena's `planned` end, put off by the outages after `since`. The arena keeps its planned
    /// end through a quick restart, and also if it has nobody to pair.
    pub async fn arena_end(
        &self,
        state: &TournamentState,
        since: Timestamp,
        planned: Timestamp,
    ) -> Result<Timestamp> {
        let later = self.db.put_off(since, planned).await?;
        let is_worth_moving = state.header().players > 1 && planned + self.waits.outage < later;
        Ok(if is_worth_moving { later } else { planned })
    }

    pub fn has_new_outages(&self) -> bool {
        self.known_outages != Some(gaps::so_far().outages)
    }

    /// Gives the time of any new outages back. Returns whether there were any.
    pub(super) async fn allow_for_outages(&mut self, state: &mut TournamentState) -> Result<bool> {
        // The time of day may have been set back.
        state.round_turned_at = state.round_turned_at.min(Timestamp::now());
        let outages = gaps::so_far().outages;
        if self.known_outages == Some(outages) {
            return Ok(false);
        }
        // The pause before the next round starts again, so that players have time to come back.
        state.round_turned_at = Timestamp::now();
        // A pause gives back all of its time when it ends, outages included.
        if !state.is_finished()
            && state.header().paused_at.is_none()
            && let Some(planned) = state.header().ends_at
        {
            let ends_at = self.arena_end(state, state.header().touched_at, planned).await?;
            if ends_at != planned {
                let mut edit = state.edit();
                edit.header.ends_at = Some(ends_at);
                state.save(edit).await?;
            }
        }
        self.known_outages = Some(outages);
        Ok(true)
    }
}
