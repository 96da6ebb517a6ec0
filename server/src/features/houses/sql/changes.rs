//! Adding, changing and deleting houses. A change that others must be shown leaves an order, whose
//! obeying also makes the cache [forget](super::forget_house) the house.

use catchme_protocol::{Catalog, HouseChange, HouseId, Language, PlayerId};
use catchme_rules::House;

use super::walls_json;
use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::base::names::searchable;
use crate::db::{Db, Tx, Written};
use crate::features::orders::{self, Order};
use crate::features::players;
use crate::game::house::with_name;
use crate::game::shape;

/// A house's row. It is worked out before the transaction that stores it, so that no other write
/// waits for that work.
pub struct NewHouse {
    id: HouseId,
    /// The same for all houses that play alike. Seals go by it.
    shape: String,
    search_name: String,
    source: String,
    walls: String,
}

impl NewHouse {
    pub fn of(id: &HouseId, plan: &House) -> NewHouse {
        NewHouse {
            id: id.clone(),
            shape: shape::of(plan),
            search_name: searchable(plan.name()),
            source: plan.source().to_owned(),
            walls: walls_json(plan),
        }
    }

    /// What the house counts as against its author's limits.
    pub fn bytes(&self) -> usize {
        self.source.len() + self.walls.len()
    }

    /// Only a `builtin` house is published at once. If a house with that id is stored already, it
    /// stays as it is, except that a built-in house gets its search name afresh.
    pub fn insert(&self, tx: &Tx, author: Option<&PlayerId>, builtin: bool) -> Written<()> {
        let sql = "INSERT INTO houses
            (id, shape, search_name, author_id, builtin, published, created_at, source, walls)
            VALUES (?1, ?2, ?3, ?4, ?5, ?5, ?6, ?7, ?8)
            ON CONFLICT (id) DO UPDATE SET search_name = ?3 WHERE builtin AND search_name <> ?3";
        let NewHouse { id, shape, search_name, source, walls } = self;
        tx.run(sql, (id, shape, search_name, author, builtin, tx.now, source, walls))?;
        Ok(())
    }
}

/// Stores the built-in houses that are new. A search finds each by its name in any language.
pub async fn add_builtin_houses(db: &Db) -> Result<()> {
    let catalogs: Vec<_> =
        Language::ALL.iter().map(|&language| Catalog::new(language, "")).collect();
    let mut houses = Vec::new();
    for (id, plan) in catchme_houses::all() {
        let names: Vec<_> =
            catalogs.iter().map(|words| searchable(&words.place(plan.name()))).collect();
        // What is searched for has no spaces, so it cannot match across two names.
        houses.push(NewHouse { search_name: names.join(" "), ..NewHouse::of(&id.into(), plan) });
    }
    db.write(move |tx| {
        // Lists show the newest first, so the smallest house is stored last.
        for house in houses.iter().rev() {
            house.insert(tx, None, true)?;
        }
        Ok(())
    })
    .await
}

/// The house that the author has stored from the same source, if there is one.
pub async fn find_same_house(
    db: &Db,
    house: &NewHouse,
    author: &PlayerId,
) -> Result<Option<HouseId>> {
    let sql = "SELECT id FROM houses WHERE author_id = ? AND NOT deleted AND source = ?";
    let query = sqlx::query_scalar(sql).bind(author).bind(&house.source);
    Ok(query.fetch_optional(&db.reader).await?)
}

/// Stores an unlisted house, within its author's limits, and returns its id. An author who uploads
/// the same source again gets the same id.
pub async fn add_house(db: &Db, house: NewHouse, author: PlayerId) -> Result<HouseId> {
    db.write(move |tx| {
        players::check_active_in_tx(tx, &author)?;
        let sql = "SELECT count(*), coalesce(sum(octet_length(source) + octet_length(walls)), 0),
                max(iif(source = ?, id, NULL))
            FROM houses WHERE author_id = ? AND NOT deleted";
        let row = tx.row::<(u32, u32, Option<HouseId>)>(sql, (&house.source, &author))?;
        let (count, bytes, same_house) = row.unwrap_or_default();
        if let Some(id) = same_house {
            return Ok(id);
        }
        if count as usize >= limits::HOUSES_PER_PLAYER {
            return Err(Error::too_many("houses", limits::HOUSES_PER_PLAYER).into());
        }
        if bytes as usize + house.bytes() > limits::HOUSE_BYTES_PER_PLAYER {
            return Err(Error::too_many("house_kib", limits::HOUSE_BYTES_PER_PLAYER / 1024).into());
        }
        house.insert(tx, Some(&author), false)?;
        Ok(house.id)
    })
    .await
}

/// A new name must have been cleaned already.
pub async fn change_house(
    db: &Db,
    id: HouseId,
    author: PlayerId,
    change: HouseChange,
) -> Result<()> {
    db.write(move |tx| {
        check_author(tx, &id, &author)?;
        if let Some(published) = change.published {
            set_published(tx, &id, published)?;
        }
        if let Some(name) = &change.name {
            rename(tx, id, name)?;
        }
        Ok(())
    })
    .await
}

fn set_published(tx: &Tx, id: &HouseId, published: bool) -> Written<()> {
    if published && tx.exists("SELECT 1 FROM houses WHERE id = ? AND hidden", [id])? {
        return Err(Code::HouseHidden.into());
    }
    let is_a_pupils = "SELECT 1 FROM houses h CROSS JOIN players p ON p.id = author_id
        WHERE h.id = ? AND kind = 'pupil'";
    if published && tx.exists(is_a_pupils, [id])? {
        return Err(Code::OutsideClass.into());
    }
    tx.run("UPDATE houses SET published = ? WHERE id = ?", (published, id))?;
    Ok(())
}

/// A house's name is part of its source.
fn rename(tx: &Tx, id: HouseId, name: &str) -> Written<()> {
    let row = tx.row("SELECT source FROM houses WHERE id = ?", [&id])?;
    let (source,): (String,) = row.ok_or(Code::HouseNotFound)?;
    let sql = "UPDATE houses SET source = ?, search_name = ? WHERE id = ?";
    tx.run(sql, (with_name(&source, name), searchable(name), &id))?;
    orders::give(tx, Order::RenameHouse { house_id: id })?;
    Ok(())
}

pub async fn delete_house(db: &Db, id: HouseId, author: PlayerId) -> Result<()> {
    db.write(move |tx| {
        check_author(tx, &id, &author)?;
        mark_deleted(tx, &id)?;
        orders::give(tx, Order::RefreshHouse { house_id: id })?;
        Ok(())
    })
    .await
}

/// The house's plan stays only if a game or a study has used it. Its row always stays, because SQLite
/// would read every game to check the foreign key before deleting that row.
pub(super) fn mark_deleted(tx: &Tx, id: &HouseId) -> Written<()> {
    let sql = "UPDATE houses SET deleted = 1, published = 0, search_name = '',
            author_id = iif(played, author_id, NULL),
            source = iif(played, source, ''),
            walls = iif(played, walls, '')
        WHERE id = ?";
    tx.run(sql, [id])?;
    Ok(())
}

fn check_author(tx: &Tx, id: &HouseId, player: &PlayerId) -> Written<()> {
    let sql = "SELECT author_id IS ? FROM houses WHERE id = ? AND NOT deleted";
    let (is_author,) = tx.row(sql, (player, id))?.ok_or(Code::HouseNotFound)?;
    if is_author { Ok(()) } else { Err(Code::NotAuthor.into()) }
}

/// Refuses a house that is hidden or deleted.
pub fn check_open(tx: &Tx, id: &HouseId) -> Written<()> {
    let sql = "SELECT 1 FROM houses WHERE id = ? AND NOT hidden AND NOT deleted";
    if tx.exists(sql, [id])? { Ok(()) } else { Err(Code::HouseNotFound.into()) }
}

/// Notes that a game needs the house, whose plan must therefore outlast a deletion.
pub fn note_played(tx: &Tx, id: &HouseId) -> Written<()> {
    tx.run("UPDATE houses SET played = 1 WHERE id = ? AND NOT played", [id])?;
    Ok(())
}

/// Notes that a study needs the house, as [`note_played`] does for a game. A deleted house will do if its
/// plan has been kept, so that its games can be studied. A hidden house is refused.
pub fn keep_for_study(tx: &Tx, id: &HouseId) -> Written<()> {
    if !tx.exists("SELECT 1 FROM houses WHERE id = ? AND NOT hidden AND source <> ''", [id])? {
        return Err(Code::HouseNotFound.into());
    }
    note_played(tx, id)
}

/// Hides the house from everybody, or shows it again. Returns whether that changed anything.
pub fn set_hidden(tx: &Tx, id: &HouseId, is_hidden: bool) -> Written<bool> {
    let sql = "UPDATE houses SET hidden = ?1 WHERE id = ?2 AND hidden <> ?1";
    if tx.run(sql, (is_hidden, id))? == 0 {
        return Ok(false);
    }
    orders::give(tx, Order::RefreshHouse { house_id: id.clone() })?;
    Ok(true)
}

/// Works out the search names again, after an upgrade has changed how names are folded for
/// searching. Only players' houses need that: built-in houses get their search names at every
/// start, and generated houses are never searched.
pub fn refold_names(tx: &Tx) -> Written<()> {
    let sql = "SELECT seq, search_name FROM houses WHERE author_id IS NOT NULL";
    for (seq, name) in tx.rows::<(i64, String)>(sql, ())? {
        tx.run("UPDATE houses SET search_name = ? WHERE seq = ?", (searchable(&name), seq))?;
    }
    Ok(())
}
