//! Running the queries that other features give for their parts of a download.

use catchme_protocol::PlayerId;
use serde_json::{Map, Value};

use crate::base::error::Result;
use crate::db::{Db, parse};

/// How many rows of a long list are read at a time.
const ROWS_AT_ONCE: i64 = 500;

/// Runs the query of an `InDownload::AccountFields`.
pub async fn read_fields(
    db: &Db,
    query: &'static str,
    player: &PlayerId,
) -> Result<Map<String, Value>> {
    let json: String = sqlx::query_scalar(query).bind(player).fetch_one(&db.reader).await?;
    parse(&json)
}

/// Some rows of a long list.
pub struct ListPage {
    /// Each row's JSON.
    pub rows: Vec<String>,
    /// The number of the last row, after which the next page begins.
    pub last_number: i64,
}

/// Runs the query of an `InDownload::LongList`, for the rows `after` that number or else from the start.
/// Returns `None` if there are no more.
pub async fn read_page(
    db: &Db,
    query: &'static str,
    player: &PlayerId,
    after: Option<i64>,
) -> Result<Option<ListPage>> {
    let query = sqlx::query_as(query).bind(player).bind(after.unwrap_or(0)).bind(ROWS_AT_ONCE);
    let numbered_rows: Vec<(i64, String)> = query.fetch_all(&db.reader).await?;
    let Some(&(last_number, _)) = numbered_rows.last() else {
        return Ok(None);
    };
    let rows = numbered_rows.into_iter().map(|(_, json)| json).collect();
    Ok(Some(ListPage { rows, last_number }))
}
