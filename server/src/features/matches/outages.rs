//! Noticing that players are cut off: by a gap in the server's running, or with their gateway. That is
//! the server's fault, so `GameState` charges them no time for it.

use std::sync::atomic::Ordering;
use std::time::Duration;

use catchme_protocol::{Role, WallId};
use tokio::time::Instant;

use super::live::Match;
use super::{Command, Matches};
use crate::base::error::{Code, Result};
use crate::base::gaps;
use crate::delivery::Caller;

/// How often a match looks again at a deadline that is [in doubt](Match::is_deadline_in_doubt).
pub const RECHECK_DOUBTFUL_DEADLINE: Duration = Duration::from_millis(25);

impl Matches {
    /// After an outage of this process, stores it and has every match take note. A match would
    /// otherwise notice only at its next command or deadline.
    pub(super) async fn announce_outage(&self) -> Result<()> {
        let outages = gaps::so_far().outages;
        if self.announced_outages.swap(outages, Ordering::Relaxed) != outages {
            self.send_to_all(|| Command::Recheck).await;
        }
        self.db.note_gaps().await
    }
}

impl Match {
    /// Gives back the time for which this process has not run since the last call. Call it after
    /// reading the time that a decision will go by, so that no gap before that time is missed.
    pub fn note_gaps(&mut self) {
        let latest = gaps::so_far();
        let known = std::mem::replace(&mut self.known_gaps, latest);
        if latest == known {
            return;
        }
        let now = Instant::now();
        self.state.skip_gap(latest.lost - known.lost, now);
        if latest.outages > known.outages {
            self.state.await_both_after_gap(now);
        }
        self.tell_times(now);
    }

    /// Sees which players are cut off with their gateway, and which are back.
    pub fn note_contact(&mut self, now: Instant) {
        if !self.state.has_short_limit() {
            return;
        }
        let hub = &self.matches.hub;
        for role in Role::BOTH {
            // Without gateways, a player is cut off only by a restart, and can only come back.
            if !hub.has_gateways && !self.state.is_cut_off(role) {
                continue;
            }
            let contact = hub.contact(&self.topic, &self.state.sheet.players[role].id);
            if let Some(since) = contact.lost {
                self.state.give_back(role, since, now);
            }
            if contact.holds {
                self.state.regain_contact(role, now);
            } else if contact.lost.is_some() {
                self.state.lose_contact(role, now);
            }
        }
    }

    /// Whether the mover's gateway has yet to be heard from since their deadline. Until it has, a
    /// move may be on its way, or the gateway may turn out to have been cut off in time.
    pub fn is_deadline_in_doubt(&self) -> bool {
        let hub = &self.matches.hub;
        let sheet = &self.state.sheet;
        if hub.has_gateways
            && let (Some(mover), Some(deadline)) = (sheet.turn(), self.state.deadline())
            && let Some(heard_until) = hub.contact(&self.topic, &sheet.players[mover].id).confirmed
        {
            return heard_until < deadline;
        }
        false
    }

    /// Sends a snapshot to the followers who may have missed messages. Call it before they are taken
    /// along to the next game, so that nobody hears of that without knowing how this one ended.
    pub fn tell_those_cut_off(&self) {
        let hub = &self.matches.hub;
        if hub.has_gateways {
            self.send_snapshots(&hub.cut_off_followers(&self.topic), &[], None, Instant::now());
        }
    }

    /// Answers a move whose answer was lost: with a snapshot if it was made, and otherwise by refusing it.
    pub fn confirm_move(&mut self, caller: &Caller, version: u32, wall: WallId) -> Result<()> {
        let sheet = &self.state.sheet;
        let role = sheet.role_of(caller.player()?).ok_or(Code::NotAPlayer)?;
        let crossed_by =
            sheet.plies.iter().position(|ply| ply.wall == wall).map(Role::to_move_after);
        if version < sheet.version && crossed_by == Some(role) {
            self.watch(caller, None)
        } else {
            Err(Code::ServerPaused.into())
        }
    }
}
