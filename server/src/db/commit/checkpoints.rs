//! Checkpoints, which copy the write-ahead log into the file so that the log can start again.
//!
//! SQLite would run them inside a commit, and every move would wait. Here another thread copies the
//! bulk, and the writer only what was committed meanwhile.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;

use rusqlite::Connection;

/// The log's length at which a checkpoint begins. The longer it is, the less often a busy page is
/// copied.
const LOG_PAGES: i64 = 48_000;
/// The log's length is read once in this many commits, since SQLite compiles that query each time.
const COMMITS_PER_LOOK: u32 = 8;

pub struct Checkpoints {
    path: PathBuf,
    /// The database's file, for syncing it. Closing any handle on that file drops all of this
    /// process's locks on it, SQLite's too, so this handle must outlive every connection.
    file: Arc<File>,
    /// The thread that is copying the bulk of the present log, or has done so.
    bulk: Option<JoinHandle<()>>,
    commits_since_look: u32,
}

impl Checkpoints {
    pub fn new(path: &Path) -> std::io::Result<Checkpoints> {
        let file = Arc::new(File::options().write(true).open(path)?);
        Ok(Checkpoints { path: path.to_owned(), file, bulk: None, commits_since_look: 0 })
    }

    /// Call this after each commit. A checkpoint that fails is tried again after the next.
    pub fn tend(&mut self, db: &Connection) -> rusqlite::Result<()> {
        self.commits_since_look += 1;
        if self.bulk.is_none() && self.commits_since_look < COMMITS_PER_LOOK {
            return Ok(());
        }
        self.commits_since_look = 0;
        let mut status = db.prepare_cached("PRAGMA wal_checkpoint(NOOP)")?;
        match &self.bulk {
            Some(bulk) if !bulk.is_finished() => {}
            _ if status.query_row((), |row| row.get::<_, i64>(1))? < LOG_PAGES => self.bulk = None,
            Some(_) => db.execute_batch("PRAGMA wal_checkpoint")?,
            None => {
                let path = self.path.clone();
                let file = self.file.clone();
                let copy = move || {
                    if let Err(error) = copy_bulk(&path, &file) {
                        tracing::warn!(%error, "could not run a checkpoint in the background");
                    }
                };
                self.bulk =
                    std::thread::Builder::new().name("checkpoint".to_owned()).spawn(copy).ok();
            }
        }
        Ok(())
    }

    /// Returns once no other thread has the file open for a checkpoint.
    pub fn wait(&mut self) {
        let _ = self.bulk.take().map(JoinHandle::join);
    }
}

/// The second pass copies what came during the first, and so leaves little for the writer.
fn copy_bulk(path: &Path, file: &File) -> Result<(), Box<dyn std::error::Error>> {
    let db = Connection::open(path)?;
    for _ in 0..2 {
        db.execute_batch("PRAGMA fullfsync = ON; PRAGMA wal_checkpoint")?;
        // SQLite syncs the file only once the whole log has been copied. Without this, the writer
        // would have to wait for all of that sync.
        file.sync_data()?;
    }
    Ok(())
}
