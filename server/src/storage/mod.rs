//! The SQLite file. All SQL is in this module.
//!
//! One connection writes, in single statements or with `BEGIN IMMEDIATE`; a read-only pool serves
//! everything else.

mod accounts;
mod chat;
mod flood;
mod games;
mod history;
mod houses;
mod lobbies;
mod open;
mod orders;
mod players;
mod ratings;
mod studies;
mod uptime;
mod writer;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU32, Ordering};

use catchme_protocol::{Page, Role};
use jiff::Timestamp;
use serde::de::DeserializeOwned;
use sqlx::{Sqlite, SqlitePool};
use tokio::sync::mpsc;
use tokio::time::Instant;

pub use self::history::{GameFilter, ResultFilter};
pub use self::houses::{HouseFilter, StoredHouse};
pub use self::open::{Access, OpenError};
pub use self::orders::Order;
pub use self::players::Identity;
pub use self::studies::StoredPuzzle;
pub use self::writer::Change;
use crate::base::error::{Code, Error, Result};

type Transaction = sqlx::Transaction<'static, Sqlite>;

pub struct Store {
    reader: SqlitePool,
    writer: Arc<Writer>,
    changes: mpsc::Sender<writer::Request>,
    last_game_seq: AtomicI64,
    houses: quick_cache::sync::Cache<String, Arc<StoredHouse>>,
}

struct Writer {
    /// Holds one connection.
    pool: SqlitePool,
    /// Whether the last batch of game changes, or the last heartbeat, met an outage.
    failing: AtomicBool,
    flood: flood::Gauge,
    checkpoint_pages: AtomicU32,
}

impl Writer {
    async fn begin(&self) -> sqlx::Result<Transaction> {
        self.pool.begin_with("BEGIN IMMEDIATE").await
    }
}

impl Store {
    /// Whether games cannot be stored at present, as on a full disk.
    pub fn is_failing(&self) -> bool {
        self.writer.failing.load(Ordering::Relaxed)
    }

    /// Whether programs' moves are coming by the thousand a second.
    pub fn is_flooded(&self, now: Instant) -> bool {
        self.writer.flood.is_flooded(now)
    }

    /// Waits for the write in progress, and folds the write-ahead log into the file.
    pub async fn close(&self) {
        self.reader.close().await;
        self.writer.pool.close().await;
    }
}

/// The part of a list that is asked for.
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

    /// One row more than is shown tells whether there is another page.
    fn fetch(&self) -> i64 {
        self.limit as i64 + 1
    }

    pub fn page<T>(&self, mut rows: Vec<T>, seq: impl Fn(&T) -> i64) -> Page<T> {
        let more = rows.len() > self.limit;
        rows.truncate(self.limit);
        Page { next: rows.last().filter(|_| more).map(|last| seq(last).to_string()), items: rows }
    }
}

/// SQL for the JSON of the `Player` whose id is in the given column.
macro_rules! player_json {
    ($id:literal) => {
        concat!(
            "(SELECT json_object('id', p.id, 'name', p.name, 'kind', p.kind, 'level', p.level, 'rating',
                json(iif(p.rating IS NULL, 'null', json_object('value', p.rating, 'deviation', p.deviation,
                    'provisional', json(iif(p.deviation > 110, 'true', 'false'))))))
              FROM players p WHERE p.id = ", $id, ")"
        )
    };
}
use player_json;

/// The time of day as it is stored.
pub fn now() -> i64 {
    Timestamp::now().as_millisecond()
}

fn timestamp(ms: i64) -> Timestamp {
    Timestamp::from_millisecond(ms).unwrap_or_default()
}

fn role(name: Option<&str>) -> Option<Role> {
    Role::BOTH.into_iter().find(|role| Some(role.as_str()) == name)
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(Error::internal)
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("plain data")
}
