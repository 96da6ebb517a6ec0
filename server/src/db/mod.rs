//! The SQLite file: opening it, writing to it and backing it up. Each feature's queries are in that
//! feature's `sql`.
//!
//! Every write goes through the [group commit](commit). Reads use a pool of read-only connections.

mod caches;
mod commit;
mod limits;
mod open;
mod plans;
mod server_row;
mod steps;
mod uptime;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};

use catchme_protocol::{Page, Role};
use serde::de::DeserializeOwned;
use sqlx::SqlitePool;
use sqlx::query::QueryScalar;
use sqlx::sqlite::{Sqlite, SqliteArguments};

pub use self::commit::{Failure, Pending, Tx, Written};
pub use self::open::{Access, Backups, OpenError, restore};
use crate::base::error::{Code, Error, Result};

/// The open database. Read through [`Db::reader`], and write through [`Db::write`].
pub struct Db {
    /// Connections that can only read. They see every write that has been answered.
    pub reader: SqlitePool,
    tasks: mpsc::Sender<commit::Task>,
    failing: Arc<AtomicBool>,
    /// How many of this process's outages are in `uptimes`, or came before the file was opened.
    stored_gaps: AtomicUsize,
    caches: caches::Caches,
}

impl Db {
    /// Whether the last commit failed for a reason that is no write's fault, such as a full disk.
    pub fn is_failing(&self) -> bool {
        self.failing.load(Ordering::Relaxed)
    }

    /// Runs a query that gives one JSON text in each row, and parses those.
    pub async fn parsed<T: DeserializeOwned>(
        &self,
        query: QueryScalar<'_, Sqlite, String, SqliteArguments>,
    ) -> Result<Vec<T>> {
        query.fetch_all(&self.reader).await?.iter().map(|row| parse(row)).collect()
    }

    /// Runs a query that gives one JSON list, and parses that. For thousands of rows this is far
    /// quicker than [`Db::parsed`], because sqlx passes each row from one thread to another.
    pub async fn parsed_list<T: DeserializeOwned>(
        &self,
        query: QueryScalar<'_, Sqlite, String, SqliteArguments>,
    ) -> Result<Vec<T>> {
        parse(&query.fetch_one(&self.reader).await?)
    }
}

/// Logs the cause, and hides it from the client.
fn unavailable(error: impl std::fmt::Display) -> Error {
    tracing::error!(%error, "storage failed");
    Code::StorageUnavailable.into()
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        unavailable(error)
    }
}

/// One page of a list that is sorted by `seq`, the newest row first.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    /// Only rows whose `seq` is lower.
    pub before: i64,
    pub limit: usize,
}

impl Window {
    pub fn first(limit: usize) -> Window {
        Window { before: i64::MAX, limit }
    }

    /// The window that a page's `next` stands for.
    pub fn after(cursor: &str, limit: usize) -> Result<Window> {
        let before = cursor
            .parse()
            .map_err(|_| Code::BadRequest.because("`after` is not a list's `next`"))?;
        Ok(Window { before, limit })
    }

    /// How many rows to ask for. One more than is shown tells whether there is another page.
    pub fn fetch(&self) -> i64 {
        self.limit as i64 + 1
    }

    /// Makes a page of `rows`, which were read with [`Window::fetch`] as their limit.
    pub fn page<T>(&self, mut rows: Vec<T>, seq: impl Fn(&T) -> i64) -> Page<T> {
        let more = rows.len() > self.limit;
        rows.truncate(self.limit);
        Page { next: rows.last().filter(|_| more).map(|last| seq(last).to_string()), items: rows }
    }
}

/// SQL for a condition, as JSON's true or false.
macro_rules! flag_json {
    ($test:literal) => {
        concat!("json(iif(", $test, ", 'true', 'false'))")
    };
}
pub(crate) use flag_json;

/// SQL for a stored time or null, as the text that a `Timestamp` is read from.
macro_rules! time_json {
    ($ms:literal) => {
        concat!("strftime('%FT%H:%M:%fZ', (", $ms, ") / 1000.0, 'unixepoch')")
    };
}
pub(crate) use time_json;

/// The role that a column names, if it is not null.
pub fn role(name: Option<&str>) -> Option<Role> {
    Role::BOTH.into_iter().find(|role| Some(role.as_str()) == name)
}

/// Parses JSON that is stored, or that a query has built. A failure is the server's own fault.
pub fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(Error::internal)
}

pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("plain data")
}

/// A status, a state or a kind as the word that it is on the wire, which is how it is stored.
pub fn to_word(value: &impl serde::Serialize) -> String {
    to_json(value).replace('"', "")
}

/// The reverse of [`to_word`].
pub fn from_word<T: DeserializeOwned>(word: &str) -> Result<T> {
    parse(&to_json(&word))
}
