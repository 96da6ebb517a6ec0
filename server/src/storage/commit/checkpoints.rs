//! Checkpoints, which copy the write-ahead log into the file so that the log can start again.
//!
//! SQLite would run them inside a commit, and every move would wait. Here another thread copies the
//! bulk, and the writer only what was committed meanwhile.

use std::path::PathBuf;
use std::thread::JoinHandle;
use std::time::Duration;

use rusqlite::Connection;

use super::LOCK_WAIT;

/// A longer log means that busy pages are copied less often.
const LOG_PAGES: i64 = 16_000;
/// How long emptying the log waits for readers. Moves wait meanwhile.
const READERS_WAIT: Duration = Duration::from_millis(50);
/// The second pass copies what came during the first, and so leaves little for the writer.
const COPY_BULK: &str = "PRAGMA fullfsync = ON; PRAGMA wal_checkpoint; PRAGMA wal_checkpoint;";

#[derive(Default)]
pub struct Checkpoints {
    /// The thread that is copying the bulk of the present log, or has done so.
    bulk: Option<JoinHandle<rusqlite::Result<()>>>,
}

impl Checkpoints {
    /// Call this after each commit. A checkpoint that fails is tried again after the next.
    pub fn tend(&mut self, db: &Connection) -> rusqlite::Result<()> {
        let mut status = db.prepare_cached("PRAGMA wal_checkpoint(NOOP)")?;
        match &self.bulk {
            Some(bulk) if !bulk.is_finished() => {}
            _ if status.query_row((), |row| row.get::<_, i64>(1))? < LOG_PAGES => self.bulk = None,
            Some(_) => db.execute_batch("PRAGMA wal_checkpoint")?,
            None => {
                let path = PathBuf::from(db.path().unwrap_or_default());
                let copy = move || Connection::open(path)?.execute_batch(COPY_BULK);
                self.bulk =
                    std::thread::Builder::new().name("checkpoint".to_owned()).spawn(copy).ok();
            }
        }
        Ok(())
    }

    /// Copies the whole log and cuts it to nothing. False if a reader still needs it.
    pub fn empty_log(&mut self, db: &Connection) -> rusqlite::Result<bool> {
        self.wait();
        db.busy_timeout(READERS_WAIT)?;
        let busy = db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", (), |row| row.get::<_, bool>(0));
        db.busy_timeout(LOCK_WAIT).and(busy).map(|busy| !busy)
    }

    /// Returns once no other thread has the file open for a checkpoint.
    pub fn wait(&mut self) {
        let _ = self.bulk.take().map(JoinHandle::join);
    }
}
