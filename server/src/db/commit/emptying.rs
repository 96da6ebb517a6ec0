//! Emptying the write-ahead log, which keeps copies of what has been deleted.
//!
//! The log can be cut only while nobody reads from it, and moves wait while the writer tries. So
//! another thread first copies it into the file, which also shows whether a long reader, such as a
//! backup, still needs it. The writer cuts the log only if no reader does.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use rusqlite::Connection;
use tokio::sync::oneshot;

use super::{LOCK_WAIT, Task};

/// How long the copying thread waits for readers. If they take longer, the attempt is given up.
const COPIER_WAIT: Duration = Duration::from_millis(100);
/// How long the writer waits for readers who began after the copy.
const WRITER_WAIT: Duration = Duration::from_millis(10);

pub struct Emptying {
    path: PathBuf,
    /// Whether the log may hold something that was erased.
    pub is_due: bool,
    copier: Option<JoinHandle<()>>,
    /// Those who wait for the attempt that is under way. Dropping a sender tells them that it is over.
    waiting: Vec<oneshot::Sender<()>>,
}

impl Emptying {
    /// Emptying is due from the start, since the last run may have ended before it could empty the
    /// log.
    pub fn new(path: &Path) -> Emptying {
        Emptying { path: path.to_owned(), is_due: true, copier: None, waiting: Vec::new() }
    }

    /// Begins an attempt if one is due and none is under way. It goes on with a [`Task::LogCopied`].
    pub fn begin(&mut self, done: oneshot::Sender<()>, tasks: mpsc::Sender<Task>) {
        if self.is_due && self.copier.is_none() {
            let path = self.path.clone();
            let copy = move || {
                let copied = copy_log(&path).inspect_err(warn).unwrap_or(false);
                let _ = tasks.send(Task::LogCopied(copied));
            };
            self.copier = std::thread::Builder::new().name("checkpoint".into()).spawn(copy).ok();
        }
        if self.copier.is_some() {
            self.waiting.push(done);
        }
    }

    /// Ends the attempt, and cuts the log if it has been copied.
    pub fn finish(&mut self, db: &Connection, is_copied: bool) {
        self.wait();
        if is_copied && cut_log(db).inspect_err(warn).unwrap_or(false) {
            self.is_due = false;
        }
        self.waiting.clear();
    }

    /// Returns once the copying thread has closed the file.
    pub fn wait(&mut self) {
        let _ = self.copier.take().map(JoinHandle::join);
    }
}

/// Copies the log into the file, and returns whether all of it got there. This holds up no reader
/// and no writer.
fn copy_log(path: &Path) -> rusqlite::Result<bool> {
    let db = Connection::open(path)?;
    let began = Instant::now();
    db.execute_batch("PRAGMA fullfsync = ON")?;
    let mut wanted = None;
    loop {
        let (is_busy, logged, copied): (bool, i64, i64) =
            db.query_row("PRAGMA wal_checkpoint(PASSIVE)", (), |row| row.try_into())?;
        // A log that has started again is shorter than before, and all of the old one is copied.
        if !is_busy && copied >= logged.min(*wanted.get_or_insert(logged)) {
            return Ok(true);
        } else if began.elapsed() > COPIER_WAIT {
            return Ok(false);
        }
        std::thread::sleep(COPIER_WAIT / 10);
    }
}

/// Copies what has come since, and cuts the log to nothing. False if a reader still needs it.
pub(super) fn cut_log(db: &Connection) -> rusqlite::Result<bool> {
    db.busy_timeout(WRITER_WAIT)?;
    let busy = db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", (), |row| row.get::<_, bool>(0));
    db.busy_timeout(LOCK_WAIT).and(busy).map(|busy| !busy)
}

fn warn(error: &rusqlite::Error) {
    tracing::warn!(%error, "could not empty the write-ahead log");
}
