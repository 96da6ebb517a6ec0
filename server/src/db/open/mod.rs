//! Opening and migrating the database. The files beside this one back it up and restore it.

mod backup_folder;
mod backups;
mod check;
mod copy;
mod files;
mod loss;
mod restore;
mod site;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use jiff::Timestamp;
use rusqlite::OpenFlags;
use sqlx::migrate::MigrateError;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions};
use sqlx::{ConnectOptions, Connection, SqliteConnection};

pub use self::backups::Backups;
use self::backups::NewBackup;
use self::loss::Found;
pub use self::restore::restore;
use super::commit::LOCK_WAIT;
use super::plans::{keep_plans, keep_readers_plans};
use super::{Db, commit};

const READERS: u32 = 4;
const CACHED_STATEMENTS: usize = 64;

/// - `fullfsync`: on macOS, a plain sync leaves the data in the drive's cache.
/// - `secure_delete`: what is deleted is overwritten, so that it cannot be read out of the file.
/// - `wal_autocheckpoint`: the group commit runs its own checkpoints.
/// - `cache_size`: in pages. Many commits end with a look at each page in the cache.
const WRITER_SETTINGS: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON;
    PRAGMA wal_autocheckpoint = 0; PRAGMA cache_size = 2000; PRAGMA temp_store = MEMORY;";

/// Why a server cannot start, or its database cannot be used. Each reads as plain sentences.
#[derive(Debug, thiserror::Error)]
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
    /// It is damaged, or it is missing or empty where a site has been.
    #[error(
        "The database {db} {state}, and has been left as it is. {backup}. To bring the site back, run \
        the command `restore FILE`. To begin an empty site here instead, run the command `new-site`."
    )]
    Lost {
        /// The database's file.
        db: PathBuf,
        /// What is there, such as "is empty".
        state: String,
        /// A sentence that names the newest backup, or says that there is none.
        backup: String,
    },
    /// The broker is unfit or has refused the server, or the site has another core there.
    #[error("{0}")]
    Broker(String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    /// Creates the database, or backs it up and migrates it, and keeps other servers off it.
    Server,
    /// Like `Server`, for a place where a database has been lost. What is left of that is set
    /// aside, and a new one is made.
    NewSite,
    /// Works beside a running server.
    Operator,
}

impl Db {
    /// Opens the database at `path`. Unless `access` is an operator's, this also returns the lock
    /// that keeps other servers off the file until it is dropped.
    pub async fn open(
        path: &Path,
        access: Access,
        backups: &Backups,
    ) -> Result<(Db, Option<File>), OpenError> {
        let unusable = |cause: String| OpenError::Unusable(path.to_owned(), cause);
        let lock = if access == Access::Operator {
            check_ready(path, backups)?;
            None
        } else {
            Some(claim(path, access, backups)?)
        };
        let options = SqliteConnectOptions::new()
            .filename(path)
            .busy_timeout(LOCK_WAIT)
            .disable_statement_logging();
        let migrating =
            options.clone().journal_mode(SqliteJournalMode::Wal).pragma("fullfsync", "ON");
        let mut migrating = migrating.connect().await.map_err(|error| unusable(plain(&error)))?;
        let prepared = prepare(&mut migrating, path, access, backups).await;
        let _ = migrating.close().await;
        let backup = prepared?;

        let file = path.to_owned();
        let is_server = lock.is_some();
        let opening = tokio::task::spawn_blocking(move || open_writer(&file, is_server));
        let opened = opening.await.map_err(|error| unusable(error.to_string()))?;
        let writer = opened.map_err(|error| unusable(error.to_string()))?;
        let failing = Arc::new(AtomicBool::new(false));
        let readers = SqlitePoolOptions::new()
            .max_connections(READERS)
            .after_connect(|reader, _| Box::pin(keep_readers_plans(reader)))
            .test_before_acquire(false)
            // When everybody reconnects at once, waits are long and no cause for a warning.
            .acquire_slow_threshold(Duration::from_secs(20))
            .idle_timeout(None)
            .max_lifetime(None);
        let db = Db {
            reader: readers.connect_lazy_with(options.read_only(true)),
            tasks: commit::spawn(writer, path, failing.clone())
                .map_err(|error| unusable(error.to_string()))?,
            failing,
            stored_gaps: crate::base::gaps::so_far().outages.into(),
            caches: Default::default(),
        };
        if let Some(backup) = backup {
            backup.note(&db).await.log();
        }
        Ok((db, lock))
    }
}

/// Opens the one connection that writes.
fn open_writer(path: &Path, is_server: bool) -> rusqlite::Result<rusqlite::Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = rusqlite::Connection::open_with_flags(path, flags)?;
    db.busy_timeout(LOCK_WAIT)?;
    db.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    if is_server && let Err(error) = rebuild_once(&db) {
        tracing::warn!(%error, "could not rebuild the database; the next start will try again");
    }
    db.execute_batch(WRITER_SETTINGS)?;
    keep_plans(&db)?;
    Ok(db)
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
        PRAGMA page_size = 512; VACUUM; PRAGMA user_version = 1;",
    )
}

/// Takes the server's lock, finishes a restore that was cut short, and creates the file if the site
/// is new.
fn claim(path: &Path, access: Access, backups: &Backups) -> Result<File, OpenError> {
    let unusable = |error| OpenError::Unusable(path.to_owned(), files::cause(error));
    let db = files::resolve(path);
    if db.is_dir() {
        return Err(unusable(std::io::ErrorKind::IsADirectory.into()));
    }
    let owner = if access == Access::NewSite { files::owner_of(&db) } else { db.clone() };
    let lock = files::open_lock(&files::beside(&db, files::SERVER_LOCK), &owner);
    let lock = lock.and_then(files::try_lock).map_err(unusable)?;
    let lock = lock.ok_or_else(|| OpenError::InUse(path.to_owned()))?;
    restore::discard_unchecked(&db);
    if let Some(kept) = restore::finish(&db).map_err(unusable)? {
        tracing::warn!(replaced = %kept.display(), "finished a restore that was cut short");
    }
    let found = loss::look_at(&db);
    if access == Access::Server {
        loss::check_not_lost(&db, &found, backups)?;
    } else if found == Found::Site {
        let cause =
            "it holds a site. To begin an empty one, move it away first, with any -wal beside it";
        return Err(OpenError::Unusable(path.to_owned(), cause.to_owned()));
    } else {
        restore::set_aside(&db, Timestamp::now()).map_err(unusable)?;
    }
    // A file that exists is not opened here, because closing any handle on it would drop SQLite's
    // locks.
    if !db.exists() {
        files::create_private(&db).map_err(unusable)?;
        // If root has run `new-site`, the file must still be the server's user's.
        let _ = files::give_to_owner_of(&db, &files::beside(&db, files::SERVER_LOCK));
    }
    Ok(lock)
}

/// Refuses an operator's command where there is no site to work on.
fn check_ready(path: &Path, backups: &Backups) -> Result<(), OpenError> {
    let db = files::resolve(path);
    if !db.is_dir() && !restore::is_unfinished(&db) {
        let found = loss::look_at(&db);
        loss::check_not_lost(&db, &found, backups)?;
        if found == Found::Site {
            return Ok(());
        }
    }
    Err(OpenError::NotReady(path.to_owned()))
}

/// The number of the last migration that was applied, if any, and whether the file was rebuilt.
async fn progress(db: &mut SqliteConnection) -> sqlx::Result<(Option<i64>, bool)> {
    let table = "SELECT 1 FROM sqlite_schema WHERE name = '_sqlx_migrations'";
    if sqlx::query(table).fetch_optional(&mut *db).await?.is_none() {
        return Ok((None, false));
    }
    let sql = "SELECT max(version), (SELECT * FROM pragma_user_version) FROM _sqlx_migrations";
    sqlx::query_as(sql).fetch_one(db).await
}

/// Brings the schema up to date. Returns the backup that was made first, if one was needed.
async fn prepare(
    db: &mut SqliteConnection,
    path: &Path,
    access: Access,
    backups: &Backups,
) -> Result<Option<NewBackup>, OpenError> {
    let unusable = |cause| OpenError::Unusable(path.to_owned(), cause);
    let (applied, is_rebuilt) = progress(db).await.map_err(|error| unusable(plain(&error)))?;
    let latest = Some(check::latest_schema());
    if applied > latest {
        return Err(OpenError::Newer(path.to_owned()));
    }
    if access == Access::Operator {
        return if applied == latest {
            Ok(None)
        } else {
            Err(OpenError::NotReady(path.to_owned()))
        };
    }
    let backup = match applied.filter(|_| applied < latest || !is_rebuilt) {
        Some(schema) => Some(backups.add_before_upgrade(schema).await.map_err(unusable)?),
        None => None,
    };
    catchme_migrations::SQLITE.run(db).await.map_err(|error| match error {
        MigrateError::VersionMissing(_) => OpenError::Newer(path.to_owned()),
        MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => {
            OpenError::Unusable(path.to_owned(), plain(&error))
        }
        other => OpenError::Unusable(path.to_owned(), other.to_string()),
    })?;
    Ok(backup)
}

/// SQLite's own words for an error, without sqlx's wrapping.
fn plain(error: &sqlx::Error) -> String {
    error.as_database_error().map_or_else(|| error.to_string(), |error| error.message().to_owned())
}
