//! Stored houses.

use std::sync::Arc;

use catchme_protocol::{self as wire, Page};
use catchme_rules::House;
use serde_json::Value;
use sqlx::{FromRow, QueryBuilder};

use super::{Store, Transaction, Window, now, parse, player_json, to_json};
use crate::base::error::{Code, Error, Result};
use crate::base::{ids, limits};
use crate::game::shape;

/// A house that games can refer to.
#[derive(Debug)]
pub struct StoredHouse {
    pub id: String,
    /// Without its names, if the operator has hidden it.
    pub plan: House,
    pub hidden: bool,
}

#[derive(Clone, Debug, Default)]
pub struct HouseFilter {
    pub builtin: Option<bool>,
    pub author: Option<String>,
    pub search: Option<String>,
    /// Only with `author`, when they ask themselves.
    pub with_unlisted: bool,
}

#[derive(FromRow)]
struct Listing {
    seq: i64,
    id: String,
    builtin: bool,
    published: bool,
    author: Option<String>,
}

macro_rules! select_listings {
    () => {
        concat!(
            "SELECT seq, id, builtin, published, ",
            player_json!("author_id"),
            " AS author FROM houses "
        )
    };
}

impl Store {
    pub async fn house(&self, id: &str) -> Result<Arc<StoredHouse>> {
        if let Some(house) = self.houses.get(id) {
            return Ok(house);
        }
        let row = sqlx::query_as("SELECT source, walls, hidden FROM houses WHERE id = ?").bind(id);
        let (source, walls, hidden): (String, String, bool) =
            row.fetch_optional(&self.reader).await?.ok_or(Code::HouseNotFound)?;
        let source = if hidden { without_names(&source) } else { source };
        let reading = tokio::task::spawn_blocking(move || {
            House::read(source.as_bytes(), Some("Hidden house"))
        });
        let plan = reading.await.map_err(Error::internal)?.map_err(Error::internal)?.house;
        if walls_json(&plan) != walls {
            return Err(Error::internal(format!("house {id} no longer reads as its stored walls")));
        }
        let house = Arc::new(StoredHouse { id: id.to_owned(), plan, hidden });
        self.houses.insert(id.to_owned(), house.clone());
        Ok(house)
    }

    /// Makes the next reader see what an operator has changed.
    pub fn forget_house(&self, id: &str) {
        self.houses.remove(id);
    }

    /// A house with its author and whether it is listed.
    pub async fn listed_house(&self, id: &str) -> Result<wire::House> {
        let row = sqlx::query_as(concat!(select_listings!(), "WHERE id = ?")).bind(id);
        self.describe(row.fetch_optional(&self.reader).await?.ok_or(Code::HouseNotFound)?).await
    }

    pub async fn houses(&self, filter: &HouseFilter, window: Window) -> Result<Page<wire::House>> {
        let mut query =
            QueryBuilder::new(concat!(select_listings!(), "WHERE NOT hidden AND seq < "));
        query.push_bind(window.before);
        if let Some(builtin) = filter.builtin {
            query.push(if builtin { " AND builtin" } else { " AND NOT builtin" });
        }
        if !filter.with_unlisted && filter.builtin != Some(true) {
            query.push(" AND published");
        }
        if let Some(author) = &filter.author {
            query.push(" AND author_id = ").push_bind(author.clone());
        }
        if let Some(search) = &filter.search {
            query.push(" AND instr(search_name, ").push_bind(search.to_lowercase()).push(")");
        }
        query.push(" ORDER BY seq DESC LIMIT ").push_bind(window.fetch());
        let page = window
            .page(query.build_query_as::<Listing>().fetch_all(&self.reader).await?, |row| row.seq);
        let mut items = Vec::new();
        for row in page.items {
            items.push(self.describe(row).await?);
        }
        Ok(Page { items, next: page.next })
    }

    async fn describe(&self, row: Listing) -> Result<wire::House> {
        let house = self.house(&row.id).await?;
        Ok(wire::House {
            builtin: row.builtin,
            published: row.published && !house.hidden,
            author: row.author.as_deref().map(parse).transpose()?,
            ..wire::House::new(&row.id, &house.plan)
        })
    }

    /// Stores an unlisted house. An author who uploads the same one again gets the same id.
    pub async fn add_house(&self, plan: &House, author: Option<&str>) -> Result<String> {
        let mut tx = self.writer.begin().await?;
        if let Some(author) = author {
            let sql =
                "SELECT count(*), max(iif(source = ?, id, NULL)) FROM houses WHERE author_id = ?";
            let own: (i64, Option<String>) =
                sqlx::query_as(sql).bind(plan.source()).bind(author).fetch_one(&mut *tx).await?;
            match own {
                (_, Some(id)) => return Ok(id),
                (limit, None) if limit >= limits::HOUSES_PER_PLAYER as i64 => {
                    return Err(Error::too_many("houses", limits::HOUSES_PER_PLAYER));
                }
                _ => {}
            }
        }
        let id = ids::fresh();
        insert(&mut tx, &id, plan, author, false).await?;
        tx.commit().await?;
        Ok(id)
    }

    /// Stores the built-in houses that are new, so that the smallest is listed first.
    pub async fn add_builtin_houses(&self) -> Result<()> {
        let mut tx = self.writer.begin().await?;
        for (id, plan) in catchme_houses::all().collect::<Vec<_>>().into_iter().rev() {
            insert(&mut tx, id, plan, None, true).await?;
        }
        Ok(tx.commit().await?)
    }

    pub async fn publish_house(&self, id: &str, author: &str, published: bool) -> Result<()> {
        let sql = "UPDATE houses SET published = ? WHERE id = ? AND author_id = ?";
        let done = sqlx::query(sql)
            .bind(published)
            .bind(id)
            .bind(author)
            .execute(&self.writer.pool)
            .await?;
        if done.rows_affected() == 0 { Err(Code::NotAuthor.into()) } else { Ok(()) }
    }

    /// Refuses a house, however it is drawn or named, while a rated duel is played in it.
    pub async fn check_unsealed(&self, plan: &House) -> Result<()> {
        let sql = "SELECT EXISTS (SELECT 1 FROM games g INDEXED BY live_rated CROSS JOIN houses h
            WHERE g.reason IS NULL AND g.rated AND h.id = g.house_id AND h.shape = ?)";
        let sealed: bool =
            sqlx::query_scalar(sql).bind(shape::of(plan)).fetch_one(&self.reader).await?;
        if sealed { Err(Code::HouseSealed.into()) } else { Ok(()) }
    }
}

async fn insert(
    tx: &mut Transaction,
    id: &str,
    plan: &House,
    author: Option<&str>,
    builtin: bool,
) -> sqlx::Result<()> {
    let sql = "INSERT INTO houses (id, shape, search_name, author_id, builtin, published, created_at, source, walls)
        VALUES (?1, ?2, ?3, ?4, ?5, ?5, ?6, ?7, ?8) ON CONFLICT (id) DO NOTHING";
    let query = sqlx::query(sql).bind(id).bind(shape::of(plan)).bind(plan.name().to_lowercase());
    let query =
        query.bind(author).bind(builtin).bind(now()).bind(plan.source()).bind(walls_json(plan));
    query.execute(&mut **tx).await.map(drop)
}

/// Each wall's ends and the numbers of its two spaces, which hiding the rooms' ids leaves alone.
fn walls_json(plan: &House) -> String {
    let row = |wall: &catchme_rules::Wall| {
        let [a, b] = wall.between.map(|space| space.index());
        (wall.from, wall.to, a.min(b), a.max(b))
    };
    to_json(&plan.walls().iter().map(row).collect::<Vec<_>>())
}

/// A stored source without its author's words.
fn without_names(source: &str) -> String {
    let Ok(file) = serde_json::from_str::<Value>(source) else {
        return source.split_once('\n').map_or(source, |(_, grid)| grid).to_owned();
    };
    let rooms = (1..).zip(file["rooms"].as_array().into_iter().flatten());
    let rooms: Vec<_> =
        rooms.map(|(id, room)| serde_json::json!({"id": id, "outline": room["outline"]})).collect();
    serde_json::json!({"rooms": rooms}).to_string()
}
