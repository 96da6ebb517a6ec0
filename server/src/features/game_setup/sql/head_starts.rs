//! The table `deals`, which has the head starts of stored houses. Each is a JSON list of walls.

use catchme_protocol::{HouseId, WallId};

use crate::base::error::Result;
use crate::db::{Db, Pending, to_json};

pub async fn read_all(db: &Db, house_id: &HouseId) -> Result<Vec<Vec<WallId>>> {
    let query = sqlx::query_scalar("SELECT opening FROM deals WHERE house_id = ?");
    db.parsed(query.bind(house_id)).await
}

/// Adds `new`, in place of `replaced` if that is given. A deleted house gets nothing.
pub fn add(
    db: &Db,
    house_id: HouseId,
    new: Vec<WallId>,
    replaced: Option<Vec<WallId>>,
) -> Pending<()> {
    db.write(move |tx| {
        if let Some(replaced) = replaced {
            let sql = "DELETE FROM deals WHERE house_id = ? AND opening = ?";
            tx.run(sql, (&house_id, to_json(&replaced)))?;
        }
        let sql =
            "INSERT OR IGNORE INTO deals SELECT id, ? FROM houses WHERE id = ? AND NOT deleted";
        tx.run(sql, (to_json(&new), &house_id))?;
        Ok(())
    })
}

pub fn remove_for_deleted_houses(db: &Db) -> Pending<()> {
    db.write(|tx| {
        tx.run("DELETE FROM deals WHERE (SELECT deleted FROM houses WHERE id = house_id)", ())?;
        Ok(())
    })
}
