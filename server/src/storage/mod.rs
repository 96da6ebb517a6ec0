//! The SQLite file. All SQL is in this module.
//!
//! Every write goes through the [group commit](commit). Reads use a pool of read-only connections.

mod accounts;
mod challenges;
mod changes;
mod chat;
mod commit;
mod deals;
mod devices;
mod foldings;
mod games;
mod history;
mod homework;
mod houses;
mod inbox;
mod lobbies;
mod members;
mod moderation;
mod moving;
mod offers;
mod open;
mod orders;
mod people;
mod players;
mod pupils;
mod puzzles;
mod ratings;
mod recovery;
mod reviews;
mod seals;
mod status;
mod stock;
mod subscriptions;
mod tokens;
mod tournaments;
mod uptime;

use std::sync::atomic::{AtomicBool, AtomicI64, AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};

use catchme_protocol::{Page, Role};
use serde::de::DeserializeOwned;
use sqlx::SqlitePool;

pub use self::accounts::{Account, Registration};
pub use self::changes::{Change, Fresh, Start};
pub use self::commit::Pending;
pub use self::devices::Holder;
pub use self::history::{GameFilter, ResultFilter};
pub use self::homework::{NewTask, StoredTask};
pub use self::houses::{HouseFilter, NewHouse};
pub use self::members::Invitation;
pub use self::moderation::{
    Act, ActKind, Actor, Complaint, Dossier, Measure, PlayerEntry, Subject,
};
pub use self::open::{Access, Backups, OpenError, restore};
pub use self::orders::Order;
pub use self::people::Fit;
pub use self::pupils::Deed;
pub use self::puzzles::{PuzzleHistory, StoredPuzzle};
pub use self::status::StorageStatus;
pub use self::subscriptions::Subscription;
pub use self::tokens::Identity;
pub use self::tournaments::{Edit, Schedule, TournamentFilter};
use crate::base::error::{Code, Error, Result};
use crate::game::house::StoredHouse;

pub struct Store {
    reader: SqlitePool,
    tasks: mpsc::Sender<commit::Task>,
    failing: Arc<AtomicBool>,
    last_game_seq: AtomicI64,
    /// How many of this process's outages are in `uptimes`, or came before the file was opened.
    stored_gaps: AtomicUsize,
    houses: quick_cache::sync::Cache<String, Arc<StoredHouse>>,
}

impl Store {
    /// Whether the last commit failed for a reason that is no write's fault, such as a full disk.
    pub fn is_failing(&self) -> bool {
        self.failing.load(Ordering::Relaxed)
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

/// Likewise for a player at the game `g`, under their name in its tournament if it has one. The
/// condition finds their row in `entrants`.
macro_rules! seated_json {
    ($id:literal, $entrant:literal) => {
        concat!(
            "coalesce((SELECT json_set(",
            player_json!($id),
            ", '$.name', e.name) FROM entrants e
                WHERE e.tournament_id = g.tournament_id AND e.name IS NOT NULL AND ",
            $entrant,
            "), ",
            player_json!($id),
            ")"
        )
    };
}
use seated_json;

/// SQL for a condition, as JSON's true or false.
macro_rules! flag_json {
    ($test:literal) => {
        concat!("json(iif(", $test, ", 'true', 'false'))")
    };
}
use flag_json;

/// SQL for a stored time or null, as the text that a `Timestamp` is read from.
macro_rules! time_json {
    ($ms:literal) => {
        concat!("strftime('%FT%H:%M:%fZ', (", $ms, ") / 1000.0, 'unixepoch')")
    };
}
use time_json;

/// SQL for whether the row of `players` is a moderator's, or has an invitation that is not revoked.
macro_rules! is_member {
    () => {
        "(players.moderator OR EXISTS
            (SELECT 1 FROM invitations i WHERE i.id = players.invitation_id AND NOT i.revoked))"
    };
}
use is_member;

fn role(name: Option<&str>) -> Option<Role> {
    Role::BOTH.into_iter().find(|role| Some(role.as_str()) == name)
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(Error::internal)
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("plain data")
}

/// A status, a state or a kind is stored as the word that it is on the wire.
fn to_word(value: &impl serde::Serialize) -> String {
    to_json(value).replace('"', "")
}

fn from_word<T: DeserializeOwned>(word: &str) -> Result<T> {
    parse(&to_json(&word))
}
