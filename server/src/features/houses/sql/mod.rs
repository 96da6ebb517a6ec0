//! Stored houses.

pub mod player_data;
pub mod seals;

use std::sync::Arc;

use catchme_protocol::{self as wire, Catalog, HouseId, Language, Page, PlayerId};
use catchme_rules::House;
use quick_cache::sync::Cache;
use sqlx::{FromRow, QueryBuilder, Sqlite};

use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::base::names::searchable;
use crate::db::{Db, Tx, Window, Written, parse, to_json};
use crate::features::orders::{Order, give};
use crate::features::players;
use crate::features::players::player_json;
use crate::game::house::{StoredHouse, with_name, without_names};
use crate::game::shape;

/// A house's row, worked out before the transaction that stores it.
pub struct NewHouse {
    id: HouseId,
    shape: String,
    search_name: String,
    source: String,
    walls: String,
}

#[derive(Clone, Debug, Default)]
pub struct HouseFilter {
    pub builtin: Option<bool>,
    pub author: Option<String>,
    pub search: Option<String>,
    /// The player whose unlisted houses are found too.
    pub unlisted_of: Option<String>,
    /// Whether that player's houses that a moderator has hidden are found too.
    pub with_hidden: bool,
}

#[derive(FromRow)]
struct Listing {
    seq: i64,
    id: HouseId,
    builtin: bool,
    published: bool,
    hidden: bool,
    deleted: bool,
    author: Option<String>,
}

macro_rules! select_listings {
    () => {
        concat!(
            "SELECT seq, id, builtin, published, hidden, deleted, ",
            player_json!("iif(deleted, NULL, author_id)"),
            " AS author FROM houses "
        )
    };
}

/// The houses that have been read lately. Reading a house means parsing its source, which is slow.
struct HouseCache(Cache<HouseId, Arc<StoredHouse>>);

impl Default for HouseCache {
    fn default() -> HouseCache {
        HouseCache(Cache::new(1024))
    }
}

pub async fn find_house(db: &Db, id: &HouseId) -> Result<Arc<StoredHouse>> {
    // Unlike a look-up and then an insert, this caches nothing that was forgotten meanwhile.
    db.cache::<HouseCache>().0.get_or_insert_async(id, Box::pin(read_house(db, id))).await
}

async fn read_house(db: &Db, id: &HouseId) -> Result<Arc<StoredHouse>> {
    let sql = "SELECT source, walls, hidden, deleted, author_id IS NOT NULL FROM houses
            WHERE id = ? AND source <> ''";
    let row = sqlx::query_as(sql).bind(id).fetch_optional(&db.reader).await?;
    let (source, walls, hidden, deleted, authored): (String, String, bool, bool, bool) =
        row.ok_or(Code::HouseNotFound)?;
    let (source, nameless) = match hidden {
        true => (without_names(&source), "Hidden house"),
        false => (source, "Deleted house"),
    };
    let reading =
        tokio::task::spawn_blocking(move || House::read(source.as_bytes(), Some(nameless)));
    let plan = reading.await.map_err(Error::internal)?.map_err(Error::internal)?.house;
    if walls_json(&plan) != walls {
        return Err(Error::internal(format!("house {id} no longer reads as its stored walls")));
    }
    Ok(Arc::new(StoredHouse { id: id.clone(), plan, closed: hidden || deleted, authored }))
}

/// The name that its author gave it, even if it is hidden. Empty if it has none any more.
pub async fn true_house_name(db: &Db, id: &HouseId) -> Result<String> {
    let query = sqlx::query_scalar("SELECT source FROM houses WHERE id = ?").bind(id);
    let source: String = query.fetch_optional(&db.reader).await?.ok_or(Code::HouseNotFound)?;
    let reading = tokio::task::spawn_blocking(move || House::read(source.as_bytes(), None));
    let read = reading.await.map_err(Error::internal)?;
    Ok(read.map(|read| read.house.name().to_owned()).unwrap_or_default())
}

/// Those of these houses that are hidden or deleted.
pub async fn closed_houses(db: &Db, ids: &[HouseId]) -> Result<Vec<HouseId>> {
    let sql = "SELECT id FROM houses WHERE id IN (SELECT value FROM json_each(?)) AND (hidden OR deleted)";
    Ok(sqlx::query_scalar(sql).bind(to_json(&ids)).fetch_all(&db.reader).await?)
}

/// Makes the next reader see that the house has been renamed, hidden or deleted.
pub fn forget_house(db: &Db, id: &HouseId) {
    db.cache::<HouseCache>().0.remove(id);
}

/// A house with its author and whether it is listed.
pub async fn listed_house(db: &Db, id: &HouseId) -> Result<wire::House> {
    let row = sqlx::query_as(concat!(select_listings!(), "WHERE id = ?")).bind(id);
    describe(db, row.fetch_optional(&db.reader).await?.ok_or(Code::HouseNotFound)?).await
}

pub async fn houses(db: &Db, filter: &HouseFilter, window: Window) -> Result<Page<wire::House>> {
    let mut query = QueryBuilder::new(concat!(select_listings!(), "WHERE seq IN ("));
    filter.push_scan(&mut query, None, window);
    if let Some(owner) = &filter.unlisted_of {
        filter.push_scan(query.push(" UNION "), Some(owner), window);
    }
    query.push(" ORDER BY seq DESC LIMIT ").push_bind(window.fetch()).push(") ORDER BY seq DESC");
    let page =
        window.page(query.build_query_as::<Listing>().fetch_all(&db.reader).await?, |row| row.seq);
    let mut items = Vec::new();
    for row in page.items {
        items.push(describe(db, row).await?);
    }
    Ok(Page { items, next: page.next })
}

async fn describe(db: &Db, row: Listing) -> Result<wire::House> {
    let house = find_house(db, &row.id).await?;
    Ok(wire::House {
        builtin: row.builtin,
        published: row.published && !house.closed,
        hidden: row.hidden && !row.deleted,
        deleted: row.deleted,
        author: row.author.as_deref().map(parse).transpose()?,
        ..wire::House::new(&row.id, &house.plan)
    })
}

/// Stores an unlisted house, within its author's limits, and returns its id. An author who
/// uploads the same one again gets the same id.
pub async fn add_house(db: &Db, house: NewHouse, author: PlayerId) -> Result<HouseId> {
    let sql = "SELECT count(*), coalesce(sum(octet_length(source) + octet_length(walls)), 0),
                max(iif(source = ?, id, NULL))
            FROM houses WHERE author_id = ? AND NOT deleted";
    db.write(move |tx| {
        players::check_active_in_tx(tx, &author)?;
        let own = tx.row::<(u32, u32, Option<HouseId>)>(sql, [&house.source, &*author])?;
        let (count, bytes, same) = own.unwrap_or_default();
        if let Some(id) = same {
            Ok(id)
        } else if count as usize >= limits::HOUSES_PER_PLAYER {
            Err(Error::too_many("houses", limits::HOUSES_PER_PLAYER).into())
        } else if bytes as usize + house.bytes() > limits::HOUSE_BYTES_PER_PLAYER {
            Err(Error::too_many("house_kib", limits::HOUSE_BYTES_PER_PLAYER / 1024).into())
        } else {
            house.insert(tx, Some(&author), false).map(|()| house.id)
        }
    })
    .await
}

/// Stores the built-in houses that are new, so that the smallest is listed first.
pub async fn add_builtin_houses(db: &Db) -> Result<()> {
    let catalogs: Vec<_> = Language::ALL.iter().map(|&it| Catalog::new(it, "")).collect();
    let in_every_language = |(id, plan): (&str, &House)| {
        // No query has a space, so none can match across two names.
        let names = catalogs.iter().map(|words| searchable(&words.place(plan.name())));
        NewHouse { search_name: names.collect::<Vec<_>>().join(" "), ..NewHouse::of(id, plan) }
    };
    let houses: Vec<_> = catchme_houses::all().map(in_every_language).collect();
    db.write(move |tx| houses.iter().rev().try_for_each(|it| it.insert(tx, None, true))).await
}

/// A new name, which must be clean, leaves an [`Order::RenameHouse`].
pub async fn change_house(
    db: &Db,
    house_id: HouseId,
    author: PlayerId,
    published: Option<bool>,
    name: Option<String>,
) -> Result<()> {
    db.write(move |tx| {
        check_author(tx, &house_id, &author)?;
        let is_hidden = tx.exists("SELECT 1 FROM houses WHERE id = ? AND hidden", [&*house_id])?;
        if is_hidden && published == Some(true) {
            return Err(Code::HouseHidden.into());
        }
        let sql = "UPDATE houses SET published = coalesce(?, published) WHERE id = ?";
        tx.run(sql, (published, &*house_id))?;
        let Some(name) = name else { return Ok(()) };
        let source = tx.row("SELECT source FROM houses WHERE id = ?", [&*house_id])?;
        let (source,): (String,) = source.ok_or(Code::HouseNotFound)?;
        let sql = "UPDATE houses SET source = ?, search_name = ? WHERE id = ?";
        tx.run(sql, (with_name(&source, &name), searchable(&name), &*house_id))?;
        give(tx, Order::RenameHouse { house_id })?;
        Ok(())
    })
    .await
}

/// Takes a house out of its author's, and leaves an [`Order::RefreshHouse`].
pub async fn delete_house(db: &Db, house_id: HouseId, author: PlayerId) -> Result<()> {
    db.write(move |tx| {
        check_author(tx, &house_id, &author)?;
        delete(tx, &house_id)?;
        give(tx, Order::RefreshHouse { house_id })?;
        Ok(())
    })
    .await
}

impl HouseFilter {
    /// Selects the `seq` of the matches among the listed houses, or else among an owner's.
    fn push_scan(&self, query: &mut QueryBuilder<Sqlite>, owner: Option<&str>, window: Window) {
        query.push("SELECT seq FROM houses WHERE NOT deleted AND seq < ");
        query.push_bind(window.before);
        if owner.is_none() || !self.with_hidden {
            query.push(" AND NOT hidden");
        }
        if let Some(builtin) = self.builtin {
            query.push(if builtin { " AND builtin" } else { " AND NOT builtin" });
        }
        if owner.is_none() && self.builtin != Some(true) {
            query.push(" AND published");
        }
        for author in self.author.as_deref().into_iter().chain(owner) {
            query.push(" AND author_id = ").push_bind(author);
        }
        if let Some(search) = &self.search {
            query.push(" AND instr(search_name, ").push_bind(searchable(search)).push(")");
        }
    }
}

impl NewHouse {
    pub fn of(id: &str, plan: &House) -> NewHouse {
        NewHouse {
            id: id.into(),
            shape: shape::of(plan),
            search_name: searchable(plan.name()),
            source: plan.source().to_owned(),
            walls: walls_json(plan),
        }
    }

    /// What it counts as against its author's limits.
    pub fn bytes(&self) -> usize {
        self.source.len() + self.walls.len()
    }

    pub fn insert(&self, tx: &Tx, author: Option<&str>, builtin: bool) -> Written<()> {
        let sql = "INSERT INTO houses (id, shape, search_name, author_id, builtin, published, created_at, source, walls)
            VALUES (?1, ?2, ?3, ?4, ?5, ?5, ?6, ?7, ?8)
            ON CONFLICT (id) DO UPDATE SET search_name = ?3 WHERE builtin AND search_name <> ?3";
        let NewHouse { id, shape, search_name, source, walls } = self;
        tx.run(sql, (id, shape, search_name, author, builtin, tx.now, source, walls))?;
        Ok(())
    }
}

/// Refuses a house that is hidden or deleted.
pub fn check_open(tx: &Tx, id: &HouseId) -> Written<()> {
    let open =
        tx.exists("SELECT 1 FROM houses WHERE id = ? AND NOT hidden AND NOT deleted", [id])?;
    if open { Ok(()) } else { Err(Code::HouseNotFound.into()) }
}

pub fn note_played(tx: &Tx, id: &HouseId) -> rusqlite::Result<usize> {
    tx.run("UPDATE houses SET played = 1 WHERE id = ? AND NOT played", [id])
}

fn check_author(tx: &Tx, id: &str, author: &str) -> Written<()> {
    let sql = "SELECT author_id IS ? FROM houses WHERE id = ? AND NOT deleted";
    let (is_author,) = tx.row(sql, [author, id])?.ok_or(Code::HouseNotFound)?;
    if is_author { Ok(()) } else { Err(Code::NotAuthor.into()) }
}

/// The plan stays only if a game was played in it. The row always does: before deleting it, SQLite
/// would read every game to check the foreign key.
fn delete(tx: &Tx, id: &HouseId) -> rusqlite::Result<usize> {
    let sql = "UPDATE houses SET deleted = 1, published = 0, search_name = '', author_id = iif(played, author_id, NULL),
        source = iif(played, source, ''), walls = iif(played, walls, '') WHERE id = ?";
    tx.run(sql, [id])
}

/// Hides the house from everybody, or shows it again. Returns whether that changed anything.
pub fn set_hidden(tx: &Tx, id: &HouseId, is_hidden: bool) -> Written<bool> {
    let sql = "UPDATE houses SET hidden = ?1 WHERE id = ?2 AND hidden <> ?1";
    if tx.run(sql, (is_hidden, id))? == 0 {
        return Ok(false);
    }
    give(tx, Order::RefreshHouse { house_id: id.clone() })?;
    Ok(true)
}

/// Folds the names that searches go by again, after an upgrade has changed how. Only players' houses need
/// that: built-in houses get their names at every start, and generated ones are never searched.
pub fn refold_names(tx: &Tx) -> Written<()> {
    let sql = "SELECT seq, search_name FROM houses WHERE author_id IS NOT NULL";
    for (seq, name) in tx.rows::<(i64, String)>(sql, ())? {
        tx.run("UPDATE houses SET search_name = ? WHERE seq = ?", (searchable(&name), seq))?;
    }
    Ok(())
}

/// Each wall's ends and the numbers of its two spaces, which hiding the rooms' ids leaves alone.
fn walls_json(plan: &House) -> String {
    let row = |wall: &catchme_rules::Wall| {
        let [a, b] = wall.between.map(|space| space.index());
        (wall.from, wall.to, a.min(b), a.max(b))
    };
    to_json(&plan.walls().iter().map(row).collect::<Vec<_>>())
}
