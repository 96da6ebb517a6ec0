//! Group commit: one thread makes every write, and all that are waiting share one transaction.
//!
//! The thread uses rusqlite, because each sqlx statement costs a trip to another thread and back.

mod checkpoints;
mod emptying;
mod gathering;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::path::Path;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, Row};
use tokio::sync::oneshot;

use self::checkpoints::Checkpoints;
use self::emptying::Emptying;
use self::gathering::Committer;
use super::{Db, uptime};
use crate::base::error::{Code, Error, Result};
use crate::base::time::now_ms;

/// The least time between the starts of two commits. A commit costs far more than any one write in
/// it, so a busy server gathers moves for this long. On a quiet one, nothing waits.
const SPACING: Duration = Duration::from_millis(6);
/// The spacing after a commit of this many writes, which means some thousand moves a second. With fewer,
/// a longer wait would save little. With more, each move's share of a commit is small already.
const BUSY_WRITES: RangeInclusive<usize> = 8..=64;
const BUSY_SPACING: Duration = Duration::from_millis(12);
/// How long a write waits for another process's lock before it is refused.
pub const LOCK_WAIT: Duration = Duration::from_secs(1);

/// The open transaction, as one write sees it.
pub struct Tx<'a> {
    db: &'a Connection,
    /// The time of day, the same for the whole transaction.
    pub now: i64,
}

/// Why a write did not happen. Either way, all that it had changed is undone.
pub enum Failure {
    Refused(Error),
    Sql(rusqlite::Error),
}

pub type Written<T> = std::result::Result<T, Failure>;

/// The result of a write, which comes once it is on disk. Dropping this does not stop the write.
pub struct Pending<T>(oneshot::Receiver<Result<T>>);

/// Tells the write's sender the result, and so is called only after the commit.
type Answer = Box<dyn FnOnce() + Send>;

/// A write that waits for the thread. It returns an error only if the whole transaction is lost.
type Write = Box<dyn FnOnce(&Tx) -> rusqlite::Result<Answer> + Send>;

pub enum Task {
    Write(Write),
    /// Something has been deleted of which the write-ahead log must keep no copy.
    Erased,
    /// The second field lets the thread that copies the log send [`Task::LogCopied`] to this one.
    EmptyLog(oneshot::Sender<()>, mpsc::Sender<Task>),
    LogCopied(bool),
    Close(oneshot::Sender<()>),
}

impl Db {
    /// Queues `write`, which happens whole or not at all. Writes happen in the order of the calls.
    ///
    /// The queue has no bound of its own: each request and each match waits for its write.
    pub fn write<T: Send + 'static>(
        &self,
        write: impl FnOnce(&Tx) -> Written<T> + Send + 'static,
    ) -> Pending<T> {
        let (task, pending) = task(move |tx| tx.alone(write));
        let _ = self.tasks.send(task);
        pending
    }

    /// Like [`Db::write`], for one statement. That is whole by itself, so it is spared the savepoint.
    /// `params` is given [`Tx::now`].
    pub fn write_statement<P: Params>(
        &self,
        sql: &'static str,
        params: impl FnOnce(i64) -> P + Send + 'static,
    ) -> Pending<()> {
        let write = move |tx: &Tx| Ok(tx.run(sql, params(tx.now)).map(drop)?);
        let (task, pending) = task(move |tx| tx.attempt(write));
        let _ = self.tasks.send(task);
        pending
    }

    /// Says that something has been deleted of which the write-ahead log must keep no copy.
    pub fn note_erasure(&self) {
        let _ = self.tasks.send(Task::Erased);
    }

    /// Tries once to fold the log into the file and empty it, if that is due after an
    /// [erasure](Db::note_erasure) or a start. While a backup reads, it stays due for the next call.
    pub async fn empty_log(&self) -> Result<()> {
        let (done, tried) = oneshot::channel();
        self.tasks.send(Task::EmptyLog(done, self.tasks.clone())).map_err(super::unavailable)?;
        let _ = tried.await;
        Ok(())
    }

    /// Waits for the writes that are queued, and closes the file.
    pub async fn close(&self) {
        self.reader.close().await;
        let (done, closed) = oneshot::channel();
        let _ = self.tasks.send(Task::Close(done));
        let _ = closed.await;
    }
}

fn task<T: Send + 'static>(
    write: impl FnOnce(&Tx) -> rusqlite::Result<Result<T>> + Send + 'static,
) -> (Task, Pending<T>) {
    let (done, result) = oneshot::channel();
    let attempt = move |tx: &Tx| {
        let result = write(tx)?;
        Ok(Box::new(move || drop(done.send(result))) as Answer)
    };
    (Task::Write(Box::new(attempt)), Pending(result))
}

/// Starts the thread. It sets `failing` while the database cannot be written.
pub fn spawn(
    db: Connection,
    path: &Path,
    failing: Arc<AtomicBool>,
) -> std::io::Result<mpsc::Sender<Task>> {
    let (sender, tasks) = mpsc::channel();
    let writer = Writer::new(db, failing);
    let mut checkpoints = Checkpoints::new(path)?;
    let mut emptying = Emptying::new(path);
    std::thread::Builder::new().name("commit".to_owned()).spawn(move || {
        let closing = writer.run(&tasks, &mut checkpoints, &mut emptying);
        drop(checkpoints);
        if let Some(done) = closing {
            let _ = done.send(());
        }
    })?;
    Ok(sender)
}

struct Writer {
    db: Connection,
    committer: Committer,
    failing: Arc<AtomicBool>,
}

impl Writer {
    fn new(db: Connection, failing: Arc<AtomicBool>) -> Writer {
        Writer { committer: Committer::new(&db), db, failing }
    }

    /// Commits writes until it is asked to close. Returns the channel on which to say that it has
    /// closed.
    fn run(
        self,
        tasks: &mpsc::Receiver<Task>,
        checkpoints: &mut Checkpoints,
        emptying: &mut Emptying,
    ) -> Option<oneshot::Sender<()>> {
        while let Ok(first) = tasks.recv() {
            let began = Instant::now();
            let mut writes = Vec::new();
            let mut copied = None;
            let mut closing = None;
            for task in std::iter::once(first).chain(tasks.try_iter()) {
                match task {
                    Task::Write(write) => writes.push(write),
                    Task::Erased => emptying.is_due = true,
                    Task::EmptyLog(done, tasks) => emptying.begin(done, tasks),
                    Task::LogCopied(is_copied) => copied = Some(is_copied),
                    Task::Close(done) => closing = Some(done),
                }
            }
            let has_writes = !writes.is_empty();
            let spacing = if BUSY_WRITES.contains(&writes.len()) { BUSY_SPACING } else { SPACING };
            self.commit(writes);
            if let Some(is_copied) = copied {
                emptying.finish(&self.db, is_copied);
            }
            if closing.is_some() {
                emptying.wait();
                checkpoints.wait();
                return closing;
            } else if !has_writes {
                continue;
            }
            if let Err(error) = checkpoints.tend(&self.db) {
                tracing::warn!(%error, "could not run a checkpoint");
            }
            std::thread::sleep(spacing.saturating_sub(began.elapsed()));
        }
        None
    }

    fn commit(&self, writes: Vec<Write>) {
        if writes.is_empty() {
            return;
        }
        // Only this thread touches `failing`. It is set before anybody hears of a failure, and it
        // is cleared only by a commit that also records the outage.
        let was_failing = self.failing.load(Ordering::Relaxed);
        // The writes are only borrowed below, so that those which a failure leaves over are dropped, and so
        // refused, only after `failing` has been set.
        let mut writes = writes.into_iter();
        let mut answers = Vec::new();
        let tx = Tx { db: &self.db, now: now_ms() };
        let committed = tx.run("BEGIN IMMEDIATE", ()).and_then(|_| {
            if was_failing {
                uptime::note_outage(&tx)?;
            }
            for write in writes.by_ref() {
                answers.push(write(&tx)?);
            }
            self.committer.commit(&self.db)
        });
        self.failing.store(committed.is_err(), Ordering::Relaxed);
        if let Err(error) = committed {
            tracing::error!(%error, "could not write to the database");
            // The rollback fails if SQLite has rolled back by itself, which is just as good.
            let _ = tx.run("ROLLBACK", ());
            return;
        }
        if was_failing {
            tracing::info!("storage works again");
        }
        for answer in answers {
            answer();
        }
    }
}

impl Tx<'_> {
    /// Runs a statement, and returns the number of rows that it changed.
    pub fn run(&self, sql: &str, params: impl Params) -> rusqlite::Result<usize> {
        self.db.prepare_cached(sql)?.execute(params)
    }

    pub fn exists(&self, sql: &str, params: impl Params) -> rusqlite::Result<bool> {
        self.db.prepare_cached(sql)?.exists(params)
    }

    /// The first row, as a tuple.
    pub fn row<T>(&self, sql: &str, params: impl Params) -> rusqlite::Result<Option<T>>
    where
        T: for<'r> TryFrom<&'r Row<'r>, Error = rusqlite::Error>,
    {
        self.db.prepare_cached(sql)?.query_row(params, |row| T::try_from(row)).optional()
    }

    pub fn rows<T>(&self, sql: &str, params: impl Params) -> rusqlite::Result<Vec<T>>
    where
        T: for<'r> TryFrom<&'r Row<'r>, Error = rusqlite::Error>,
    {
        self.db.prepare_cached(sql)?.query_map(params, |row| T::try_from(row))?.collect()
    }

    /// Runs `write` so that its refusal, fault or panic undoes nothing but itself.
    fn alone<T>(&self, write: impl FnOnce(&Tx) -> Written<T>) -> rusqlite::Result<Result<T>> {
        self.run("SAVEPOINT write", ())?;
        let result = self.attempt(write)?;
        if result.is_err() {
            self.run("ROLLBACK TO write", ())?;
        }
        self.run("RELEASE write", ()).map(|_| result)
    }

    /// Runs `write`. The outer error is the database's fault, and the inner one the write's own.
    fn attempt<T>(&self, write: impl FnOnce(&Tx) -> Written<T>) -> rusqlite::Result<Result<T>> {
        match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| write(self))) {
            Ok(Ok(value)) => Ok(Ok(value)),
            Ok(Err(Failure::Refused(error))) => Ok(Err(error)),
            // After some errors, SQLite has rolled the whole transaction back.
            Ok(Err(Failure::Sql(error))) if is_outage(&error) || self.db.is_autocommit() => {
                Err(error)
            }
            Ok(Err(Failure::Sql(error))) => Ok(Err(super::unavailable(error))),
            Err(_) => Ok(Err(Error::internal("a write panicked"))),
        }
    }
}

/// Whether the database is at fault, and not the write.
fn is_outage(error: &rusqlite::Error) -> bool {
    use ErrorCode::*;
    let outages = [
        DatabaseBusy,
        DatabaseLocked,
        OutOfMemory,
        ReadOnly,
        SystemIoFailure,
        DiskFull,
        CannotOpen,
    ];
    error.sqlite_error_code().is_some_and(|code| outages.contains(&code))
}

impl<T> Future for Pending<T> {
    type Output = Result<T>;

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<Result<T>> {
        let result = Pin::new(&mut self.0).poll(cx);
        result.map(|result| result.unwrap_or_else(|_| Err(Code::StorageUnavailable.into())))
    }
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        Failure::Sql(error)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Failure::Refused(error)
    }
}

impl From<Code> for Failure {
    fn from(code: Code) -> Self {
        Failure::Refused(code.into())
    }
}
