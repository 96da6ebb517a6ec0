//! What a deletion, a guest's move and a download do with a player's houses.

use std::io::Write;

use catchme_protocol::{HouseId, PlayerId};
use jiff::Timestamp;

use crate::base::error::Result;
use crate::db::{Db, Tx, Written, flag_json, time_json};
use crate::features::orders::{self, Order};
use crate::features::player_data::{InDownload, OnDeletion, OnMove, PlayerTable, account_list};
use crate::game::house::without_names;
use crate::http::{Archive, start_file};

/// A house's file can be large, so a download reads only this many at a time.
const FILES_AT_ONCE: i64 = 10;

const HOUSES: &str = account_list! {
    key: "houses",
    fields: [
        "'id', id, 'published', ", flag_json!("published"), ", 'hidden', ", flag_json!("hidden"),
        ", 'deleted', ", flag_json!("deleted"), ", 'created_at', ", time_json!("created_at")
    ],
    from: "houses WHERE author_id = ?1",
};

pub fn player_tables() -> Vec<PlayerTable> {
    vec![PlayerTable {
        name: "houses",
        on_deletion: OnDeletion::Call(delete_houses),
        on_move: OnMove::Run(&["UPDATE houses SET author_id = ?2 WHERE author_id = ?1"]),
        in_download: vec![
            InDownload::AccountFields(HOUSES),
            InDownload::Files(|archive, db, author| Box::pin(add_house_files(archive, db, author))),
        ],
    }]
}

/// Deletes an author's houses, and takes the author's words out of the plans that stay for their
/// games.
fn delete_houses(tx: &Tx, author: &PlayerId) -> Written<()> {
    let mut house_ids = Vec::new();
    let sql = "SELECT id, source FROM houses WHERE author_id = ?";
    for (id, source) in tx.rows::<(HouseId, String)>(sql, [author])? {
        let sql = "UPDATE houses SET source = ?, author_id = NULL WHERE id = ?";
        tx.run(sql, (without_names(&source), &id))?;
        super::changes::mark_deleted(tx, &id)?;
        house_ids.push(id);
    }
    if !house_ids.is_empty() {
        orders::give(tx, Order::RefreshHouses { house_ids })?;
    }
    Ok(())
}

/// Adds each house as its author wrote it, even one that is hidden, or deleted and kept for its
/// games.
async fn add_house_files(archive: &mut Archive, db: &Db, author: &PlayerId) -> Result<()> {
    let sql = "SELECT seq, id, source FROM houses
        WHERE author_id = ? AND seq > ? AND source <> '' ORDER BY seq LIMIT ?";
    let mut after_seq = 0;
    loop {
        let query = sqlx::query_as(sql).bind(author).bind(after_seq).bind(FILES_AT_ONCE);
        let houses: Vec<(i64, HouseId, String)> = query.fetch_all(&db.reader).await?;
        let Some(&(last_seq, ..)) = houses.last() else {
            return Ok(());
        };
        after_seq = last_seq;
        let adding = archive.add(move |zip| {
            for (_, id, source) in houses {
                let extension = if source.starts_with('{') { "json" } else { "txt" };
                start_file(zip, &format!("houses/{id}.{extension}"), Timestamp::now())?;
                zip.write_all(source.as_bytes())?;
            }
            Ok(())
        });
        adding.await?;
    }
}
