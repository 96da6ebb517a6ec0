//! Group commit: every change to games that is waiting goes into one transaction.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use catchme_protocol::{ByRole, Outcome, Rating};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use sqlx::AssertSqlSafe;
use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

use super::ratings::{self, RatedDuel};
use super::{Store, Writer, now, to_json};
use crate::base::error::{Code, Result};
use crate::game::scoresheet::{Ply, Scoresheet};

/// A match has one change in flight at most, and waits for room when the queue is full.
const QUEUE: usize = 4096;
/// Every move waits while a checkpoint runs, so the slowest moves are as slow as it is large.
pub const CHECKPOINT_PAGES: u32 = 300;
/// A large checkpoint costs less CPU for each move.
const FLOOD_CHECKPOINT_PAGES: u32 = 10_000;

/// Changes to one game and its successor, stored all together or not at all.
#[derive(Default)]
pub struct Change {
    seq: i64,
    moved: Option<(usize, Ply)>,
    /// The number of moves kept, and the new version offset.
    taken_back: Option<(usize, u32)>,
    ended: Option<(Outcome, Option<ByRole<u64>>)>,
    rated: Option<Box<RatedDuel>>,
    /// The new game's row.
    started: Option<Box<RawValue>>,
}

impl Change {
    /// What turns `before` into `after`.
    pub fn between(before: &Scoresheet, after: &Scoresheet) -> Change {
        let plies = after.plies.len();
        let ended = after.result.filter(|_| before.result.is_none());
        let duel_over =
            after.duel.as_ref().filter(|duel| duel.rated && duel.game == 2 && ended.is_some());
        Change {
            seq: after.seq,
            moved: after.plies.get(before.plies.len()).map(|&ply| (plies, ply)),
            taken_back: (plies < before.plies.len()).then(|| (plies, after.version - plies as u32)),
            ended: ended.map(|outcome| (outcome, after.final_ms)),
            rated: duel_over.map(|duel| {
                let players = ByRole::from_fn(|role| after.players[role].id.clone());
                Box::new(RatedDuel { seq: after.seq, players, score: duel.score })
            }),
            started: None,
        }
    }
}

/// The new ratings and how far each moved, if the change ended a rated duel.
pub type Rerated = Option<Box<ByRole<(Rating, f64)>>>;

pub struct Request {
    change: Change,
    done: oneshot::Sender<Option<Rerated>>,
}

impl Store {
    /// Returns once `change` is on disk. After an error, nothing of it is.
    pub async fn commit(&self, change: Change) -> Result<Rerated> {
        let (done, outcome) = oneshot::channel();
        let _ = self.changes.send(Request { change, done }).await;
        outcome.await.ok().flatten().ok_or_else(|| Code::StorageUnavailable.into())
    }

    /// Adds the start of `game` to `change`, as the successor of the game at `previous` if any.
    /// The game is woken after `idle` at the latest.
    pub fn add_start(
        &self,
        change: &mut Change,
        game: &mut Scoresheet,
        previous: Option<i64>,
        idle: Duration,
    ) {
        game.seq = self.last_game_seq.fetch_add(1, Ordering::Relaxed) + 1;
        let (duel, started_at) = (game.duel.as_ref(), game.started_at.as_millisecond());
        let row = (
            game.seq,
            &game.id,
            &game.house.id,
            &game.players.gangster.id,
            &game.players.sheriff.id,
            game.time_control.map(|clock| clock.initial_s),
            game.time_control.map(|clock| clock.increment_s),
            game.private,
            game.awaited,
            duel.map(|duel| &duel.id),
            duel.and_then(|duel| duel.score.find(|&wins| wins > 0)),
            game.is_rated(),
            previous,
            started_at,
            started_at + idle.as_millis() as i64,
        );
        change.started = Some(to_raw_value(&row).expect("plain data"));
    }
}

pub fn spawn(writer: Arc<Writer>) -> mpsc::Sender<Request> {
    let (sender, mut requests) = mpsc::channel(QUEUE);
    tokio::spawn(async move {
        let mut batch = Vec::new();
        while requests.recv_many(&mut batch, QUEUE).await > 0 {
            let moves = batch.iter().filter_map(|request: &Request| request.change.moved);
            let rushed = moves.filter(|(_, ply)| ply.is_rushed()).count();
            let next = writer.flood.note_batch(rushed, Instant::now());
            if !settle(&writer, &mut batch).await {
                // One bad write must not fail the rest.
                for request in std::mem::take(&mut batch) {
                    settle(&writer, &mut vec![request]).await;
                }
            }
            if Instant::now() < next {
                tokio::time::sleep_until(next).await;
            }
        }
    });
    sender
}

/// Answers and empties `batch`, or returns false if it should be tried one change at a time.
async fn settle(writer: &Writer, batch: &mut Vec<Request>) -> bool {
    match write(writer, batch).await {
        Ok(ratings) => {
            writer.failing.store(false, Ordering::Relaxed);
            for (request, rerated) in batch.drain(..).zip(ratings) {
                let _ = request.done.send(Some(rerated));
            }
        }
        Err(error) if batch.len() > 1 && !is_outage(&error) => return false,
        Err(error) => {
            tracing::error!(%error, changes = batch.len(), "could not store changes to games");
            writer.failing.store(is_outage(&error), Ordering::Relaxed);
            batch.clear();
        }
    }
    true
}

/// Whether the database is at fault rather than one of the changes.
fn is_outage(error: &sqlx::Error) -> bool {
    // SQLITE_BUSY, LOCKED, NOMEM, READONLY, IOERR, FULL and CANTOPEN.
    const OUTAGES: [u32; 7] = [5, 6, 7, 8, 10, 13, 14];
    let code = error.as_database_error().and_then(|error| error.code()?.parse::<u32>().ok());
    code.is_none_or(|extended| OUTAGES.contains(&(extended & 0xff)))
}

async fn write(writer: &Writer, batch: &[Request]) -> sqlx::Result<Vec<Rerated>> {
    let changes = || batch.iter().map(|request| &request.change);
    let moves = rows(changes(), |change| {
        let (number, ply) = change.moved?;
        Some((change.seq, number, ply.wall, ply.took_ms, ply.left_ms))
    });
    let takebacks = rows(changes(), |change| {
        change.taken_back.map(|(kept, offset)| (change.seq, kept, offset))
    });
    let endings = rows(changes(), |change| {
        let (Outcome { winner, reason }, ms) = change.ended?;
        Some((change.seq, winner, reason, ms.map(|ms| ms.gangster), ms.map(|ms| ms.sheriff)))
    });
    let starts = rows(changes(), |change| change.started.as_deref());
    let now = now();
    let store = sqlx::query("INSERT INTO batch VALUES (?, ?, ?, ?, ?)");
    let store = store.bind(moves).bind(takebacks).bind(endings).bind(starts).bind(now);

    size_checkpoints(writer).await?;
    let mut ratings = vec![None; batch.len()];
    if changes().all(|change| change.rated.is_none()) {
        store.execute(&writer.pool).await?;
        return Ok(ratings);
    }
    let mut tx = writer.begin().await?;
    store.execute(&mut *tx).await?;
    for (change, rerated) in changes().zip(&mut ratings) {
        if let Some(duel) = &change.rated {
            *rerated = Some(Box::new(ratings::rate(&mut tx, duel, now).await?));
        }
    }
    tx.commit().await?;
    Ok(ratings)
}

/// A JSON array with the `row` of each change that has one.
fn rows<'a, T: Serialize>(
    changes: impl Iterator<Item = &'a Change>,
    row: impl Fn(&'a Change) -> Option<T>,
) -> String {
    to_json(&changes.filter_map(row).collect::<Vec<_>>())
}

async fn size_checkpoints(writer: &Writer) -> sqlx::Result<()> {
    let is_flooded = writer.flood.is_flooded(Instant::now());
    let pages = if is_flooded { FLOOD_CHECKPOINT_PAGES } else { CHECKPOINT_PAGES };
    if writer.checkpoint_pages.load(Ordering::Relaxed) != pages {
        let sql = AssertSqlSafe(format!("PRAGMA wal_autocheckpoint = {pages}"));
        sqlx::raw_sql(sql).execute(&writer.pool).await?;
        writer.checkpoint_pages.store(pages, Ordering::Relaxed);
    }
    Ok(())
}
