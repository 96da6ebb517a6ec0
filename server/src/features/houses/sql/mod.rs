//! The table `houses`. This file reads one house, through a cache.

pub mod changes;
pub mod lists;
pub mod player_data;
pub mod seals;

use std::sync::Arc;

use catchme_protocol::HouseId;
use catchme_rules::{House, Wall};
use quick_cache::sync::Cache;
use sqlx_macros::FromRow;
use tokio::task::spawn_blocking;

use crate::base::error::{Code, Error, Result};
use crate::db::{Db, to_json};
use crate::game::house::{StoredHouse, name_in, without_names};

const CACHED_HOUSES: usize = 1024;

/// The houses that have been read lately. Reading a house means parsing its source, which is slow.
struct HouseCache {
    by_id: Cache<HouseId, Arc<StoredHouse>>,
}

impl Default for HouseCache {
    fn default() -> HouseCache {
        HouseCache { by_id: Cache::new(CACHED_HOUSES) }
    }
}

#[derive(FromRow)]
struct HouseRow {
    source: String,
    walls: String,
    hidden: bool,
    deleted: bool,
    has_author: bool,
}

/// Finds a stored house, even a closed one. A hidden house comes without its author's words. A
/// deleted house is found only if a game or a study has used it.
pub async fn find_house(db: &Db, id: &HouseId) -> Result<Arc<StoredHouse>> {
    let cache = db.cache::<HouseCache>();
    // A look-up followed by an insert could cache a house that was forgotten during the read.
    cache.by_id.get_or_insert_async(id, Box::pin(read_house(db, id))).await
}

/// Makes the next [`find_house`] see that the house has been renamed, hidden or deleted.
pub fn forget_house(db: &Db, id: &HouseId) {
    db.cache::<HouseCache>().by_id.remove(id);
}

async fn read_house(db: &Db, id: &HouseId) -> Result<Arc<StoredHouse>> {
    let sql = "SELECT source, walls, hidden, deleted, author_id IS NOT NULL AS has_author
        FROM houses WHERE id = ? AND source <> ''";
    let row: Option<HouseRow> = sqlx::query_as(sql).bind(id).fetch_optional(&db.reader).await?;
    let row = row.ok_or(Code::HouseNotFound)?;
    let source = if row.hidden { without_names(&row.source) } else { row.source };
    // This name shows if the source has none, as when its author's words have been taken out.
    let name_if_none = if row.hidden { "Hidden house" } else { "Deleted house" };
    let parsing = spawn_blocking(move || House::read(source.as_bytes(), Some(name_if_none)));
    let plan = parsing.await.map_err(Error::internal)?.map_err(Error::internal)?.house;
    // Games name walls by number, so they would be wrong if a later release read other walls.
    if walls_json(&plan) != row.walls {
        return Err(Error::internal(format!("house {id} no longer reads as its stored walls")));
    }
    let closed = row.hidden || row.deleted;
    Ok(Arc::new(StoredHouse { id: id.clone(), plan, closed, authored: row.has_author }))
}

/// For moderators: the name that the house's author gave it, even if it is hidden. The name is
/// empty if the house's plan or its author has been deleted.
pub async fn true_house_name(db: &Db, id: &HouseId) -> Result<String> {
    let query = sqlx::query_scalar("SELECT source FROM houses WHERE id = ?").bind(id);
    let source: String = query.fetch_optional(&db.reader).await?.ok_or(Code::HouseNotFound)?;
    Ok(name_in(&source))
}

/// Which of these houses are hidden or deleted.
pub async fn closed_houses(db: &Db, ids: &[HouseId]) -> Result<Vec<HouseId>> {
    let sql = "SELECT id FROM houses
        WHERE id IN (SELECT value FROM json_each(?)) AND (hidden OR deleted)";
    Ok(sqlx::query_scalar(sql).bind(to_json(&ids)).fetch_all(&db.reader).await?)
}

/// The column `walls`: each wall's ends, and the numbers of its two spaces. Taking the names out of
/// a source changes none of that.
fn walls_json(plan: &House) -> String {
    let row = |wall: &Wall| {
        let [one, other] = wall.between.map(|space| space.index());
        (wall.from, wall.to, one.min(other), one.max(other))
    };
    to_json(&plan.walls().iter().map(row).collect::<Vec<_>>())
}
