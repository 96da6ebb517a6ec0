//! Storing orders, reading them and clearing them.

use super::Order;
use crate::base::error::Result;
use crate::db::{Db, Tx, Written, parse, to_json};

/// An order that is in the database, and has yet to be obeyed.
pub struct StoredOrder {
    pub(super) seq: i64,
    pub(super) order: Order,
}

/// Stores the order together with the change that calls for it. The server obeys it soon after the
/// commit, even if the caller does nothing more.
pub fn give(tx: &Tx, order: impl Into<Order>) -> Written<StoredOrder> {
    let order = order.into();
    let sql = "INSERT INTO orders (body) VALUES (?) RETURNING seq";
    let (seq,) = tx.row(sql, [to_json(&order)])?.ok_or(rusqlite::Error::QueryReturnedNoRows)?;
    Ok(StoredOrder { seq, order })
}

/// The orders that have yet to be obeyed, the oldest first.
pub async fn list_orders(db: &Db) -> Result<Vec<StoredOrder>> {
    let sql = "SELECT seq, body FROM orders ORDER BY seq";
    let rows: Vec<(i64, String)> = sqlx::query_as(sql).fetch_all(&db.reader).await?;
    rows.into_iter().map(|(seq, body)| Ok(StoredOrder { seq, order: parse(&body)? })).collect()
}

pub async fn clear_order(db: &Db, seq: i64) -> Result<()> {
    db.write(move |tx| Ok(tx.run("DELETE FROM orders WHERE seq = ?", [seq])?)).await?;
    Ok(())
}
