//! How full the database and its disk are, and when it was last backed up.

use super::Store;
use crate::base::error::Result;

impl Store {
    /// Records that a checked backup has just been written.
    pub async fn note_backup(&self) -> Result<()> {
        self.write(|tx| Ok(tx.run("UPDATE server SET backed_up_at = ?", [tx.now]).map(drop)?)).await
    }
}
