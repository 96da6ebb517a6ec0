//! When the server was running, so that downtime counts against no deadline.

use std::sync::atomic::Ordering;

use super::{Store, now};
use crate::base::error::Result;

impl Store {
    /// Records a start, and the outage since the server was last seen.
    pub async fn note_start(&self) -> Result<()> {
        let sql = "INSERT INTO uptimes (down_since, started_at, seen_at)
            VALUES (coalesce((SELECT seen_at FROM uptimes ORDER BY seq DESC LIMIT 1), ?1), ?1, ?1)";
        sqlx::query(sql).bind(now()).execute(&self.writer.pool).await?;
        Ok(())
    }

    /// Records that the server is running. It also shows when an outage of storage begins or ends.
    pub async fn note_running(&self) -> Result<()> {
        if self.is_failing() {
            self.note_start().await?;
            tracing::info!("storage works again");
            self.writer.failing.store(false, Ordering::Relaxed);
        } else {
            let sql = "UPDATE uptimes SET seen_at = ? WHERE seq = (SELECT max(seq) FROM uptimes)";
            let noted = sqlx::query(sql).bind(now()).execute(&self.writer.pool).await;
            noted.inspect_err(|_| self.writer.failing.store(true, Ordering::Relaxed))?;
        }
        Ok(())
    }

    /// Milliseconds of outage since `at`.
    pub(super) async fn downtime_since(&self, at: i64) -> Result<i64> {
        let sql = "SELECT coalesce(sum(max(started_at - max(down_since, ?1), 0)), 0) FROM uptimes WHERE started_at > ?1";
        Ok(sqlx::query_scalar(sql).bind(at).fetch_one(&self.reader).await?)
    }

    /// Whether the file can be read.
    pub async fn check_readable(&self) -> Result<()> {
        sqlx::query("SELECT max(seq) FROM uptimes").execute(&self.reader).await?;
        Ok(())
    }
}
