//! When the server was running, so that downtime counts against no deadline.

use std::ops::Range;
use std::sync::atomic::Ordering;

use jiff::Timestamp;

use super::Db;
use super::commit::Tx;
use crate::base::error::Result;
use crate::base::gaps;
use crate::base::time::{now_ms, timestamp};

impl Db {
    /// Records that the server has started, and so was down since it was last seen running.
    pub async fn note_start(&self) -> Result<()> {
        self.write(|tx| Ok(note_outage(tx)?)).await
    }

    /// Records that the server is running, and any [gap](gaps) in which it was not. This is a
    /// write, so it also finds out whether storage works again after a failure.
    pub async fn note_running(&self) -> Result<()> {
        let stored = self.stored_gaps.load(Ordering::Relaxed);
        let noting = self.write(move |tx| {
            let outages = gaps::outages_after(stored);
            // Two callers may both have found that an outage is new.
            let sql = "INSERT INTO uptimes (down_since, started_at, seen_at) SELECT ?1, ?2, ?2
                WHERE NOT EXISTS (SELECT 1 FROM uptimes WHERE started_at = ?2 AND down_since = ?1)";
            for outage in &outages {
                tx.run(sql, [outage.start, outage.end])?;
            }
            let sql = "UPDATE uptimes SET seen_at = ? WHERE seq = (SELECT max(seq) FROM uptimes)";
            tx.run(sql, [tx.now])?;
            Ok(stored + outages.len())
        });
        self.stored_gaps.fetch_max(noting.await?, Ordering::Relaxed);
        Ok(())
    }

    /// Stores the outages that this process has lived through, if any is new.
    pub async fn note_gaps(&self) -> Result<()> {
        let is_new = gaps::so_far().outages > self.stored_gaps.load(Ordering::Relaxed);
        if is_new { self.note_running().await } else { Ok(()) }
    }

    /// When a wait that began at `set_at` and was to end at `deadline` really ends, since only the
    /// time in which the server runs counts towards it.
    pub async fn put_off(&self, set_at: Timestamp, deadline: Timestamp) -> Result<Timestamp> {
        let set_at = set_at.as_millisecond();
        let deadline = deadline.as_millisecond();
        Ok(timestamp(gaps::put_off(set_at, deadline, &self.outages_since(set_at).await?)))
    }

    /// The milliseconds for which the server has run since `at`.
    pub async fn uptime_since(&self, at: i64) -> Result<i64> {
        let now = now_ms();
        let downtime = gaps::put_off(at, now, &self.outages_since(at).await?) - now;
        Ok(now - at - downtime)
    }

    /// The outages that have ended since `at`, in order. If storage is failing now, that outage
    /// comes last.
    async fn outages_since(&self, at: i64) -> Result<Vec<Range<i64>>> {
        self.note_gaps().await?;
        let sql = "SELECT down_since, started_at FROM uptimes WHERE started_at > ?1
            UNION ALL SELECT seen_at, ?3 FROM uptimes WHERE ?2 AND seq = (SELECT max(seq) FROM uptimes)
            ORDER BY 1";
        let query = sqlx::query_as(sql).bind(at).bind(self.is_failing()).bind(now_ms());
        let rows: Vec<(i64, i64)> = query.fetch_all(&self.reader).await?;
        Ok(rows.into_iter().map(|(start, end)| start..end).collect())
    }

    /// Whether the file can be read.
    pub async fn check_readable(&self) -> Result<()> {
        sqlx::query("SELECT max(seq) FROM uptimes").execute(&self.reader).await?;
        Ok(())
    }
}

/// Records that the server has been down from when it was last seen until now.
pub fn note_outage(tx: &Tx) -> rusqlite::Result<()> {
    let sql = "INSERT INTO uptimes (down_since, started_at, seen_at)
        VALUES (coalesce((SELECT seen_at FROM uptimes ORDER BY seq DESC LIMIT 1), ?1), ?1, ?1)";
    tx.run(sql, [tx.now]).map(drop)
}
