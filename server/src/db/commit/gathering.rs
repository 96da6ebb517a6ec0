//! Gathers a commit's writes to the log into a few system calls.
//!
//! SQLite makes two calls for each page, one for its header and one for its content. With pages as small
//! as ours, those calls cost more than the statements do. So for the length of one `COMMIT`, the log's
//! file gets other methods, which hold bytes back.
//!
//! Nothing is held back past the first sync or read. SQLite syncs the log before it shows a commit to
//! readers or reports it as done, so the file has the same bytes by then as it would have had anyway.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::{ptr, slice};

use rusqlite::Connection;
use rusqlite::ffi::{self, SQLITE_OK, sqlite3_file, sqlite3_io_methods};

/// A write ends where a page of the system's cache does. Longer writes would make Linux cache the log
/// in larger units, and each commit would then dirty more than it needs to.
const BLOCK: usize = 4096;

/// While this is in use, the file's pointer to its methods points here.
#[repr(C)]
struct Gatherer {
    /// This comes first, so that its address is the gatherer's.
    methods: sqlite3_io_methods,
    real_methods: *const sqlite3_io_methods,
    /// Where in the file `held` belongs.
    offset: i64,
    held: Vec<u8>,
}

/// Whether [`commit`] may be used. Any other journal is closed by a commit, and with fewer syncs the
/// last bytes would never be sent off.
fn is_fit(db: &Connection) -> rusqlite::Result<bool> {
    let sql = "SELECT journal_mode = 'wal' AND synchronous >= 2
        FROM pragma_journal_mode, pragma_synchronous";
    db.query_row(sql, (), |row| row.get(0))
}

/// Commits for one connection, whose journal mode and `synchronous` must stay as they are.
pub struct Committer {
    may_gather: bool,
}

impl Committer {
    pub fn new(db: &Connection) -> Committer {
        Committer { may_gather: is_fit(db).unwrap_or(false) }
    }

    /// Commits the open transaction.
    pub fn commit(&self, db: &Connection) -> rusqlite::Result<()> {
        if self.may_gather { commit(db) } else { db.execute_batch("COMMIT") }
    }
}

fn commit(db: &Connection) -> rusqlite::Result<()> {
    let mut statement = db.prepare_cached("COMMIT")?;
    let Some(file) = open_log(db) else { return statement.execute(()).map(drop) };
    // SAFETY: The log's file stays open as long as the connection does, and only this thread uses
    // either. The gatherer outlives the statement, after which the file no longer points to it.
    let committed = unsafe {
        let real_methods = (*file).pMethods;
        let methods = sqlite3_io_methods {
            xWrite: Some(write),
            xRead: Some(read),
            xSync: Some(sync),
            ..*real_methods
        };
        let held = Vec::with_capacity(BLOCK);
        let mut gatherer = Gatherer { methods, real_methods, offset: 0, held };
        (*file).pMethods = (&raw mut gatherer).cast();
        let committed = statement.raw_execute();
        (*file).pMethods = real_methods;
        // What a failed commit leaves is dropped: another process may be writing in its place by now.
        debug_assert!(committed.is_err() || gatherer.held.is_empty(), "a commit was not synced");
        committed
    };
    committed.map(drop)
}

fn open_log(db: &Connection) -> Option<*mut sqlite3_file> {
    let mut file: *mut sqlite3_file = ptr::null_mut();
    // SAFETY: This control stores one pointer, to a file of the connection's.
    unsafe {
        let control = ffi::SQLITE_FCNTL_JOURNAL_POINTER;
        ffi::sqlite3_file_control(db.handle(), ptr::null(), control, (&raw mut file).cast());
        (!file.as_ref()?.pMethods.is_null()).then_some(file)
    }
}

impl Gatherer {
    /// # Safety
    ///
    /// SQLite must be calling one of the gatherer's methods on `file`.
    unsafe fn of<'a>(file: *mut sqlite3_file) -> &'a mut Gatherer {
        unsafe { &mut *(*file).pMethods.cast::<Gatherer>().cast_mut() }
    }

    /// Writes what is held, and returns SQLite's code for the result.
    unsafe fn release(&mut self, file: *mut sqlite3_file) -> c_int {
        let length = self.held.len();
        if length == 0 {
            return SQLITE_OK;
        }
        let code = unsafe {
            let write = (*self.real_methods).xWrite.expect("a file can be written");
            write(file, self.held.as_ptr().cast(), length as c_int, self.offset)
        };
        self.offset += length as i64;
        self.held.clear();
        code
    }

    /// Writes what is held, gives the file its own methods back, and goes on with `next`.
    unsafe fn finish(
        file: *mut sqlite3_file,
        next: impl FnOnce(&sqlite3_io_methods) -> c_int,
    ) -> c_int {
        unsafe {
            let gatherer = Gatherer::of(file);
            (*file).pMethods = gatherer.real_methods;
            match gatherer.release(file) {
                SQLITE_OK => next(&*gatherer.real_methods),
                failure => failure,
            }
        }
    }
}

unsafe extern "C" fn write(
    file: *mut sqlite3_file,
    data: *const c_void,
    length: c_int,
    offset: i64,
) -> c_int {
    // SAFETY: SQLite calls this with the gatherer's file, and with `length` bytes at `data`.
    unsafe {
        let gatherer = Gatherer::of(file);
        let mut bytes = slice::from_raw_parts(data.cast::<u8>(), length as usize);
        let mut code = SQLITE_OK;
        if offset != gatherer.offset + gatherer.held.len() as i64 {
            code = gatherer.release(file);
            gatherer.offset = offset;
        }
        while code == SQLITE_OK && !bytes.is_empty() {
            let room = BLOCK - (gatherer.offset % BLOCK as i64) as usize - gatherer.held.len();
            let (part, rest) = bytes.split_at(room.min(bytes.len()));
            gatherer.held.extend_from_slice(part);
            if part.len() == room {
                code = gatherer.release(file);
            }
            bytes = rest;
        }
        code
    }
}

unsafe extern "C" fn read(
    file: *mut sqlite3_file,
    data: *mut c_void,
    length: c_int,
    offset: i64,
) -> c_int {
    // SAFETY: SQLite calls this with the gatherer's file, and the arguments are passed on as they are.
    unsafe {
        Gatherer::finish(file, |real| {
            real.xRead.expect("a file can be read")(file, data, length, offset)
        })
    }
}

unsafe extern "C" fn sync(file: *mut sqlite3_file, flags: c_int) -> c_int {
    // SAFETY: As for `read`.
    unsafe { Gatherer::finish(file, |real| real.xSync.expect("a file can be synced")(file, flags)) }
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    /// A small cache makes SQLite write pages before the commit, which must then rewrite and read them.
    #[test]
    fn the_log_alone_brings_back_every_commit_however_it_was_written() {
        let folder = TempDir::new().unwrap();
        let path = |name: &str| folder.path().join(name);
        let db = Connection::open(path("live")).unwrap();
        let settings =
            "PRAGMA page_size = 512; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
            PRAGMA wal_autocheckpoint = 0; PRAGMA cache_size = 20;
            CREATE TABLE notes (n INTEGER, text BLOB UNIQUE)";
        db.execute_batch(settings).unwrap();
        let committer = Committer::new(&db);
        assert!(committer.may_gather);

        let contents = |db: &Connection| -> (i64, String) {
            let sql = "SELECT count(*), (SELECT * FROM pragma_integrity_check) FROM notes";
            db.query_row(sql, (), |row| row.try_into()).unwrap()
        };
        let mut stored = 0;
        for count in [1, 0, 30, 2000, 5] {
            db.execute_batch("BEGIN IMMEDIATE").unwrap();
            for n in 0..count {
                db.execute("INSERT INTO notes VALUES (?, randomblob(40))", [n]).unwrap();
            }
            committer.commit(&db).unwrap();
            stored += count;

            let copy = format!("copy-{count}");
            for ending in ["", "-wal"] {
                std::fs::copy(path(&format!("live{ending}")), path(&format!("{copy}{ending}")))
                    .unwrap();
            }
            let recovered = Connection::open(path(&copy)).unwrap();
            assert_eq!(contents(&recovered), (stored, "ok".to_owned()));
        }
    }

    #[test]
    fn nothing_is_held_back_where_no_sync_would_send_it_off() {
        let folder = TempDir::new().unwrap();
        let db = Connection::open(folder.path().join("db")).unwrap();
        for settings in
            ["PRAGMA synchronous = FULL", "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL"]
        {
            db.execute_batch(settings).unwrap();
            assert!(!Committer::new(&db).may_gather, "{settings}");
        }
    }
}
