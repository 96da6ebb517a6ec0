//! The table `server`, whose one row describes the database itself.

use super::{Db, Tx};
use crate::base::error::Result;

impl Db {
    /// An id that differs between databases, and stays the same across restarts.
    pub async fn server_id(&self) -> Result<String> {
        Ok(sqlx::query_scalar("SELECT id FROM server").fetch_one(&self.reader).await?)
    }

    /// Records that a checked backup has just been written.
    pub(super) async fn note_backup(&self) -> Result<()> {
        self.write(|tx| Ok(tx.run("UPDATE server SET backed_up_at = ?", [tx.now]).map(drop)?)).await
    }
}

impl Tx<'_> {
    /// Records which version of `base::names` folded the stored names. Returns whether that is a change.
    pub fn set_folding_version(&self, version: i64) -> rusqlite::Result<bool> {
        Ok(self.run("UPDATE server SET folding = ?1 WHERE folding <> ?1", [version])? == 1)
    }
}
