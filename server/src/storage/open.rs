//! Opening, migrating and backing up the database.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64};
use std::time::Duration;

use rusqlite::OpenFlags;
use sqlx::migrate::MigrateError;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions};
use sqlx::{ConnectOptions, Connection, SqliteConnection};

use super::Store;
use super::commit::{self, LOCK_WAIT};

const READERS: u32 = 4;
const CACHED_HOUSES: usize = 1024;
const CACHED_STATEMENTS: usize = 64;

/// - `fullfsync`: on macOS, a plain sync leaves the data in the drive's cache.
/// - `secure_delete`: what is deleted is overwritten, so that it cannot be read out of the file.
/// - `wal_autocheckpoint`: the group commit runs its own checkpoints.
/// - `cache_size`: in pages. Many commits end with a look at each page in the cache.
const WRITER_SETTINGS: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON;
    PRAGMA wal_autocheckpoint = 0; PRAGMA cache_size = 2000; PRAGMA temp_store = MEMORY;";

/// Why the database cannot be used. Each reads as one plain sentence.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// Only one server may run on a database.
    #[error("Another catchme-server is already running on {0}.")]
    InUse(PathBuf),
    /// A later version has migrated it.
    #[error("{0} was written by a newer version of catchme-server: upgrade, or restore a backup.")]
    Newer(PathBuf),
    /// An operator's command needs a database that a server has set up.
    #[error("There is no up-to-date database at {0}: check --db, or start this server on it once.")]
    NotReady(PathBuf),
    /// It is missing, unwritable, or no database of ours.
    #[error("Cannot use {0} as the database: {1}.")]
    Unusable(PathBuf, String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Creates and migrates the database, and keeps other servers off it.
    Server,
    /// Works beside a running server.
    Operator,
}

impl Store {
    /// The second value is the server's lock, which lasts until it is dropped.
    pub async fn open(path: &Path, access: Access) -> Result<(Store, Option<File>), OpenError> {
        let unusable = |cause: String| OpenError::Unusable(path.to_owned(), cause);
        let lock = match access {
            Access::Server => Some(lock(path)?),
            Access::Operator if path.is_file() => None,
            Access::Operator => return Err(OpenError::NotReady(path.to_owned())),
        };
        let options = SqliteConnectOptions::new()
            .filename(path)
            .busy_timeout(LOCK_WAIT)
            .disable_statement_logging();
        let migrating =
            options.clone().journal_mode(SqliteJournalMode::Wal).pragma("fullfsync", "ON");
        let mut migrating = migrating.connect().await.map_err(|error| unusable(plain(&error)))?;
        let prepared = prepare(&mut migrating, path, access).await;
        let _ = migrating.close().await;
        prepared?;

        let file = path.to_owned();
        let opening = tokio::task::spawn_blocking(move || open_writer(&file, access));
        let opened = opening.await.map_err(|error| unusable(error.to_string()))?;
        let (writer, last_seq) = opened.map_err(|error| unusable(error.to_string()))?;
        let failing = Arc::new(AtomicBool::new(false));
        let readers = SqlitePoolOptions::new()
            .max_connections(READERS)
            .test_before_acquire(false)
            // When everybody reconnects at once, waits are long and no cause for a warning.
            .acquire_slow_threshold(Duration::from_secs(20))
            .idle_timeout(None)
            .max_lifetime(None);
        let store = Store {
            reader: readers.connect_lazy_with(options.read_only(true)),
            tasks: commit::spawn(writer, path, failing.clone())
                .map_err(|it| unusable(it.to_string()))?,
            failing,
            last_game_seq: AtomicI64::new(last_seq),
            houses: quick_cache::sync::Cache::new(CACHED_HOUSES),
        };
        Ok((store, lock))
    }

    /// Writes a consistent copy to `target`, which must not exist, without stopping any game.
    pub async fn back_up(&self, target: &Path) -> Result<(), String> {
        if target.exists() {
            return Err("the file exists".to_owned());
        }
        // A copy that is cut short must never be taken for a backup.
        let partial = target.with_added_extension("partial");
        private_file().truncate(true).open(&partial).map_err(|error| error.kind().to_string())?;
        let copy = sqlx::query("VACUUM INTO ?")
            .bind(partial.to_string_lossy())
            .execute(&self.reader)
            .await;
        let finish = || {
            private_file().open(&partial)?.sync_all()?;
            fs::rename(&partial, target)?;
            sync_folder_of(target)
        };
        let done = copy
            .map_err(|error| plain(&error))
            .and_then(|_| finish().map_err(|error| error.to_string()));
        if done.is_err() {
            let _ = fs::remove_file(&partial);
        }
        done
    }
}

/// The connection that writes, and the `seq` of the last game.
fn open_writer(path: &Path, access: Access) -> rusqlite::Result<(rusqlite::Connection, i64)> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = rusqlite::Connection::open_with_flags(path, flags)?;
    db.busy_timeout(LOCK_WAIT)?;
    db.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    if access == Access::Server
        && let Err(error) = rebuild_once(&db)
    {
        tracing::warn!(%error, "could not rebuild the database; the next start will try again");
    }
    db.execute_batch(WRITER_SETTINGS)?;
    let last_seq = db.query_row("SELECT coalesce(max(seq), 0) FROM games", (), |row| row.get(0))?;
    Ok((db, last_seq))
}

/// Rewrites the whole file, unless `user_version` says that this has been done.
///
/// - A move changes a few dozen bytes, but whole pages are written. So pages are made small.
/// - A file from before `secure_delete` has old copies of rows in its free space, where no deletion
///   reaches them.
fn rebuild_once(db: &rusqlite::Connection) -> rusqlite::Result<()> {
    if db.pragma_query_value(None, "user_version", |row| row.get(0))? {
        return Ok(());
    }
    db.execute_batch(
        "PRAGMA fullfsync = ON; PRAGMA secure_delete = ON; PRAGMA journal_mode = DELETE;
        PRAGMA page_size = 1024; VACUUM; PRAGMA user_version = 1;",
    )
}

/// A file's new name is on disk only once its folder has been synced.
fn sync_folder_of(file: &Path) -> std::io::Result<()> {
    match std::path::absolute(file)?.parent() {
        // Windows cannot open a folder as a file.
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}

/// Password hashes and private games are for the server's own user alone.
fn private_file() -> fs::OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).write(true).truncate(false);
    options
}

fn lock(path: &Path) -> Result<File, OpenError> {
    let unusable = |error: std::io::Error| {
        let cause = match error.kind() {
            std::io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
            kind => kind.to_string(),
        };
        OpenError::Unusable(path.to_owned(), cause)
    };
    // Closing any handle on an open database drops SQLite's own locks, so leave one that exists.
    if !path.is_file() {
        private_file().open(path).map_err(unusable)?;
    }
    let lock_path = path.canonicalize().map_err(unusable)?.with_added_extension("lock");
    let file = private_file().open(lock_path).map_err(unusable)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(OpenError::InUse(path.to_owned())),
        Err(TryLockError::Error(error)) => Err(unusable(error)),
    }
}

async fn prepare(db: &mut SqliteConnection, path: &Path, access: Access) -> Result<(), OpenError> {
    let latest = catchme_migrations::SQLITE.iter().map(|migration| migration.version).max();
    // A new database has no such table yet.
    let applied =
        sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations").fetch_one(&mut *db).await;
    let applied: Option<i64> = applied.unwrap_or(None);
    if applied > latest {
        return Err(OpenError::Newer(path.to_owned()));
    }
    if access == Access::Operator {
        return if applied == latest { Ok(()) } else { Err(OpenError::NotReady(path.to_owned())) };
    }
    catchme_migrations::SQLITE.run(db).await.map_err(|error| match error {
        MigrateError::VersionMissing(_) => OpenError::Newer(path.to_owned()),
        MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => {
            OpenError::Unusable(path.to_owned(), plain(&error))
        }
        other => OpenError::Unusable(path.to_owned(), other.to_string()),
    })
}

fn plain(error: &sqlx::Error) -> String {
    error.as_database_error().map_or_else(|| error.to_string(), |error| error.message().to_owned())
}
