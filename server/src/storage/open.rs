//! Opening, migrating and backing up the database.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64};
use std::time::Duration;

use futures_util::TryFutureExt;
use sqlx::migrate::MigrateError;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection, Executor, SqliteConnection};
use tokio::time::Instant;

use super::{Store, Writer, flood, writer};

/// How long a write waits for somebody else's lock before it is refused.
const LOCK_WAIT: Duration = Duration::from_secs(1);
const CACHED_HOUSES: usize = 1024;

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
        let writing = options
            .clone()
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .pragma("wal_autocheckpoint", writer::CHECKPOINT_PAGES.to_string())
            .pragma("temp_store", "MEMORY")
            .pragma("cache_size", "-8192");
        let pool = |size| {
            SqlitePoolOptions::new()
                .max_connections(size)
                .test_before_acquire(false)
                // Everybody reconnecting at once is no reason for a warning each.
                .acquire_slow_threshold(Duration::from_secs(20))
                .idle_timeout(None)
                .max_lifetime(None)
        };
        // Migrations get a connection without the writer's trigger, which needs the latest tables.
        let mut migrating = writing.connect().await.map_err(|error| unusable(plain(&error)))?;
        prepare(&mut migrating, path, access).await?;
        let writer = pool(1).acquire_timeout(LOCK_WAIT * 5).after_connect(|connection, _| {
            Box::pin(connection.execute(include_str!("batch.sql")).map_ok(drop))
        });
        let writer = writer.connect_with(writing).await.map_err(|error| unusable(plain(&error)))?;
        let _ = migrating.close().await;

        let last_seq =
            sqlx::query_scalar("SELECT coalesce(max(seq), 0) FROM games").fetch_one(&writer).await;
        let writer = Arc::new(Writer {
            pool: writer,
            failing: AtomicBool::new(false),
            flood: flood::Gauge::new(Instant::now()),
            checkpoint_pages: writer::CHECKPOINT_PAGES.into(),
        });
        let store = Store {
            reader: pool(4).connect_lazy_with(options.read_only(true)),
            changes: writer::spawn(writer.clone()),
            writer,
            last_game_seq: AtomicI64::new(last_seq.map_err(|error| unusable(plain(&error)))?),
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
            private_file().open(&partial)?.sync_all().and_then(|()| fs::rename(&partial, target))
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
