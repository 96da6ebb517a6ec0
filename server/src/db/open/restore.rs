//! Putting a backup in the database's place.
//!
//! The backup is copied beside the database and checked there. Renaming that copy to [`READY`] is
//! the point of no return. A crash before it has changed nothing. After a crash behind it, the next
//! server or restore finishes the job before it opens the database. So nobody sees a database
//! without its own log, or with another database's.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::check::{Flaw, check, latest_schema};
use super::files;
use super::files::{BACKUP_LOCK, SERVER_LOCK, STAMP, beside, cause};
use crate::db::commit::LOCK_WAIT;

const UNCHECKED: &str = ".restore-partial";
const READY: &str = ".restore-ready";
/// The endings of the files that hold a database's data. Its `-shm` holds none.
const PARTS: [&str; 3] = ["", "-wal", "-journal"];
const HEADER: &[u8; 16] = b"SQLite format 3\0";

pub struct Restored {
    /// Where the database that was replaced is now. Its log, if it had one, is beside it.
    pub kept: Option<PathBuf>,
    /// Whether the backup is from an older version, so that the next start will migrate it.
    pub is_older: bool,
}

/// Replaces the database at `db`, which may be missing or damaged. The error is a sentence.
pub fn restore(db: &Path, backup: &Path) -> Result<Restored, String> {
    let db = files::resolve(db);
    let refusal = |why| format!("Cannot restore {}: {why}.", backup.display());
    let backup = files::resolve(backup);
    check_choice(&db, &backup).map_err(refusal)?;
    let unwritable =
        |error| refusal(format!("{} cannot be replaced: {}", db.display(), cause(error)));

    let owner = &files::owner_of(&db);
    let lock = |ending, busy: &str| {
        let lock = files::open_lock(&beside(&db, ending), owner).and_then(files::try_lock);
        lock.map_err(unwritable)?.ok_or_else(|| refusal(busy.to_owned()))
    };
    let running = format!("a server is running on {}. Stop it first", db.display());
    let _server = lock(SERVER_LOCK, &running)?;
    let _backup = lock(BACKUP_LOCK, "a backup is being written. Try again when it is done")?;

    let copy = beside(&db, UNCHECKED);
    let decide = || {
        copy_parts(&backup, &copy).map_err(unwritable)?;
        let schema = check(&copy).map_err(|flaw| refusal(format!("it {flaw}")))?;
        files::give_to_owner_of(&copy, owner).map_err(unwritable)?;
        File::options()
            .write(true)
            .open(&copy)
            .and_then(|file| file.sync_all())
            .map_err(unwritable)?;
        let kept_before = finish(&db).map_err(unwritable)?;
        if is_open_elsewhere(&db) {
            return Err(refusal(format!(
                "another program has {} open. Close it first",
                db.display()
            )));
        }
        fs::rename(&copy, beside(&db, READY)).map_err(unwritable)?;
        Ok((schema, kept_before))
    };
    let (schema, kept_before) = decide().inspect_err(|_| drop(files::remove_scratch(&copy)))?;
    let kept = finish(&db).map_err(|error| {
        let left = "Mend that and start the server, which will finish it";
        format!("The restore is only half done: {}. {left}.", cause(error))
    })?;
    // After a restore that was cut short, the database worth finding is the one that it replaced.
    Ok(Restored { kept: kept_before.or(kept), is_older: schema < latest_schema() })
}

/// Whether a restore was cut short, so that the files at `db` must not be opened.
pub fn is_unfinished(db: &Path) -> bool {
    beside(db, READY).exists()
}

/// Deletes the copy of a restore that was cut short before it was decided. It holds people's data,
/// and may be root's. The caller has the server's lock.
pub fn discard_unchecked(db: &Path) {
    if let Err(error) = files::remove_scratch(&beside(db, UNCHECKED)) {
        tracing::warn!(%error, "could not delete the copy left by a restore that was cut short");
    }
}

/// Does what is left of a restore, if anything, and says where the replaced database is. The
/// caller has the server's lock.
pub fn finish(db: &Path) -> io::Result<Option<PathBuf>> {
    if !is_unfinished(db) {
        return Ok(None);
    }
    let ready = beside(db, READY);
    files::sync_folder_of(db)?;
    // Every attempt must choose the same name, or a database would be parted from its log.
    let decided = Timestamp::try_from(ready.metadata()?.modified()?).map_err(io::Error::other)?;
    let kept = set_aside(db, decided)?;
    fs::rename(&ready, db)?;
    files::sync_folder_of(db)?;
    Ok(kept)
}

/// Renames the database and its log after the moment `at`, and says where they are if there were any.
/// The caller has the server's lock.
pub fn set_aside(db: &Path, at: Timestamp) -> io::Result<Option<PathBuf>> {
    let mut kept = beside(db, &format!(".replaced-{}", at.strftime(STAMP)));
    let has = |path: &Path, part: &str| files::is_taken(&beside(path, part));
    while PARTS.iter().any(|part| has(db, part) && has(&kept, part)) {
        kept = beside(&kept, "-again");
    }
    for part in PARTS.iter().filter(|part| has(db, part)) {
        fs::rename(beside(db, part), beside(&kept, part))?;
    }
    files::remove_if_there(&beside(db, "-shm"))?;
    files::sync_folder_of(db)?;
    Ok(PARTS.iter().map(|part| beside(&kept, part)).find(|part| part.exists()))
}

/// Refuses the mistakes that show without copying anything. The error ends a sentence.
fn check_choice(db: &Path, backup: &Path) -> Result<(), String> {
    let unreadable = |error: io::Error| match error.kind() {
        ErrorKind::NotFound => "there is no such file".to_owned(),
        ErrorKind::UnexpectedEof => format!("it {}", Flaw::Foreign),
        _ => cause(error),
    };
    if db.is_dir() {
        return Err(format!("--db names the folder {}, and must name a file", db.display()));
    }
    if !backup.metadata().map_err(unreadable)?.is_file() {
        return Err("it is not a file. Name one backup".to_owned());
    }
    if files::is_same_file(db, backup) {
        return Err("it is the database itself. Name a backup of it".to_owned());
    }
    if backup.extension().is_some_and(|ending| ending == "partial" || ending == &UNCHECKED[1..]) {
        return Err("it is a copy that was never finished".to_owned());
    }
    let lock = File::open(beside(backup, SERVER_LOCK)).and_then(files::try_lock);
    if matches!(lock, Ok(None)) {
        return Err("another server is running on it. Name a backup of it".to_owned());
    }
    let mut header = [0; HEADER.len()];
    File::open(backup).and_then(|mut file| file.read_exact(&mut header)).map_err(unreadable)?;
    if header == *HEADER { Ok(()) } else { Err(format!("it {}", Flaw::Foreign)) }
}

/// Copies a database with its log. One that was replaced, or copied by hand, may have its last
/// moves only in the log.
fn copy_parts(from: &Path, to: &Path) -> io::Result<()> {
    files::remove_scratch(to)?;
    for part in PARTS.iter().filter(|part| beside(from, part).is_file()) {
        let mut copy = files::create_private(&beside(to, part))?;
        io::copy(&mut File::open(beside(from, part))?, &mut copy)?;
    }
    Ok(())
}

/// Whether an operator's command or an SQLite shell is using the database. No data is changed.
fn is_open_elsewhere(path: &Path) -> bool {
    let claim = || {
        let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        db.busy_timeout(LOCK_WAIT)?;
        db.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    };
    // An empty file is not opened, because SQLite would delete the log beside it.
    if !path.metadata().is_ok_and(|file| file.len() > 0) {
        return false;
    }
    let log = beside(path, "-wal");
    let had_log = log.exists();
    let is_busy =
        claim().is_err_and(|error| error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy));
    if !is_busy && !had_log && log.metadata().is_ok_and(|file| file.len() == 0) {
        let _ = fs::remove_file(log);
    }
    is_busy
}
