//! How full the database and its disk are, and when it was last backed up.

use std::path::Path;

use jiff::Timestamp;
use serde::Serialize;
use sqlx_macros::FromRow;
use utoipa::ToSchema;

use crate::base::error::{Error, Result};
use crate::base::time::timestamp;
use crate::db::Db;

/// What the database holds, and how safe it is.
#[derive(Serialize, ToSchema)]
pub struct StorageStatus {
    /// The games that are not over, including slow ones.
    pub live_games: i64,
    pub games: i64,
    /// Guests, accounts and bots.
    pub players: i64,
    pub open_reports: i64,
    /// The size of the database's file and its write-ahead log.
    pub database_bytes: u64,
    /// Null if the system does not say.
    #[schema(required)]
    pub disk_free_bytes: Option<u64>,
    #[schema(required)]
    pub disk_bytes: Option<u64>,
    /// When a checked backup was last written.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    pub backed_up_at: Option<Timestamp>,
    /// Whether moves are being refused, as on a full disk.
    pub storage_failing: bool,
}

#[derive(FromRow)]
struct StatusRow {
    live_games: i64,
    games: i64,
    players: i64,
    open_reports: i64,
    backed_up_at: Option<i64>,
    /// The path of the database's file.
    path: String,
}

pub async fn read_status(db: &Db) -> Result<StorageStatus> {
    // Only an unfinished game has a `wake_at`. Games are numbered as they start and are never deleted, so the
    // highest number stands in for a slow count.
    let sql = "SELECT (SELECT count(*) FROM games WHERE wake_at IS NOT NULL) AS live_games,
            (SELECT coalesce(max(seq), 0) FROM games) AS games,
            (SELECT count(*) FROM players WHERE kind IN ('account', 'bot', 'guest')) AS players,
            (SELECT count(*) FROM complaints WHERE closed_at IS NULL) AS open_reports,
            backed_up_at,
            (SELECT file FROM pragma_database_list WHERE name = 'main') AS path
        FROM server";
    let row: StatusRow = sqlx::query_as(sql).fetch_one(&db.reader).await?;
    let measuring = tokio::task::spawn_blocking(move || {
        let bytes = file_bytes(&row.path) + file_bytes(&format!("{}-wal", row.path));
        let disk = Path::new(&row.path).parent().and_then(|folder| fs4::statvfs(folder).ok());
        (bytes, disk)
    });
    let (database_bytes, disk) = measuring.await.map_err(Error::internal)?;
    Ok(StorageStatus {
        live_games: row.live_games,
        games: row.games,
        players: row.players,
        open_reports: row.open_reports,
        database_bytes,
        disk_free_bytes: disk.as_ref().map(|disk| disk.available_space()),
        disk_bytes: disk.as_ref().map(|disk| disk.total_space()),
        backed_up_at: row.backed_up_at.map(timestamp),
        storage_failing: db.is_failing(),
    })
}

/// A file that does not exist counts as empty.
fn file_bytes(path: &str) -> u64 {
    Path::new(path).metadata().map_or(0, |metadata| metadata.len())
}
