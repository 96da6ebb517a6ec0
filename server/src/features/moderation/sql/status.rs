//! How full the database and its disk are, and when it was last backed up.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use crate::base::error::{Error, Result};
use crate::base::time::timestamp;
use crate::db::Db;

/// What the database holds, and how safe it is.
#[derive(Serialize, ToSchema)]
pub struct StorageStatus {
    /// Those that are not over, slow ones too.
    pub live_games: i64,
    pub games: i64,
    /// Guests, accounts and bots.
    pub players: i64,
    pub open_reports: i64,
    /// With its write-ahead log.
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

pub async fn status(db: &Db) -> Result<StorageStatus> {
    let sql = "SELECT (SELECT count(*) FROM games WHERE wake_at IS NOT NULL),
            (SELECT coalesce(max(seq), 0) FROM games),
            (SELECT count(*) FROM players WHERE kind IN ('account', 'bot', 'guest')),
            (SELECT count(*) FROM complaints WHERE closed_at IS NULL),
            backed_up_at, (SELECT file FROM pragma_database_list WHERE name = 'main') FROM server";
    let row: (_, _, _, _, Option<i64>, String) = sqlx::query_as(sql).fetch_one(&db.reader).await?;
    let (live_games, games, players, open_reports, backed_up_at, file) = row;
    let measuring = tokio::task::spawn_blocking(move || {
        let size = |path: &Path| path.metadata().map_or(0, |it| it.len());
        let (log, file) = (PathBuf::from(format!("{file}-wal")), PathBuf::from(file));
        (size(&file) + size(&log), file.parent().and_then(|folder| fs4::statvfs(folder).ok()))
    });
    let (database_bytes, disk) = measuring.await.map_err(Error::internal)?;
    Ok(StorageStatus {
        live_games,
        games,
        players,
        open_reports,
        database_bytes,
        disk_free_bytes: disk.as_ref().map(|disk| disk.available_space()),
        disk_bytes: disk.as_ref().map(|disk| disk.total_space()),
        backed_up_at: backed_up_at.map(timestamp),
        storage_failing: db.is_failing(),
    })
}
