//! Players who are cut off by a restart, by a gap in the server's running, or with their gateway.
//! That is the server's fault, so it costs them no time.

use std::sync::atomic::Ordering;
use std::time::Duration;

use catchme_protocol::{Role, WallId};
use tokio::time::Instant;

use super::Matches;
use super::live::Match;
use crate::base::error::{Code, Result};
use crate::base::gaps;
use crate::delivery::Caller;

/// How often a flag that may have fallen is looked at again.
pub const DOUBT: Duration = Duration::from_millis(25);

impl Matches {
    /// After an outage of this process, stores it and has every match take note. A match would
    /// otherwise notice only at its next command or deadline.
    pub(super) async fn announce_outage(&self) -> Result<()> {
        let outages = gaps::so_far().outages;
        if self.announced_outages.swap(outages, Ordering::Relaxed) != outages {
            self.send_to_all(|| super::Command::Recheck).await;
        }
        self.parts.db.note_gaps().await
    }
}

impl Match {
    /// Gives back the time for which this process has not run since the last call. Call it after
    /// reading the time that a decision will go by.
    pub(super) fn note_gaps(&mut self) {
        let latest = gaps::so_far();
        let known = std::mem::replace(&mut self.gaps, latest);
        if latest == known {
            return;
        }
        let now = Instant::now();
        self.state.excuse(latest.lost - known.lost, now);
        if latest.outages > known.outages {
            self.state.await_both(now);
        }
        self.tell_times(now);
    }

    pub(super) fn note_outages(&mut self, now: Instant) {
        for role in Role::BOTH {
            let can_change = self.parts().hub.has_gateways || self.state.is_cut_off(role);
            if !can_change || !self.state.is_on_the_clock() {
                continue;
            }
            let contact = self.parts().hub.contact(&self.topic, &self.state.sheet.players[role].id);
            contact.lost.into_iter().for_each(|since| self.state.give_back(role, since, now));
            if contact.holds {
                self.state.regain_contact(role, now);
            } else if contact.lost.is_some() {
                self.state.lose_contact(role, now);
            }
        }
    }

    /// Whether the mover's gateway has yet to be heard from since their deadline. Until it has, a
    /// move may be on its way, or the gateway may turn out to have been cut off in time.
    pub(super) fn deadline_is_in_doubt(&self) -> bool {
        let (hub, sheet) = (&self.parts().hub, &self.state.sheet);
        let mover = sheet.turn().filter(|_| hub.has_gateways);
        let confirmed =
            mover.and_then(|it| hub.contact(&self.topic, &sheet.players[it].id).confirmed);
        confirmed.zip(self.state.deadline()).is_some_and(|(confirmed, due)| confirmed < due)
    }

    /// Before a handover, so that nobody hears of the next game without knowing how this one ended.
    pub(super) fn tell_those_cut_off(&self) {
        if self.parts().hub.has_gateways {
            let behind = self.parts().hub.cut_off_followers(&self.topic);
            self.send_snapshots(&behind, &[], None, Instant::now());
        }
    }

    /// Answers a move whose answer was lost: with a snapshot if it was made, and otherwise by refusing it.
    pub(super) fn recall(&mut self, caller: &Caller, version: u32, wall: WallId) -> Result<()> {
        let sheet = &self.state.sheet;
        let role = sheet.role_of(caller.player()?).ok_or(Code::NotAPlayer)?;
        let crossed = sheet.plies.iter().position(|ply| ply.wall == wall);
        if version < sheet.version && crossed.map(Role::to_move_after) == Some(role) {
            self.watch(caller, None)
        } else {
            Err(Code::ServerPaused.into())
        }
    }
}
