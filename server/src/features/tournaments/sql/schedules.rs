//! The table `schedules`, which has the operator's recurring arenas.

use crate::base::error::{Error, Result};
use crate::db::{Db, parse, to_json};
use crate::features::orders::{Order, give};
use crate::features::tournaments::rules::Schedule;

/// Ignores the schedule's own `seq`, and returns the one that the database gives it.
pub async fn add_schedule(db: &Db, schedule: &Schedule) -> Result<i64> {
    let sql = "INSERT INTO schedules VALUES (NULL, ?, ?, ?) RETURNING seq";
    let row = (to_json(&schedule.terms), schedule.first_start.to_string(), schedule.every_days);
    db.write(move |tx| {
        let (seq,) = tx.rows(sql, row)?[0];
        Ok(seq)
    })
    .await
}

/// Also calls off the schedule's next arena, unless that has begun. Returns false if there is no
/// such schedule.
pub async fn remove_schedule(db: &Db, seq: i64) -> Result<bool> {
    db.write(move |tx| {
        let sql = "SELECT id FROM tournaments WHERE schedule_seq = ? AND status = 'open'";
        for (tournament_id,) in tx.rows(sql, [seq])? {
            give(tx, Order::EndTournament { tournament_id })?;
        }
        Ok(tx.run("DELETE FROM schedules WHERE seq = ?", [seq])? == 1)
    })
    .await
}

pub async fn list_schedules(db: &Db) -> Result<Vec<Schedule>> {
    read_schedules(db, "SELECT * FROM schedules ORDER BY seq").await
}

/// The schedules whose next arena has yet to be made.
pub async fn schedules_without_arena(db: &Db) -> Result<Vec<Schedule>> {
    let sql = "SELECT * FROM schedules s WHERE NOT EXISTS
            (SELECT 1 FROM tournaments WHERE schedule_seq = s.seq AND status <> 'finished')
        ORDER BY seq";
    read_schedules(db, sql).await
}

async fn read_schedules(db: &Db, sql: &'static str) -> Result<Vec<Schedule>> {
    let rows: Vec<(i64, String, String, u8)> = sqlx::query_as(sql).fetch_all(&db.reader).await?;
    let mut schedules = Vec::new();
    for (seq, terms, first_start, every_days) in rows {
        schedules.push(Schedule {
            seq,
            terms: parse(&terms)?,
            first_start: first_start.parse().map_err(Error::internal)?,
            every_days,
        });
    }
    Ok(schedules)
}
