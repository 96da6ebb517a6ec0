//! The table `stock`, which has the fresh houses that are ready.

use std::sync::Arc;

use catchme_protocol::{HouseSize, WallId};
use catchme_rules::House;
use sqlx_macros::FromRow;

use crate::base::error::Result;
use crate::db::{Db, Pending, Tx, Written, parse, to_json};
use crate::features::game_setup::stock::StockedHouse;
use crate::features::houses::NewHouse;
use crate::game::house::StoredHouse;

/// A fresh house that is about to be played in, and so must be stored like any other house.
pub struct FreshHouseRow {
    pub(in crate::features::game_setup) house: Arc<StoredHouse>,
    /// The house's row in the stock, if it came from there.
    pub(in crate::features::game_setup) stock_seq: Option<i64>,
}

impl FreshHouseRow {
    /// Moves the house out of the stock, and in among the stored houses.
    pub fn store(&self, tx: &Tx) -> Written<()> {
        if let Some(seq) = self.stock_seq {
            delete_row(tx, seq)?;
        }
        NewHouse::of(&self.house.id, &self.house.plan).insert(tx, None, false)
    }
}

#[derive(FromRow)]
struct StockRow {
    seq: i64,
    size: String,
    source: String,
    opening: String,
}

pub async fn read_all(db: &Db) -> Result<Vec<StockedHouse>> {
    let query = sqlx::query_as::<_, StockRow>("SELECT seq, size, source, opening FROM stock");
    let mut houses = Vec::new();
    for row in query.fetch_all(&db.reader).await? {
        houses.push(StockedHouse {
            seq: Some(row.seq),
            size: parse(&row.size)?,
            plan: House::read(row.source.as_bytes(), None)?.house,
            head_start: parse(&row.opening)?,
        });
    }
    Ok(houses)
}

/// Returns the new row's `seq`.
pub fn add(db: &Db, size: HouseSize, source: String) -> Pending<i64> {
    db.write(move |tx| {
        let sql = "INSERT INTO stock (size, source) VALUES (?, ?) RETURNING seq";
        let (seq,) = tx.rows::<(i64,)>(sql, (to_json(&size), source))?[0];
        Ok(seq)
    })
}

pub fn set_head_start(db: &Db, seq: i64, head_start: &[WallId]) -> Pending<()> {
    let opening = to_json(&head_start);
    db.write(move |tx| {
        tx.run("UPDATE stock SET opening = ? WHERE seq = ?", (opening, seq))?;
        Ok(())
    })
}

pub fn remove(db: &Db, seq: i64) -> Pending<()> {
    db.write(move |tx| delete_row(tx, seq))
}

fn delete_row(tx: &Tx, seq: i64) -> Written<()> {
    tx.run("DELETE FROM stock WHERE seq = ?", [seq])?;
    Ok(())
}
