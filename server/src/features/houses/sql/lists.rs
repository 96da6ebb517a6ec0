//! Houses as lists show them: with their authors, and whether they are published.

use catchme_protocol::{self as wire, HouseId, Page, PlayerId};
use sqlx::{QueryBuilder, Sqlite};
use sqlx_macros::FromRow;

use super::find_house;
use crate::base::error::{Code, Result};
use crate::base::names::searchable;
use crate::db::{Db, Window, parse};
use crate::features::players::player_json;

#[derive(Clone, Debug, Default)]
pub struct HouseFilter {
    /// Only the built-in houses, or none of them.
    pub builtin: Option<bool>,
    pub author: Option<PlayerId>,
    /// Part of the name.
    pub search: Option<String>,
    /// The player whose unlisted houses are found too.
    pub unlisted_of: Option<PlayerId>,
    /// Whether that player's houses that a moderator has hidden are found too.
    pub with_hidden: bool,
}

#[derive(FromRow)]
struct ListingRow {
    seq: i64,
    id: HouseId,
    builtin: bool,
    published: bool,
    hidden: bool,
    deleted: bool,
    /// A player, as JSON.
    author: Option<String>,
}

/// SQL for [`ListingRow`]s, up to its `WHERE`.
macro_rules! select_listings {
    () => {
        concat!(
            "SELECT seq, id, builtin, published, hidden, deleted, ",
            player_json!("iif(deleted, NULL, author_id)"),
            " AS author FROM houses "
        )
    };
}

pub async fn describe_house(db: &Db, id: &HouseId) -> Result<wire::House> {
    let query = sqlx::query_as(concat!(select_listings!(), "WHERE id = ?")).bind(id);
    let row = query.fetch_optional(&db.reader).await?.ok_or(Code::HouseNotFound)?;
    to_wire(db, row).await
}

/// A page of the houses that fit, the newest first.
pub async fn list_houses(
    db: &Db,
    filter: &HouseFilter,
    window: Window,
) -> Result<Page<wire::House>> {
    // Published houses and a player's own have different indexes, so each kind is scanned apart.
    let mut query = QueryBuilder::new(concat!(select_listings!(), "WHERE seq IN ("));
    filter.push_scan(&mut query, None, window);
    if let Some(owner) = &filter.unlisted_of {
        query.push(" UNION ");
        filter.push_scan(&mut query, Some(owner), window);
    }
    query.push(" ORDER BY seq DESC LIMIT ").push_bind(window.fetch()).push(") ORDER BY seq DESC");
    let rows = query.build_query_as::<ListingRow>().fetch_all(&db.reader).await?;
    let page = window.page(rows, |row| row.seq);
    let mut items = Vec::new();
    for row in page.items {
        items.push(to_wire(db, row).await?);
    }
    Ok(Page { items, next: page.next })
}

async fn to_wire(db: &Db, row: ListingRow) -> Result<wire::House> {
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

impl HouseFilter {
    /// Adds a query for the `seq` of each house that fits. It looks among the `owner`'s houses, or
    /// without an owner, among the published ones.
    fn push_scan(
        &self,
        query: &mut QueryBuilder<Sqlite>,
        owner: Option<&PlayerId>,
        window: Window,
    ) {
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
        if let Some(author) = &self.author {
            query.push(" AND author_id = ").push_bind(author);
        }
        if let Some(owner) = owner {
            query.push(" AND author_id = ").push_bind(owner);
        }
        if let Some(search) = &self.search {
            query.push(" AND instr(search_name, ").push_bind(searchable(search)).push(")");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_search_among_published_houses_reads_only_their_index() {
        let (db, _folder) = Db::temporary().await;
        for builtin in [None, Some(false)] {
            let filter = HouseFilter { builtin, search: Some("hall".into()), ..Default::default() };
            let mut query = QueryBuilder::new("");
            filter.push_scan(&mut query, None, Window::first(30));
            let plan = db.plan(query.sql().as_str()).await;
            assert!(plan.contains("USING COVERING INDEX houses_listed"), "{plan}");
        }
    }
}
