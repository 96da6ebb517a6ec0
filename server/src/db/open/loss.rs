//! Telling a lost database from a new one, before anything writes to it.
//!
//! SQLite takes an empty or missing file for a new database, and deletes the log beside it. So a
//! server that just opened the file would destroy the last moves, and come up as an empty site.

use std::path::Path;

use rusqlite::{Connection, ErrorCode, OpenFlags};
use url::Url;

use super::files::{SITE_NOTE, beside};
use super::{Backups, OpenError};
use crate::db::commit::LOCK_WAIT;

/// No database is smaller than SQLite's smallest page.
const SMALLEST_BYTES: u64 = 512;

/// What is in the database's place. Each reads as the end of a sentence about it.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Found {
    /// A site, or a file that cannot be read at the moment. Opening that file will then give the
    /// cause.
    #[error("holds a site")]
    Site,
    #[error("is missing")]
    Nothing,
    #[error("is empty")]
    EmptyFile,
    /// A sound SQLite file, such as a first start leaves if it is cut short.
    #[error("holds no site")]
    NoSite,
    #[error("is damaged ({0})")]
    Damage(String),
}

/// Finds out what is at the absolute path `db`, without changing the file or its log.
pub fn look_at(db: &Path) -> Found {
    let size = match db.metadata() {
        Ok(file) => file.len(),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Found::Nothing,
        Err(_) => return Found::Site,
    };
    if size == 0 {
        return Found::EmptyFile;
    } else if size < SMALLEST_BYTES {
        return Found::Damage("it is too short, and so not a database".to_owned());
    }
    let mut found = look_without_log(db);
    // A crash can leave the file half written, and then its log or its journal has the rest. A running
    // server may also have been writing to it just then, and have emptied its log since.
    if found != Ok(Found::Site) {
        found = if has_log(db) { look_with_log(db) } else { look_without_log(db) };
    }
    found.unwrap_or_else(|error| match error.sqlite_error_code() {
        Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
            Found::Damage(error.to_string())
        }
        _ => Found::Site,
    })
}

/// Refuses what was `found` if it is damaged, or if the files round it show that a site has gone.
pub fn check_not_lost(db: &Path, found: &Found, backups: &Backups) -> Result<(), OpenError> {
    if *found == Found::Site {
        return Ok(());
    }
    let newest = backups.newest_of_any_mark();
    let has_note = beside(db, SITE_NOTE).exists();
    let has_moves = has_bytes(&beside(db, "-wal"));
    let is_lost = match found {
        Found::Damage(_) => true,
        Found::EmptyFile => has_moves || has_note,
        Found::NoSite => has_note,
        _ => has_moves,
    };
    if !is_lost && newest.is_none() {
        return Ok(());
    }
    let backup = match newest {
        Some(newest) => format!("The newest backup is {}", newest.display()),
        None => format!("There is no backup in {}", backups.folder().display()),
    };
    Err(OpenError::Lost { db: db.to_owned(), state: found.to_string(), backup })
}

/// Looks at the file alone. This reads only the schema, so it is quick. SQLite also notices if the
/// file has been cut short.
fn look_without_log(db: &Path) -> rusqlite::Result<Found> {
    let mut url = Url::from_file_path(db).map_err(|()| rusqlite::Error::InvalidPath(db.into()))?;
    url.set_query(Some("immutable=1"));
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    look_for_site(&Connection::open_with_flags(url.as_str(), flags)?)
}

/// Looks at the file together with its log. This reads the whole database, because a sound first
/// page in the log can hide that the file has lost other pages.
fn look_with_log(db: &Path) -> rusqlite::Result<Found> {
    let db = Connection::open_with_flags(db, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    db.busy_timeout(LOCK_WAIT)?;
    match db.query_row("PRAGMA quick_check(1)", (), |row| row.get::<_, String>(0))?.as_str() {
        "ok" => look_for_site(&db),
        _ => Ok(Found::Damage("some of its pages have gone".to_owned())),
    }
}

fn look_for_site(db: &Connection) -> rusqlite::Result<Found> {
    let sql =
        "SELECT count(*) = 2 FROM sqlite_schema WHERE name IN ('_sqlx_migrations', 'players')";
    Ok(if db.query_row(sql, (), |row| row.get(0))? { Found::Site } else { Found::NoSite })
}

fn has_log(db: &Path) -> bool {
    ["-wal", "-journal"].iter().any(|part| has_bytes(&beside(db, part)))
}

fn has_bytes(file: &Path) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.len() > 0)
}
