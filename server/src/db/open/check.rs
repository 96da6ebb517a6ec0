//! Whether a file is a sound database of ours.

use std::path::Path;

use rusqlite::{Connection, ErrorCode, OpenFlags};

/// What can be wrong with a file. Each message ends a sentence about that file.
#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    #[error("is not a database of catchme-server")]
    Foreign,
    #[error("was written by a newer version of catchme-server")]
    Newer,
    #[error("is damaged ({0})")]
    Damaged(String),
    #[error("cannot be read ({0})")]
    Unreadable(rusqlite::Error),
}

impl From<rusqlite::Error> for Flaw {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Flaw::Foreign,
            Some(ErrorCode::DatabaseCorrupt) => Flaw::Damaged(error.to_string()),
            _ => Flaw::Unreadable(error),
        }
    }
}

/// The number of the last migration.
pub fn latest_schema() -> i64 {
    catchme_migrations::SQLITE.iter().map(|migration| migration.version).max().unwrap_or(0)
}

/// Reads the whole of a copy that nobody else has open, and returns the number of its schema.
/// A log beside it is folded in first, so that what passes is one file.
pub fn check(copy: &Path) -> Result<i64, Flaw> {
    let db = Connection::open_with_flags(copy, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    db.execute_batch("PRAGMA trusted_schema = OFF; PRAGMA journal_mode = DELETE")?;
    let schema = schema(&db)?;
    let verdict: String = db.query_row("PRAGMA integrity_check(1)", (), |row| row.get(0))?;
    match verdict.lines().last() {
        Some("ok") => Ok(schema),
        fault => Err(Flaw::Damaged(fault.unwrap_or_default().to_owned())),
    }
}

/// The number of the database's last migration. A database counts as ours only if its migrations
/// are ours, in order and with the same checksums.
fn schema(db: &Connection) -> Result<i64, Flaw> {
    let tables = "SELECT count(*) FROM sqlite_schema WHERE name IN ('_sqlx_migrations', 'players', 'games', 'moves')";
    if db.query_row(tables, (), |row| row.get::<_, i64>(0))? < 4 {
        return Err(Flaw::Foreign);
    }
    let applied: Vec<(i64, Vec<u8>)> = db
        .prepare("SELECT version, checksum FROM _sqlx_migrations ORDER BY version")?
        .query_map((), |row| row.try_into())?
        .collect::<Result<_, _>>()?;
    let mut pairs = applied.iter().zip(catchme_migrations::SQLITE.iter());
    let are_ours =
        pairs.all(|((version, sum), own)| *version == own.version && **sum == *own.checksum);
    match applied.last() {
        Some(&(last, _)) if are_ours && last > latest_schema() => Err(Flaw::Newer),
        Some(&(last, _)) if are_ours => Ok(last),
        _ => Err(Flaw::Foreign),
    }
}
