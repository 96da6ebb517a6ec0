//! Writing one checked copy of a database that may be in use.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags};
use sha2::{Digest, Sha256};

use super::check::check;
use super::files;
use super::files::{BACKUP_LOCK, beside, cause, folder_of};
use crate::db::commit::LOCK_WAIT;

const MEGABYTE: u64 = 1_000_000;
/// What a backup must leave free on the database's disk, so that games can go on. The write-ahead
/// log alone grows to a sixth of this.
const ROOM_FOR_GAMES: u64 = 100 * MEGABYTE;
/// How often a copy in progress is flushed, and the room left is looked at.
const WATCH: Duration = Duration::from_millis(50);

/// The database that is to be copied. It has a read-only connection of its own, so no request waits
/// for the copy. Each error message is the end of a sentence.
pub struct Source {
    path: PathBuf,
    db: Connection,
}

impl Source {
    pub fn open(path: &Path) -> Result<Source, String> {
        let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY);
        let db = db.and_then(|db| db.busy_timeout(LOCK_WAIT).map(|()| db)).map_err(plain)?;
        Ok(Source { path: path.to_owned(), db })
    }

    /// Waits until no other backup of this database is being written, and keeps other backups
    /// waiting until the result is dropped.
    pub fn take_turn(&self) -> Result<File, String> {
        let path = beside(&self.path, BACKUP_LOCK);
        let turn = files::open_lock(&path, &self.path).and_then(|file| file.lock().map(|()| file));
        turn.map_err(|error| format!("{} cannot be locked ({})", path.display(), cause(error)))
    }

    /// Eight characters that tell this database from others, and that outlast migrations and
    /// restores. The first schema stores no id, so they are a hash of when the first migration ran
    /// and how many nanoseconds it took.
    pub fn mark(&self) -> Result<String, String> {
        let sql = "SELECT installed_on || execution_time FROM _sqlx_migrations ORDER BY version";
        let birth: String = self.db.query_row(sql, (), |row| row.get(0)).map_err(plain)?;
        Ok(format!("{:.8x}", Sha256::digest(birth)))
    }

    /// Writes the copy as `partial`, and names it `target` once it is checked and on disk. So a
    /// copy that is cut short is never taken for a backup. The caller has [its
    /// turn](Self::take_turn).
    pub fn copy(&self, partial: &Path, target: &Path) -> Result<(), String> {
        let check_name = || if files::is_taken(target) { Err("the file exists") } else { Ok(()) };
        check_name()?;
        files::remove_scratch(partial).map_err(cause)?;
        let file = files::create_private(partial).map_err(cause)?;
        let done = self.fill(&file, partial).and_then(|()| {
            check(partial).map_err(|flaw| format!("the copy {flaw}"))?;
            // This fails on a file system without owners, where the server's user can read the file
            // anyway.
            let _ = files::give_to_owner_of(partial, &self.path);
            file.sync_all().map_err(cause)?;
            check_name()?;
            fs::rename(partial, target).and_then(|()| files::sync_folder_of(target)).map_err(cause)
        });
        if done.is_err() {
            let _ = files::remove_scratch(partial);
        }
        done
    }

    fn fill(&self, file: &File, partial: &Path) -> Result<(), String> {
        let sql = "SELECT (page_count - freelist_count) * page_size
            FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        let size: i64 = self.db.query_row(sql, (), |row| row.get(0)).map_err(plain)?;
        let folder = folder_of(partial);
        let spare = if files::is_same_disk(folder, &self.path) { ROOM_FOR_GAMES } else { 0 };
        check_room(folder, size as u64, spare)?;

        let (copying, ended) = mpsc::channel::<()>();
        let stop = self.db.get_interrupt_handle();
        std::thread::scope(|threads| {
            // This thread flushes the copy as it grows, because one large flush at the end could
            // hold up a move's commit for seconds. It also stops the copy if something else fills
            // the disk meanwhile.
            let watch = threads.spawn(move || {
                while ended.recv_timeout(WATCH) == Err(RecvTimeoutError::Timeout) {
                    let room = file.sync_data().map_err(cause).and(check_room(folder, 0, spare));
                    room.inspect_err(|_| stop.interrupt())?;
                }
                Ok::<(), String>(())
            });
            let name = partial.as_os_str().as_encoded_bytes();
            let copied = self.db.execute("VACUUM INTO CAST(? AS TEXT)", [name]);
            drop(copying);
            watch.join().expect("the watch does not panic")?;
            copied.map(drop).map_err(plain)
        })
    }
}

/// Refuses to write `size` bytes if that would leave less than `spare`.
fn check_room(folder: &Path, size: u64, spare: u64) -> Result<(), String> {
    // Some network disks do not say how large they are.
    let Some(disk) = fs4::statvfs(folder).ok().filter(|disk| disk.total_space() > 0) else {
        return Ok(());
    };
    if disk.available_space() >= size + spare {
        return Ok(());
    }
    let free = disk.available_space() / MEGABYTE;
    let needed = (size + spare).div_ceil(MEGABYTE);
    let why = if spare > 0 { " to leave room for games" } else { "" };
    Err(format!("the disk has {free} MB free, and needs {needed} MB{why}"))
}

fn plain(error: rusqlite::Error) -> String {
    match error.sqlite_error_code() {
        Some(rusqlite::ErrorCode::DatabaseCorrupt) => "the database is damaged".to_owned(),
        _ => error.to_string(),
    }
}
