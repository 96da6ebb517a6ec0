//! When the server was running, so that downtime counts against no deadline.

use super::Store;
use super::commit::Tx;
use crate::base::error::Result;
use crate::base::time::now_ms;

impl Store {
    pub async fn note_start(&self) -> Result<()> {
        self.write(|tx| Ok(note_outage(tx)?)).await
    }

    /// Records that the server is running. Like any write, it shows whether storage works.
    pub async fn note_running(&self) -> Result<()> {
        let sql = "UPDATE uptimes SET seen_at = ? WHERE seq = (SELECT max(seq) FROM uptimes)";
        self.write(|tx| Ok(tx.run(sql, [tx.now]).map(drop)?)).await
    }

    /// Milliseconds of outage since `at`, with one that is still going on.
    pub(super) async fn downtime_since(&self, at: i64) -> Result<i64> {
        let sql = "SELECT coalesce(sum(max(started_at - max(down_since, ?1), 0)), 0)
                + iif(?2, ?3 - max((SELECT seen_at FROM uptimes ORDER BY seq DESC LIMIT 1), ?1), 0)
            FROM uptimes WHERE started_at > ?1";
        let query = sqlx::query_scalar(sql).bind(at).bind(self.is_failing()).bind(now_ms());
        Ok(query.fetch_one(&self.reader).await?)
    }

    /// Whether the file can be read.
    pub async fn check_readable(&self) -> Result<()> {
        sqlx::query("SELECT max(seq) FROM uptimes").execute(&self.reader).await?;
        Ok(())
    }

    /// Differs between databases, and stays the same across restarts.
    pub async fn server_id(&self) -> Result<String> {
        Ok(sqlx::query_scalar("SELECT id FROM server").fetch_one(&self.reader).await?)
    }
}

/// Records that the server has been down from when it was last seen until now.
pub(super) fn note_outage(tx: &Tx) -> rusqlite::Result<()> {
    let sql = "INSERT INTO uptimes (down_since, started_at, seen_at)
        VALUES (coalesce((SELECT seen_at FROM uptimes ORDER BY seq DESC LIMIT 1), ?1), ?1, ?1)";
    tx.run(sql, [tx.now]).map(drop)
}
