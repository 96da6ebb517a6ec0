//! The stock of fresh houses.

use catchme_protocol::{HouseSize, WallId};

use crate::base::error::Result;
use crate::db::{Db, Tx, parse, to_json};

/// Each house's `seq`, size, source and head start.
pub async fn stock(db: &Db) -> Result<Vec<(i64, HouseSize, String, Vec<WallId>)>> {
    let query = sqlx::query_as("SELECT seq, size, source, opening FROM stock");
    let rows: Vec<(i64, String, String, String)> = query.fetch_all(&db.reader).await?;
    rows.into_iter().map(|row| Ok((row.0, parse(&row.1)?, row.2, parse(&row.3)?))).collect()
}

/// Returns the house's `seq`.
pub async fn add_to_stock(db: &Db, size: HouseSize, source: String) -> Result<i64> {
    let sql = "INSERT INTO stock (size, source) VALUES (?, ?) RETURNING seq";
    db.write(move |tx| Ok(tx.rows::<(i64,)>(sql, (to_json(&size), source))?[0].0)).await
}

pub async fn remove_from_stock(db: &Db, seq: Option<i64>) -> Result<()> {
    db.write(move |tx| Ok(remove(tx, seq).map(drop)?)).await
}

pub async fn set_stock_opening(db: &Db, seq: Option<i64>, opening: &[WallId]) -> Result<()> {
    let (sql, opening) = ("UPDATE stock SET opening = ? WHERE seq = ?", to_json(&opening));
    db.write(move |tx| Ok(tx.run(sql, (opening, seq)).map(drop)?)).await
}

pub fn remove(tx: &Tx, seq: Option<i64>) -> rusqlite::Result<usize> {
    tx.run("DELETE FROM stock WHERE seq = ?", [seq])
}
