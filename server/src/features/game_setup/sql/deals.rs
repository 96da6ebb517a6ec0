//! The head starts that are kept for houses which players choose.

use catchme_protocol::{HouseId, WallId};

use crate::base::error::Result;
use crate::db::{Db, parse, to_json};

pub async fn deals(db: &Db, house_id: &str) -> Result<Vec<Vec<WallId>>> {
    let query = sqlx::query_scalar("SELECT opening FROM deals WHERE house_id = ?");
    let rows: Vec<String> = query.bind(house_id).fetch_all(&db.reader).await?;
    rows.iter().map(|opening| parse(opening)).collect()
}

/// Adds `new`, in place of `old` if there is one.
pub async fn add_deal(
    db: &Db,
    house_id: HouseId,
    new: &[WallId],
    old: Option<Vec<WallId>>,
) -> Result<()> {
    let (new, old) = (to_json(&new), old.as_ref().map(to_json));
    db.write(move |tx| {
        tx.run("DELETE FROM deals WHERE house_id = ? AND opening = ?", (&house_id, old))?;
        let sql =
            "INSERT OR IGNORE INTO deals SELECT id, ? FROM houses WHERE id = ? AND NOT deleted";
        Ok(tx.run(sql, (new, &house_id)).map(drop)?)
    })
    .await
}
