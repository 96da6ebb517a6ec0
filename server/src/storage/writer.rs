//! Group commit: every change to games that is waiting goes into one transaction.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use catchme_protocol::{ByRole, Outcome, Rating};
use serde_json::json;
use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

use super::ratings::{self, RatedDuel};
use super::{Store, Transaction, Writer, now, to_json};
use crate::error::{Code, Result};
use crate::scoresheet::{Ply, Scoresheet};

/// A match has one change in flight at most, and waits for room when the queue is full.
const QUEUE: usize = 4096;
/// A move made faster than this is a program's, and programs move as fast as they are answered.
const RUSHED_MS: u64 = 100;
/// A commit costs far more CPU than a change in it. So each rushed move in a batch puts the next
/// batch off by this much: a flood gathers into large batches, and people alone wait for nothing.
const PAUSE_PER_RUSHED: Duration = Duration::from_micros(250);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);
/// With this many rushed moves in a batch, the server counts as busy, until the first batch
/// that comes this much later.
const BUSY_BATCH: u32 = 16;
const BUSY_FOR: Duration = Duration::from_millis(50);

/// Changes to one game and its successor, stored all together or not at all.
#[derive(Default)]
pub struct Change {
    seq: i64,
    moved: Option<(usize, Ply)>,
    /// The number of moves kept, and the new version offset.
    taken_back: Option<(usize, u32)>,
    ended: Option<(Outcome, Option<ByRole<u64>>)>,
    rated: Option<Box<RatedDuel>>,
    /// The new game's row, as JSON.
    started: Option<String>,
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
        change.started = Some(to_json(&row));
    }
}

pub fn spawn(writer: Arc<Writer>) -> mpsc::Sender<Request> {
    let (sender, mut requests) = mpsc::channel(QUEUE);
    tokio::spawn(async move {
        let (mut batch, mut busy_until) = (Vec::new(), Instant::now());
        while requests.recv_many(&mut batch, QUEUE).await > 0 {
            let moves = batch.iter().filter_map(|request: &Request| request.change.moved);
            let rushed = moves.filter(|(_, ply)| ply.took_ms < RUSHED_MS).count() as u32;
            if rushed >= BUSY_BATCH {
                busy_until = Instant::now() + BUSY_FOR;
            }
            writer.busy.store(Instant::now() < busy_until, Ordering::Relaxed);
            let next =
                Instant::now() + (PAUSE_PER_RUSHED * rushed.saturating_sub(1)).min(LONGEST_PAUSE);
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

/// Each awaited statement costs far more than a row does, so rows go in as JSON arrays.
async fn write(writer: &Writer, batch: &[Request]) -> sqlx::Result<Vec<Rerated>> {
    let changes = || batch.iter().map(|request| &request.change);
    let now = now();
    let mut tx = writer.begin().await?;
    let is_busy = writer.busy.load(Ordering::Relaxed);
    if writer.checkpoints_are_large.swap(is_busy, Ordering::Relaxed) != is_busy {
        // A large checkpoint costs less CPU for each move, but holds up a commit for longer.
        let sql = if is_busy {
            "PRAGMA wal_autocheckpoint = 10000"
        } else {
            "PRAGMA wal_autocheckpoint = 1000"
        };
        sqlx::raw_sql(sql).execute(&mut *tx).await?;
    }

    let moves = changes().filter_map(|change| {
        let (number, ply) = change.moved?;
        Some(to_json(&(change.seq, number, ply.wall, ply.took_ms, ply.left_ms)))
    });
    let sql = "INSERT OR REPLACE INTO moves
        SELECT value->>0, value->>1, value->>2, value->>3, value->>4, ?2 FROM jsonb_each(?1)";
    execute(&mut tx, sql, moves, now).await?;

    let takebacks = changes().filter_map(|change| {
        let (kept, offset) = change.taken_back?;
        Some(json!([change.seq, kept, offset]).to_string())
    });
    let sql = "UPDATE games SET version_offset = value->>2, taken_back_at = ?2
            FROM jsonb_each(?1) WHERE seq = value->>0;
        DELETE FROM moves WHERE (game_seq, ply) IN
            (SELECT game_seq, ply FROM jsonb_each(?1) JOIN moves ON game_seq = value->>0 AND ply > value->>1)";
    execute(&mut tx, sql, takebacks, now).await?;

    let mut ratings = Vec::with_capacity(batch.len());
    for change in changes() {
        ratings.push(match &change.rated {
            Some(duel) => Some(Box::new(ratings::rate(&mut tx, duel, now).await?)),
            None => None,
        });
    }

    let endings = changes().filter_map(|change| {
        let (Outcome { winner, reason }, ms) = change.ended?;
        Some(to_json(&(
            change.seq,
            winner,
            reason,
            ms.map(|ms| ms.gangster),
            ms.map(|ms| ms.sheriff),
        )))
    });
    let sql = "UPDATE games SET winner = value->>1, reason = value->>2, gangster_ms = value->>3,
            sheriff_ms = value->>4, ended_at = ?2, wake_at = NULL
        FROM jsonb_each(?1) WHERE seq = value->>0";
    execute(&mut tx, sql, endings, now).await?;

    let sql = "INSERT INTO games (seq, id, house_id, gangster_id, sheriff_id, initial_s, increment_s,
            private, awaited, duel_id, duel_leader, rated, previous_seq, started_at, wake_at)
        SELECT value->>0, value->>1, value->>2, value->>3, value->>4, value->>5, value->>6, value->>7,
            value->>8, value->>9, value->>10, value->>11, value->>12, value->>13, value->>14
        FROM jsonb_each(?1)";
    execute(&mut tx, sql, changes().filter_map(|change| change.started.clone()), now).await?;

    tx.commit().await?;
    Ok(ratings)
}

/// Runs `sql` with `rows` as `?1` and the time as `?2`, unless there are none.
async fn execute(
    tx: &mut Transaction,
    sql: &'static str,
    rows: impl Iterator<Item = String>,
    now: i64,
) -> sqlx::Result<()> {
    let rows: Vec<String> = rows.collect();
    if !rows.is_empty() {
        sqlx::query(sql).bind(format!("[{}]", rows.join(","))).bind(now).execute(&mut **tx).await?;
    }
    Ok(())
}
