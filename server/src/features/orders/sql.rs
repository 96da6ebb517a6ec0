//! Storing orders, reading them and clearing them.

use super::Order;
use crate::base::error::Result;
use crate::db::{Db, Tx, Written, parse, to_json};

/// The orders still to be obeyed, each with its number.
pub async fn orders(db: &Db) -> Result<Vec<(i64, Order)>> {
    let sql = "SELECT seq, body FROM orders ORDER BY seq";
    let rows: Vec<(i64, String)> = sqlx::query_as(sql).fetch_all(&db.reader).await?;
    rows.into_iter().map(|(seq, body)| Ok((seq, parse(&body)?))).collect()
}

pub async fn clear_order(db: &Db, seq: i64) -> Result<()> {
    db.write(move |tx| Ok(tx.run("DELETE FROM orders WHERE seq = ?", [seq]).map(drop)?)).await
}

pub fn give(tx: &Tx, order: &Order) -> Written<()> {
    tx.run("INSERT INTO orders (body) VALUES (?)", [to_json(order)])?;
    Ok(())
}
