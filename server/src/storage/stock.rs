//! The stock of fresh houses.

use catchme_protocol::HouseSize;

use super::commit::Tx;
use super::{Store, parse, to_json};
use crate::base::error::Result;

impl Store {
    /// Each house's `seq`, size and source.
    pub async fn stock(&self) -> Result<Vec<(i64, HouseSize, String)>> {
        let rows: Vec<(i64, String, String)> =
            sqlx::query_as("SELECT seq, size, source FROM stock").fetch_all(&self.reader).await?;
        rows.into_iter().map(|(seq, size, source)| Ok((seq, parse(&size)?, source))).collect()
    }

    /// Returns the house's `seq`.
    pub async fn add_to_stock(&self, size: HouseSize, source: String) -> Result<i64> {
        let sql = "INSERT INTO stock (size, source) VALUES (?, ?) RETURNING seq";
        self.write(move |tx| Ok(tx.rows::<(i64,)>(sql, (to_json(&size), source))?[0].0)).await
    }
}

pub(super) fn remove(tx: &Tx, seq: Option<i64>) -> rusqlite::Result<usize> {
    tx.run("DELETE FROM stock WHERE seq = ?", [seq])
}
