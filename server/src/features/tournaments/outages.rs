//! A tournament's waits count only the time in which the server was running.

use jiff::Timestamp;

use super::loaded::Loaded;
use crate::base::error::Result;
use crate::base::gaps;

impl Loaded {
    /// Allows for the outages since the tournament last changed. Call it before anything is decided
    /// by the time of day, or saved: saving makes all earlier outages count as allowed for.
    pub async fn allow_for_outages(&mut self) -> Result<()> {
        // The time of day may have been set back.
        self.round_turned_at = self.round_turned_at.min(Timestamp::now());
        let outages = gaps::so_far().outages;
        if self.known_outages == Some(outages) {
            return Ok(());
        }
        // Players get the usual pause to come back, and those who are busy their full time.
        self.round_turned_at = Timestamp::now();
        self.delays.clear();
        let header = self.header();
        if let Some(planned) = header.ends_at.filter(|_| !self.is_finished()) {
            let ends_at = self.arena_end(header.touched_at, planned).await?;
            if ends_at != planned {
                let mut edit = self.edit();
                edit.header.ends_at = Some(ends_at);
                self.save(edit).await?;
            }
        }
        self.known_outages = Some(outages);
        Ok(())
    }

    /// When an arena ends that was `planned` to, given the outages after `since`. It keeps its
    /// advertised end through a quick restart, and when it has nobody to pair.
    pub async fn arena_end(&self, since: Timestamp, planned: Timestamp) -> Result<Timestamp> {
        let later = self.parts.db.put_off(since, planned).await?;
        let is_worth_it = self.header().players > 1 && planned + self.parts.waits.outage < later;
        Ok(if is_worth_it { later } else { planned })
    }

    /// Whether it has waited for its organiser, or for two players, for so long that it ends.
    pub async fn has_lapsed(&self, now: Timestamp) -> Result<bool> {
        let header = self.header();
        if header.playing > 0 || header.ends_at.is_some() || now < header.lapses_at() {
            return Ok(false);
        }
        Ok(self.parts.db.put_off(header.waits_since(), header.lapses_at()).await? <= now)
    }
}
